package io.halfspace.features.image;

import io.halfspace.features.Hog;
import io.halfspace.matrix.kernel.Vectors;

/** The normalisations of {@link Hog.Norm}, for a block of values that are not negative. */
final class BlockNorm {
  private static final double EPSILON = 1e-5;
  private static final double CAP = 0.2;

  private BlockNorm() {}

  static void apply(Hog.Norm norm, double[] block) {
    if (norm == Hog.Norm.L1 || norm == Hog.Norm.L1_SQRT) {
      Vectors.scale(1 / (Vectors.sum(block) + EPSILON), block);
    } else {
      toUnitLength(block);
    }
    if (norm == Hog.Norm.L1_SQRT) {
      for (int j = 0; j < block.length; j++) {
        block[j] = Math.sqrt(block[j]);
      }
    } else if (norm == Hog.Norm.L2_HYS) {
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
