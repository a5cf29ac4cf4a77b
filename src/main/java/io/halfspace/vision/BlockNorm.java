package io.halfspace.vision;

import io.halfspace.matrix.kernel.Vectors;

/** How a block of values that are not negative is normalised. */
public enum BlockNorm {
  /** Divided by its sum. */
  L1,
  /** The roots of {@link #L1}. */
  L1_SQRT,
  /** Divided by its length. */
  L2,
  /** {@link #L2}, capped, and {@link #L2} again. */
  L2_HYS;

  private static final double EPSILON = 1e-5;
  private static final double CAP = 0.2;

  void apply(double[] block) {
    if (this == L1 || this == L1_SQRT) {
      Vectors.scale(1 / (Vectors.sum(block) + EPSILON), block);
    } else {
      toUnitLength(block);
    }
    if (this == L1_SQRT) {
      for (int j = 0; j < block.length; j++) {
        block[j] = Math.sqrt(block[j]);
      }
    } else if (this == L2_HYS) {
      for (int j = 0; j < block.length; j++) {
        block[j] = Math.min(block[j], CAP);
      }
      toUnitLength(block);
    }
  }

  private static void toUnitLength(double[] block) {
    Vectors.scale(1 / Math.sqrt(Vectors.dot(block, block) + EPSILON * EPSILON), block);
  }
}
