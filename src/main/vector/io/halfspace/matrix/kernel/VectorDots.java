package io.halfspace.matrix.kernel;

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
    int whole = FLOATS.loopBound(k);
    pack(a, m, whole);
    int block = 2 + PlainKernel.FLOATS_PER_BLOCK / k / 2 * 2;
    for (int first = 0; first < n; first += block) {
      for (int i = 0; i < m; i += 5) {
        for (int j = first; j < Math.min(n, first + block); j += 2) {
          int next = Math.min(j + 1, n - 1);
          tile(packed[i / 5], b[j], b[next], whole);
          for (int r = 0; r < Math.min(5, m - i); r++) {
            out[i + r][j] = finish(2 * r, a[i + r], b[j], whole, k);
            out[i + r][next] = finish(2 * r + 1, a[i + r], b[next], whole, k);
          }
        }
      }
    }
  }

  private void pack(float[][] a, int m, int whole) {
    if (packed.length * 5 < m || packed[0].length < 5 * whole) {
      packed = new float[(m + 4) / 5][5 * whole];
    }
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int i = 0; i < m; i++) {
      float[] row = a[i];
      float[] group = packed[i / 5];
      int place = i % 5 * LANES;
      for (int p = 0; p < whole; p += LANES) {
        zero.add(FloatVector.fromArray(FLOATS, row, p)).intoArray(group, 5 * p + place);
      }
    }
  }

  private void tile(float[] group, float[] b0, float[] b1, int whole) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s01 = zero;
    FloatVector s10 = zero, s11 = zero;
    FloatVector s20 = zero, s21 = zero;
    FloatVector s30 = zero, s31 = zero;
    FloatVector s40 = zero, s41 = zero;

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
    zero.add(s00).intoArray(sums, 0);
    zero.add(s01).intoArray(sums, LANES);
    zero.add(s10).intoArray(sums, 2 * LANES);
    zero.add(s11).intoArray(sums, 3 * LANES);
    zero.add(s20).intoArray(sums, 4 * LANES);
    zero.add(s21).intoArray(sums, 5 * LANES);
    zero.add(s30).intoArray(sums, 6 * LANES);
    zero.add(s31).intoArray(sums, 7 * LANES);
    zero.add(s40).intoArray(sums, 8 * LANES);
    zero.add(s41).intoArray(sums, 9 * LANES);
  }

  /** Adds up one of the vectors in {@link #sums}, and then the columns that fill no vector. */
  private float finish(int slot, float[] a, float[] b, int whole, int k) {
    float sum = 0;
    for (int at = 0; at < LANES; at += 4) {
      int lane = slot * LANES + at;
      sum += (sums[lane] + sums[lane + 1]) + (sums[lane + 2] + sums[lane + 3]);
    }
    for (int p = whole; p < k; p++) {
      sum += a[p] * b[p];
    }
    return sum;
  }
}
