package io.halfspace.matrix.kernel;

import jdk.incubator.vector.FloatVector;

/**
 * Kernels on the Vector API. Each holds a tile of ten sums in registers, which fits the 16 of AVX2,
 * so that one load feeds several multiply-adds. One factor is packed into a single array, so that
 * the inner loop needs no bounds checks. Ragged edges repeat the last row or go to a scalar loop,
 * since masked loads are scalar on JDK 17. Lanes are summed in a fixed order: {@code reduceLanes}
 * may change its order, and so its bits, once it is compiled.
 *
 * <p>Two rules keep C2 from boxing vectors, which costs a factor of ten. No vector crosses a call.
 * And no method is called on a sum carried round a loop, hence {@code zero.add(sum)}: C2 would
 * guess its class from a profile that every user of the API shares, and be wrong in some runs.
 */
final class VectorKernel extends PlainKernel {
  private static final int LANES = FloatVector.SPECIES_PREFERRED.length();

  /** So few rows of a do not repay the packing of b. */
  private static final int FEW_ROWS = 5;

  private final VectorPanels panels = new VectorPanels();
  private final VectorDots dots = new VectorDots();

  @Override
  public void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (n < LANES || m <= FEW_ROWS) {
      super.multiply(a, b, out, m, n, k);
    } else {
      panels.multiply(a, b, false, out, m, n, k);
    }
  }

  @Override
  public void multiplyTransposed(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (n >= LANES && m > 2 && dislikesTransposed(m, k)) {
      panels.multiply(a, b, true, out, m, n, k);
    } else if (k < LANES) {
      super.multiplyTransposed(a, b, out, m, n, k);
    } else {
      dots.multiply(a, b, out, m, n, k);
    }
  }

  /** Summing the lanes of so many short dot products would cost more than transposing b. */
  @Override
  public boolean dislikesTransposed(int m, int k) {
    return k / LANES < m;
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

  @Override
  public void convert(byte[] bytes, int from, float[] out, int count) {
    for (int j = VectorConversions.convert(bytes, from, out, count); j < count; j++) {
      out[j] = bytes[from + j] & 0xFF;
    }
  }

  @Override
  public void convert(double[] values, int from, float[] out, int count) {
    for (int j = VectorConversions.convert(values, from, out, count); j < count; j++) {
      out[j] = (float) values[from + j];
    }
  }

  @Override
  public void convert(float[] values, int from, double[] out, int count) {
    for (int j = VectorConversions.convert(values, from, out, count); j < count; j++) {
      out[j] = values[from + j];
    }
  }

  @Override
  public void accumulate(float[] values, double[] totals, int from, int count) {
    for (int j = VectorConversions.accumulate(values, totals, from, count); j < count; j++) {
      totals[from + j] += values[j];
    }
  }
}
