package io.halfspace.matrix.kernel;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A·Bᵀ for few rows of A, as dot products. A is packed five rows to an array, vector by vector, and
 * B is read where it lies.
 */
final class VectorDots {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  private final float[] sums = new float[10 * LANES];
  private float[][] packed = new float[0][0];

  /** See {@link Kernel#multiplyTransposed}; the rows are a vector long at least. */
  void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    pack(a, m, k);
    int block = 2 + PlainKernel.FLOATS_PER_BLOCK / k / 2 * 2;
    for (int first = 0; first < n; first += block) {
      for (int i = 0; i < m; i += 5) {
        for (int j = first; j < Math.min(n, first + block); j += 2) {
          int next = Math.min(j + 1, n - 1);
          tile(packed[i / 5], b[j], b[next], k);
          for (int r = 0; r < Math.min(5, m - i); r++) {
            out[i + r][j] = sumOfLanes(2 * r);
            out[i + r][next] = sumOfLanes(2 * r + 1);
          }
        }
      }
    }
  }

  /** The last vector overlaps the one before, so it has zeros in the columns that they share. */
  private void pack(float[][] a, int m, int k) {
    int whole = (k - 1) / LANES * LANES;
    if (packed.length * 5 < m || packed[0].length < 5 * (whole + LANES)) {
      packed = new float[(m + 4) / 5][5 * (whole + LANES)];
    }
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int i = 0; i < m; i++) {
      float[] row = a[i];
      float[] group = packed[i / 5];
      int place = i % 5 * LANES;
      for (int p = 0; p < whole; p += LANES) {
        zero.add(FloatVector.fromArray(FLOATS, row, p)).intoArray(group, 5 * p + place);
      }
      int end = 5 * whole + place;
      System.arraycopy(row, k - LANES, group, end, LANES);
      Arrays.fill(group, end, end + whole + LANES - k, 0);
    }
  }

  private void tile(float[] group, float[] b0, float[] b1, int k) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s01 = zero;
    FloatVector s10 = zero, s11 = zero;
    FloatVector s20 = zero, s21 = zero;
    FloatVector s30 = zero, s31 = zero;
    FloatVector s40 = zero, s41 = zero;
    int whole = (k - 1) / LANES * LANES;
    for (int p = 0; p < whole; p += LANES) {
      FloatVector x0 = FloatVector.fromArray(FLOATS, b0, p);
      FloatVector x1 = FloatVector.fromArray(FLOATS, b1, p);
      FloatVector w = FloatVector.fromArray(FLOATS, group, 5 * p);
      s00 = w.fma(x0, s00);
      s01 = w.fma(x1, s01);
      w = FloatVector.fromArray(FLOATS, group, 5 * p + LANES);
      s10 = w.fma(x0, s10);
      s11 = w.fma(x1, s11);
      w = FloatVector.fromArray(FLOATS, group, 5 * p + 2 * LANES);
      s20 = w.fma(x0, s20);
      s21 = w.fma(x1, s21);
      w = FloatVector.fromArray(FLOATS, group, 5 * p + 3 * LANES);
      s30 = w.fma(x0, s30);
      s31 = w.fma(x1, s31);
      w = FloatVector.fromArray(FLOATS, group, 5 * p + 4 * LANES);
      s40 = w.fma(x0, s40);
      s41 = w.fma(x1, s41);
    }
    FloatVector x0 = FloatVector.fromArray(FLOATS, b0, k - LANES);
    FloatVector x1 = FloatVector.fromArray(FLOATS, b1, k - LANES);
    FloatVector w = FloatVector.fromArray(FLOATS, group, 5 * whole);
    w.fma(x0, s00).intoArray(sums, 0);
    w.fma(x1, s01).intoArray(sums, LANES);
    w = FloatVector.fromArray(FLOATS, group, 5 * whole + LANES);
    w.fma(x0, s10).intoArray(sums, 2 * LANES);
    w.fma(x1, s11).intoArray(sums, 3 * LANES);
    w = FloatVector.fromArray(FLOATS, group, 5 * whole + 2 * LANES);
    w.fma(x0, s20).intoArray(sums, 4 * LANES);
    w.fma(x1, s21).intoArray(sums, 5 * LANES);
    w = FloatVector.fromArray(FLOATS, group, 5 * whole + 3 * LANES);
    w.fma(x0, s30).intoArray(sums, 6 * LANES);
    w.fma(x1, s31).intoArray(sums, 7 * LANES);
    w = FloatVector.fromArray(FLOATS, group, 5 * whole + 4 * LANES);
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
}
