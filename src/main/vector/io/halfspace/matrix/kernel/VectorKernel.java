package io.halfspace.matrix.kernel;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Kernels on the Vector API. Each holds a tile of ten sums in registers, which fits the 16 of AVX2,
 * so that one load feeds several multiply-adds. One factor is packed into a single array. Ragged
 * edges repeat the last row or go to a scalar loop, since masks are slow before AVX-512. Lanes are
 * summed in a fixed order: {@code reduceLanes} may change its order, and so its bits, once it is
 * compiled.
 *
 * <p>Two rules keep C2 from boxing vectors, which costs a factor of ten. No vector crosses a call.
 * And no method is called on a sum carried round a loop, hence {@code zero.add(sum)}: C2 would
 * guess its class from a profile that every user of the API shares, and be wrong in some runs.
 */
final class VectorKernel extends PlainKernel {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  /** A byte for each float, unless no vector is that short. */
  private static final VectorSpecies<Byte> BYTES =
      VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(64, Byte.SIZE * LANES)));

  /** So few rows of a do not repay the packing of b. */
  private static final int FEW_ROWS = 12;

  private final VectorPanels panels = new VectorPanels();
  private final VectorDots dots = new VectorDots();

  VectorKernel() {
    super(true);
  }

  @Override
  public void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (suitsPanels(false, m, n, k)) {
      panels.multiply(a, b, false, out, m, n, k);
    } else {
      super.multiply(a, b, out, m, n, k);
    }
  }

  @Override
  public void multiplyTransposed(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (suitsPanels(true, m, n, k)) {
      panels.multiply(a, b, true, out, m, n, k);
    } else if (k < LANES) {
      super.multiplyTransposed(a, b, out, m, n, k);
    } else {
      dots.multiply(a, b, out, m, n, k);
    }
  }

  @Override
  public Factor prepare(float[][] b, boolean transposed, int m, int n, int k) {
    return suitsPanels(transposed, m, n, k)
        ? panels.prepare(b, transposed, n, k)
        : new Borrowed(this, b, transposed, n, k);
  }

  /** Summing the lanes of many short dot products would cost more than transposing b. */
  private static boolean suitsPanels(boolean transposed, int m, int n, int k) {
    return n >= LANES && (transposed ? m > 2 && k / LANES < m : m > FEW_ROWS);
  }

  @Override
  public void multiply(double[][] a, double[] x, double[] out) {
    if (VectorDoubles.suit(x.length)) {
      VectorDoubles.multiply(a, x, out);
    } else {
      super.multiply(a, x, out);
    }
  }

  @Override
  public void multiplyEach(double[][] a, double[][] x, double[][] out, int from, int to) {
    if (VectorDoubles.suit(x[from].length)) {
      VectorDoubles.multiplyEach(a, x, out, from, to);
    } else {
      super.multiplyEach(a, x, out, from, to);
    }
  }

  /** A vector that is half empty gains nothing. */
  @Override
  public PackedWeights packedWeights(int classes, int features) {
    return classes > LANES / 2
        ? new VectorPackedWeights(classes, features)
        : super.packedWeights(classes, features);
  }

  @Override
  public void convert(byte[] bytes, int from, float[] out, int count) {
    int whole = BYTES.length() == LANES ? FLOATS.loopBound(count) : 0;
    for (int j = 0; j < whole; j += LANES) {
      IntVector signed =
          (IntVector)
              ByteVector.fromArray(BYTES, bytes, from + j)
                  .convertShape(VectorOperators.B2I, IntVector.SPECIES_PREFERRED, 0);
      ((FloatVector) signed.and(0xFF).convertShape(VectorOperators.I2F, FLOATS, 0))
          .intoArray(out, j);
    }
    for (int j = whole; j < count; j++) {
      out[j] = bytes[from + j] & 0xFF;
    }
  }
}
