package io.halfspace.matrix.kernel;

import java.util.Arrays;

/** Small operations on vectors of doubles. */
public final class Vectors {
  private static final double[] ZEROS = new double[512];

  private Vectors() {}

  /** Σ a[i]·b[i]. */
  public static double dot(double[] a, double[] b) {
    return dot(a, b, 0, a.length);
  }

  /** Four sums, which do not wait for each other. */
  static double dot(double[] a, double[] b, int from, int to) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int i = from;
    for (; i < to - 3; i += 4) {
      s0 += a[i] * b[i];
      s1 += a[i + 1] * b[i + 1];
      s2 += a[i + 2] * b[i + 2];
      s3 += a[i + 3] * b[i + 3];
    }
    for (; i < to; i++) {
      s0 += a[i] * b[i];
    }
    return (s0 + s1) + (s2 + s3);
  }

  /** Adds {@code factor}·x to {@code sum}. */
  public static void addScaled(double factor, double[] x, double[] sum) {
    addScaled(factor, x, sum, 0, x.length);
  }

  static void addScaled(double factor, double[] x, double[] sum, int from, int to) {
    for (int i = from; i < to; i++) {
      sum[i] += factor * x[i];
    }
  }

  /** Multiplies x by {@code factor} in place. */
  public static void scale(double factor, double[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] *= factor;
    }
  }

  /** Multiplies each x[i] by {@code factors[i]} in place. */
  public static void multiply(double[] factors, double[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] *= factors[i];
    }
  }

  /** Σ x[i]. */
  public static double sum(double[] x) {
    double sum = 0;
    for (double value : x) {
      sum += value;
    }
    return sum;
  }

  /** The place of the largest value; the first of several. */
  public static int argMax(double[] x) {
    int best = 0;
    for (int i = 1; i < x.length; i++) {
      if (x[i] > x[best]) {
        best = i;
      }
    }
    return best;
  }

  /** The place of the first NaN or infinity, or −1. */
  public static int firstNonFinite(double[] x) {
    for (int i = 0; i < x.length; i++) {
      if (!Double.isFinite(x[i])) {
        return i;
      }
    }
    return -1;
  }

  /** A vector of one repeated value. */
  public static double[] filled(int length, double value) {
    double[] x = new double[length];
    Arrays.fill(x, value);
    return x;
  }

  /** A copy that shares no row with the original. */
  public static double[][] copy(double[][] rows) {
    double[][] copy = new double[rows.length][];
    for (int i = 0; i < rows.length; i++) {
      copy[i] = rows[i].clone();
    }
    return copy;
  }

  /** Whether every value is +0.0; comparing arrays is vectorised, and a loop is not. */
  public static boolean isZero(double[] x) {
    for (int at = 0; at < x.length; at += ZEROS.length) {
      int count = Math.min(ZEROS.length, x.length - at);
      if (!Arrays.equals(x, at, at + count, ZEROS, 0, count)) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@link #argMax} is {@code place}. */
  public static boolean isArgMax(double[] x, int place) {
    double value = x[place];
    for (int i = 0; i < x.length; i++) {
      if (x[i] >= value && (i < place || x[i] > value)) {
        return false;
      }
    }
    return true;
  }

  /** Whether every value is zero. */
  public static boolean isZero(double[][] rows) {
    for (double[] row : rows) {
      if (!isZero(row)) {
        return false;
      }
    }
    return true;
  }

  /** Gram-Schmidt, in place. A row that the earlier ones explain to within rounding becomes 0. */
  public static double[][] orthonormalize(double[][] rows) {
    for (int a = 0; a < rows.length; a++) {
      double before = Math.sqrt(dot(rows[a], rows[a]));
      for (int b = 0; b < a; b++) {
        addScaled(-dot(rows[a], rows[b]), rows[b], rows[a]);
      }
      double length = Math.sqrt(dot(rows[a], rows[a]));
      scale(length > 1e-5 * before ? 1 / length : 0, rows[a]);
    }
    return rows;
  }
}
