package io.halfspace.matrix.kernel;

/** A·x in double, for one x or for many. Both add in the same order, and so give the same bits. */
final class PlainDoubles {
  private static final int GROUP = 5;

  /** With fewer rows in a, or fewer x, transposing the x costs more than vectors gain. */
  private static final int LEAST_TO_TRANSPOSE = 32;

  private static final int STRIP = 16;

  private PlainDoubles() {}

  /** Five rows at a time: the five sums hide each other's latency and share the loads of x. */
  static void multiply(double[][] a, double[] x, double[] out) {
    for (int i = 0; i + GROUP <= a.length; i += GROUP) {
      double[] a0 = a[i];
      double[] a1 = a[i + 1];
      double[] a2 = a[i + 2];
      double[] a3 = a[i + 3];
      double[] a4 = a[i + 4];
      double s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0;
      for (int p = 0; p < x.length; p++) {
        s0 += a0[p] * x[p];
        s1 += a1[p] * x[p];
        s2 += a2[p] * x[p];
        s3 += a3[p] * x[p];
        s4 += a4[p] * x[p];
      }
      out[i] = s0;
      out[i + 1] = s1;
      out[i + 2] = s2;
      out[i + 3] = s3;
      out[i + 4] = s4;
    }
    multiplyLastRows(a, x, out);
  }

  private static void multiplyLastRows(double[][] a, double[] x, double[] out) {
    for (int i = a.length - a.length % GROUP; i < a.length; i++) {
      out[i] = Vectors.dot(a[i], x);
    }
  }

  /** The x are transposed a strip at a time, so that their sums advance side by side. */
  static void multiplyEach(double[][] a, double[][] x, double[][] out, int from, int to) {
    if (Math.min(a.length, to - from) < LEAST_TO_TRANSPOSE) {
      for (int j = from; j < to; j++) {
        multiply(a, x[j], out[j]);
      }
      return;
    }
    double[][] sums = new double[a.length - a.length % GROUP][to - from];
    double[][] strip = new double[STRIP][to - from];
    for (int first = 0; first < x[from].length; first += STRIP) {
      int depth = Math.min(STRIP, x[from].length - first);
      for (int j = from; j < to; j++) {
        double[] row = x[j];
        for (int p = 0; p < depth; p++) {
          strip[p][j - from] = row[first + p];
        }
      }
      for (int i = 0; i < sums.length; i++) {
        int p = 0;
        for (; p + 4 <= depth; p += 4) {
          addFourRows(a[i], first + p, strip, p, sums[i]);
        }
        for (; p < depth; p++) {
          Vectors.addScaled(a[i][first + p], strip[p], sums[i]);
        }
      }
    }
    for (int j = from; j < to; j++) {
      for (int i = 0; i < sums.length; i++) {
        out[j][i] = sums[i][j - from];
      }
      multiplyLastRows(a, x[j], out[j]);
    }
  }

  private static void addFourRows(double[] a, int aFrom, double[][] b, int bFrom, double[] sums) {
    double a0 = a[aFrom];
    double a1 = a[aFrom + 1];
    double a2 = a[aFrom + 2];
    double a3 = a[aFrom + 3];
    double[] b0 = b[bFrom];
    double[] b1 = b[bFrom + 1];
    double[] b2 = b[bFrom + 2];
    double[] b3 = b[bFrom + 3];
    for (int j = 0; j < sums.length; j++) {
      sums[j] = sums[j] + a0 * b0[j] + a1 * b1[j] + a2 * b2[j] + a3 * b3[j];
    }
  }
}
