package io.halfspace.matrix.kernel;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Kernels on the Vector API. Each holds a tile of ten sums in registers, which fits the 16 of AVX2,
 * so that one load feeds several multiply-adds. Ragged edges repeat the last row or overlap the
 * last vector, since masked loads are scalar on JDK 17. Lanes are summed in a fixed order: {@code
 * reduceLanes} may change its order, and so its bits, once it is compiled.
 *
 * <p>Two rules keep C2 from boxing vectors, which costs a factor of ten. No vector crosses a call.
 * And no method is called on a sum carried round a loop, hence {@code zero.add(sum)}: C2 would
 * guess its class from a profile that every user of the API shares, and be wrong in some runs.
 */
final class VectorKernel extends PlainKernel {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  private static final int ROWS_IN_CACHE = 10;

  private static final float[] ZEROS_THEN_ONES = new float[2 * LANES];

  static {
    Arrays.fill(ZEROS_THEN_ONES, LANES, 2 * LANES, 1);
  }

  private final float[] sums = new float[10 * LANES];

  /** Not a constant, or C2 would unroll the dot products until they spill out of 16 registers. */
  private final int stride;

  private float[][] transposed = new float[0][];

  VectorKernel() {
    stride = LANES;
  }

  @Override
  public void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (n < LANES || m <= 2) {
      super.multiply(a, b, out, m, n, k);
      return;
    }
    int block = 5 * Math.max(1, FLOATS_PER_BLOCK / 5 / (k + 1));
    for (int first = 0; first < m; first += block) {
      for (int j = 0; j < n; j += 2 * LANES) {
        for (int i = first; i < Math.min(m, first + block); i += 5) {
          fiveRowsByTwoVectors(a, b, out, i, m - 1, j, n - LANES, k);
        }
      }
    }
  }

  private static void fiveRowsByTwoVectors(
      float[][] a, float[][] b, float[][] out, int i, int lastRow, int j, int lastStart, int k) {
    float[] a0 = a[i];
    float[] a1 = a[Math.min(i + 1, lastRow)];
    float[] a2 = a[Math.min(i + 2, lastRow)];
    float[] a3 = a[Math.min(i + 3, lastRow)];
    float[] a4 = a[Math.min(i + 4, lastRow)];
    int j0 = Math.min(j, lastStart);
    int j1 = Math.min(j + LANES, lastStart);
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s01 = zero;
    FloatVector s10 = zero, s11 = zero;
    FloatVector s20 = zero, s21 = zero;
    FloatVector s30 = zero, s31 = zero;
    FloatVector s40 = zero, s41 = zero;
    for (int p = 0; p < k; p++) {
      float[] row = b[p];
      FloatVector b0 = FloatVector.fromArray(FLOATS, row, j0);
      FloatVector b1 = FloatVector.fromArray(FLOATS, row, j1);
      FloatVector x = FloatVector.broadcast(FLOATS, a0[p]);
      s00 = b0.fma(x, s00);
      s01 = b1.fma(x, s01);
      x = FloatVector.broadcast(FLOATS, a1[p]);
      s10 = b0.fma(x, s10);
      s11 = b1.fma(x, s11);
      x = FloatVector.broadcast(FLOATS, a2[p]);
      s20 = b0.fma(x, s20);
      s21 = b1.fma(x, s21);
      x = FloatVector.broadcast(FLOATS, a3[p]);
      s30 = b0.fma(x, s30);
      s31 = b1.fma(x, s31);
      x = FloatVector.broadcast(FLOATS, a4[p]);
      s40 = b0.fma(x, s40);
      s41 = b1.fma(x, s41);
    }
    float[] target = out[i];
    zero.add(s00).intoArray(target, j0);
    zero.add(s01).intoArray(target, j1);
    target = out[Math.min(i + 1, lastRow)];
    zero.add(s10).intoArray(target, j0);
    zero.add(s11).intoArray(target, j1);
    target = out[Math.min(i + 2, lastRow)];
    zero.add(s20).intoArray(target, j0);
    zero.add(s21).intoArray(target, j1);
    target = out[Math.min(i + 3, lastRow)];
    zero.add(s30).intoArray(target, j0);
    zero.add(s31).intoArray(target, j1);
    target = out[Math.min(i + 4, lastRow)];
    zero.add(s40).intoArray(target, j0);
    zero.add(s41).intoArray(target, j1);
  }

  @Override
  public void multiplyTransposed(float[][] a, float[][] b, float[][] out, int m, int n, int k) {

    if (n >= LANES && m > 2 && k / LANES < m) {
      // Summing the lanes of so many short dot products would cost more than transposing b.
      if (transposed.length < k || transposed[0].length < n) {
        transposed = new float[k][n];
      }
      for (int p = 0; p < k; p += STRIP) {
        transpose(b, p, Math.min(STRIP, k - p), n, transposed, p);
      }
      multiply(a, transposed, out, m, n, k);
    } else if (k < LANES) {
      super.multiplyTransposed(a, b, out, m, n, k);
    } else {
      dotProducts(a, b, out, m, n, k);
    }
  }

  private void dotProducts(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    // The tile lies the way that wastes less of it.
    boolean upright = (m + 4) / 5 * 5 <= m + m % 2;
    int height = upright ? 5 : 2;
    int width = upright ? 2 : 5;
    int block = m > 20 ? 6 * ROWS_IN_CACHE : ROWS_IN_CACHE;
    for (int first = 0; first < n; first += block) {
      for (int i = 0; i < m; i += height) {
        for (int j = first; j < Math.min(n, first + block); j += width) {
          if (upright) {
            int next = Math.min(j + 1, n - 1);
            fiveByTwoDots(a, i, m - 1, b[j], b[next], k);
            for (int r = 0; r < 5; r++) {
              float[] target = out[Math.min(i + r, m - 1)];
              target[j] = sumOfLanes(2 * r);
              target[next] = sumOfLanes(2 * r + 1);
            }
          } else {
            int next = Math.min(i + 1, m - 1);
            fiveByTwoDots(b, j, n - 1, a[i], a[next], k);
            for (int r = 0; r < 5; r++) {
              int column = Math.min(j + r, n - 1);
              out[i][column] = sumOfLanes(2 * r);
              out[next][column] = sumOfLanes(2 * r + 1);
            }
          }
        }
      }
    }
  }

  private void fiveByTwoDots(float[][] a, int i, int lastRow, float[] b0, float[] b1, int k) {
    float[] a0 = a[i];
    float[] a1 = a[Math.min(i + 1, lastRow)];
    float[] a2 = a[Math.min(i + 2, lastRow)];
    float[] a3 = a[Math.min(i + 3, lastRow)];
    float[] a4 = a[Math.min(i + 4, lastRow)];
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s01 = zero;
    FloatVector s10 = zero, s11 = zero;
    FloatVector s20 = zero, s21 = zero;
    FloatVector s30 = zero, s31 = zero;
    FloatVector s40 = zero, s41 = zero;
    int last = k - LANES;
    for (int p = 0; p < last; p += stride) {
      FloatVector x0 = FloatVector.fromArray(FLOATS, b0, p);
      FloatVector x1 = FloatVector.fromArray(FLOATS, b1, p);
      FloatVector w = FloatVector.fromArray(FLOATS, a0, p);
      s00 = w.fma(x0, s00);
      s01 = w.fma(x1, s01);
      w = FloatVector.fromArray(FLOATS, a1, p);
      s10 = w.fma(x0, s10);
      s11 = w.fma(x1, s11);
      w = FloatVector.fromArray(FLOATS, a2, p);
      s20 = w.fma(x0, s20);
      s21 = w.fma(x1, s21);
      w = FloatVector.fromArray(FLOATS, a3, p);
      s30 = w.fma(x0, s30);
      s31 = w.fma(x1, s31);
      w = FloatVector.fromArray(FLOATS, a4, p);
      s40 = w.fma(x0, s40);
      s41 = w.fma(x1, s41);
    }
    // The last vector overlaps the one before, so it leaves out the columns that they share.
    FloatVector fresh = FloatVector.fromArray(FLOATS, ZEROS_THEN_ONES, (k - 1) % LANES + 1);
    FloatVector x0 = FloatVector.fromArray(FLOATS, b0, last).mul(fresh);
    FloatVector x1 = FloatVector.fromArray(FLOATS, b1, last).mul(fresh);
    FloatVector w = FloatVector.fromArray(FLOATS, a0, last);
    w.fma(x0, s00).intoArray(sums, 0);
    w.fma(x1, s01).intoArray(sums, LANES);
    w = FloatVector.fromArray(FLOATS, a1, last);
    w.fma(x0, s10).intoArray(sums, 2 * LANES);
    w.fma(x1, s11).intoArray(sums, 3 * LANES);
    w = FloatVector.fromArray(FLOATS, a2, last);
    w.fma(x0, s20).intoArray(sums, 4 * LANES);
    w.fma(x1, s21).intoArray(sums, 5 * LANES);
    w = FloatVector.fromArray(FLOATS, a3, last);
    w.fma(x0, s30).intoArray(sums, 6 * LANES);
    w.fma(x1, s31).intoArray(sums, 7 * LANES);
    w = FloatVector.fromArray(FLOATS, a4, last);
    w.fma(x0, s40).intoArray(sums, 8 * LANES);
    w.fma(x1, s41).intoArray(sums, 9 * LANES);
  }

  /** Adds up one of the vectors in {@link #sums}. */
  private float sumOfLanes(int slot) {
    float sum = 0;
    for (int at = 0; at < LANES; at += 4) {
      int lane = slot * LANES + at;
      sum += (sums[lane] + sums[lane + 1]) + (sums[lane + 2] + sums[lane + 3]);
    }
    return sum;
  }

  @Override
  public void multiply(double[][] a, double[] x, double[] out) {
    int vectorised = DOUBLES.loopBound(x.length);
    if (vectorised < 8 * DOUBLES.length()) {
      super.multiply(a, x, out);
      return;
    }
    double[] lanes = new double[5 * DOUBLES.length()];
    for (int i = 0; i < a.length; i += 5) {
      fiveDots(a, i, x, vectorised, lanes);
      for (int r = 0; r < Math.min(5, a.length - i); r++) {
        double sum = 0;
        for (int lane = 0; lane < DOUBLES.length(); lane++) {
          sum += lanes[r * DOUBLES.length() + lane];
        }
        for (int p = vectorised; p < x.length; p++) {
          sum += a[i + r][p] * x[p];
        }
        out[i + r] = sum;
      }
    }
  }

  private static void fiveDots(double[][] a, int i, double[] x, int end, double[] lanes) {
    double[] a0 = a[i];
    double[] a1 = a[Math.min(i + 1, a.length - 1)];
    double[] a2 = a[Math.min(i + 2, a.length - 1)];
    double[] a3 = a[Math.min(i + 3, a.length - 1)];
    double[] a4 = a[Math.min(i + 4, a.length - 1)];
    DoubleVector zero = DoubleVector.zero(DOUBLES);
    DoubleVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
    for (int p = 0; p < end; p += DOUBLES.length()) {
      DoubleVector v = DoubleVector.fromArray(DOUBLES, x, p);
      s0 = DoubleVector.fromArray(DOUBLES, a0, p).fma(v, s0);
      s1 = DoubleVector.fromArray(DOUBLES, a1, p).fma(v, s1);
      s2 = DoubleVector.fromArray(DOUBLES, a2, p).fma(v, s2);
      s3 = DoubleVector.fromArray(DOUBLES, a3, p).fma(v, s3);
      s4 = DoubleVector.fromArray(DOUBLES, a4, p).fma(v, s4);
    }
    zero.add(s0).intoArray(lanes, 0);
    zero.add(s1).intoArray(lanes, DOUBLES.length());
    zero.add(s2).intoArray(lanes, 2 * DOUBLES.length());
    zero.add(s3).intoArray(lanes, 3 * DOUBLES.length());
    zero.add(s4).intoArray(lanes, 4 * DOUBLES.length());
  }

  @Override
  public void convert(byte[] bytes, int from, float[] out, int count) {
    if (!VectorConversions.convert(bytes, from, out, count)) {
      super.convert(bytes, from, out, count);
    }
  }

  @Override
  public void convert(double[] values, int from, float[] out, int count) {
    if (!VectorConversions.convert(values, from, out, count)) {
      super.convert(values, from, out, count);
    }
  }

  @Override
  public void convert(float[] values, int from, double[] out, int count) {
    if (!VectorConversions.convert(values, from, out, count)) {
      super.convert(values, from, out, count);
    }
  }

  @Override
  public void accumulate(float[] values, double[] totals, int from, int count) {
    for (int j = VectorConversions.accumulate(values, totals, from, count); j < count; j++) {
      totals[from + j] += values[j];
    }
  }
}
