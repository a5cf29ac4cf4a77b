package io.halfspace.matrix.kernel;

/** A·x in double, for one x or for many. Both add in the same order, and so give the same bits. */
final class PlainDoubles {
  private static final int GROUP = 5;

  /** With fewer rows in a, or fewer x, transposing the x costs more than vectors gain. */
  private static final int LEAST_TO_TRANSPOSE = 32;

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
    double[][] strip = new double[PlainKernel.STRIP][to - from];
    for (int first = 0; first < x[from].length; first += PlainKernel.STRIP) {
      int depth = Math.min(PlainKernel.STRIP, x[from].length - first);
      for (int j = from; j < to; j++) {
        double[] row = x[j];
        for (int p = 0; p < depth; p++) {
          strip[p][j - from] = row[first + p];
        }
      }
      int tiledRows = sums.length - sums.length % 3;
      int tiledDepth = depth - depth % 3;
      for (int i = 0; i < tiledRows; i += 3) {
        for (int p = 0; p < tiledDepth; p += 3) {
          addTile(a, i, first + p, strip, p, sums);
        }
      }
      for (int i = 0; i < sums.length; i++) {
        for (int p = i < tiledRows ? tiledDepth : 0; p < depth; p++) {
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

  /** Unfused and from left to right, as a single x is summed. */
  private static void addTile(double[][] a, int i, int p, double[][] b, int q, double[][] sums) {
    double a00 = a[i][p], a01 = a[i][p + 1], a02 = a[i][p + 2];
    double a10 = a[i + 1][p], a11 = a[i + 1][p + 1], a12 = a[i + 1][p + 2];
    double a20 = a[i + 2][p], a21 = a[i + 2][p + 1], a22 = a[i + 2][p + 2];
    double[] b0 = b[q], b1 = b[q + 1], b2 = b[q + 2];
    double[] s0 = sums[i], s1 = sums[i + 1], s2 = sums[i + 2];
    for (int j = 0; j < s0.length; j++) {
      double x0 = b0[j], x1 = b1[j], x2 = b2[j];
      s0[j] = s0[j] + a00 * x0 + a01 * x1 + a02 * x2;
      s1[j] = s1[j] + a10 * x0 + a11 * x1 + a12 * x2;
      s2[j] = s2[j] + a20 * x0 + a21 * x1 + a22 * x2;
    }
  }
}
