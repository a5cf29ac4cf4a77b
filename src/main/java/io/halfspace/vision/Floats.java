package io.halfspace.vision;

import io.halfspace.matrix.kernel.Conversions;

/**
 * Loops over the first n floats of arrays. Each is a method of its own, with one index shared by
 * all its arrays, because that is the form that HotSpot vectorises.
 */
final class Floats {
  private Floats() {}

  static void add(float[] x, float[] sum, int n) {
    for (int j = 0; j < n; j++) {
      sum[j] += x[j];
    }
  }

  static void subtract(float amount, float[] x, int n) {
    for (int j = 0; j < n; j++) {
      x[j] -= amount;
    }
  }

  static void addSquares(float[] x, float[] sum, int n) {
    for (int j = 0; j < n; j++) {
      sum[j] += x[j] * x[j];
    }
  }

  /** Overwrites x with (x − shift)·scale. */
  static void shiftAndScale(float[] x, float[] shift, float[] scale, int n) {
    for (int j = 0; j < n; j++) {
      x[j] = (x[j] - shift[j]) * scale[j];
    }
  }

  /** The place of the least value; the first of several. */
  static int argMin(float[] x, int n) {
    int best = 0;
    float least = x[0];
    for (int j = 1; j < n; j++) {
      if (x[j] < least) {
        least = x[j];
        best = j;
      }
    }
    return best;
  }

  /** Σ x[j], as four sums that do not wait for each other. */
  static float sum(float[] x, int n) {
    float s0 = 0;
    float s1 = 0;
    float s2 = 0;
    float s3 = 0;
    int j = 0;
    for (; j < n - 3; j += 4) {
      s0 += x[j];
      s1 += x[j + 1];
      s2 += x[j + 2];
      s3 += x[j + 3];
    }
    for (; j < n; j++) {
      s0 += x[j];
    }
    return (s0 + s1) + (s2 + s3);
  }

  static float[][] narrow(double[][] rows) {
    float[][] narrow = new float[rows.length][rows[0].length];
    for (int i = 0; i < rows.length; i++) {
      Conversions.convert(rows[i], 0, narrow[i], rows[i].length);
    }
    return narrow;
  }

  static double[][] widen(float[][] rows) {
    double[][] wide = new double[rows.length][rows[0].length];
    for (int i = 0; i < rows.length; i++) {
      Conversions.convert(rows[i], 0, wide[i], rows[i].length);
    }
    return wide;
  }
}
