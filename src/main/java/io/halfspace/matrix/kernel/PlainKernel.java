package io.halfspace.matrix.kernel;

import java.util.Arrays;

/**
 * Kernels in plain Java, shaped for HotSpot's vectoriser. It handles short loop bodies over
 * separate arrays with one shared index, and never a floating-point sum, whose order it may not
 * change. {@code Math.fma} is avoided: without the hardware it is thousands of times slower.
 */
class PlainKernel implements Kernel {
  private static final int STRIP = 16;
  private static final float[] BYTE_VALUES = new float[256];

  static {
    for (int i = 0; i < BYTE_VALUES.length; i++) {
      BYTE_VALUES[i] = i;
    }
  }

  private float[][] strip = new float[STRIP][0];

  @Override
  public void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    clear(out, m, n);
    for (int p = 0; p < k; p += STRIP) {
      addProduct(a, p, b, p, out, m, n, Math.min(STRIP, k - p));
    }
  }

  /** Turns dot products into row updates by transposing b, a strip at a time to stay in cache. */
  @Override
  public void multiplyTransposed(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (strip[0].length < n) {
      strip = new float[STRIP][n];
    }
    clear(out, m, n);
    for (int p = 0; p < k; p += STRIP) {
      int depth = Math.min(STRIP, k - p);
      transpose(b, p, depth, n, strip);
      addProduct(a, p, strip, 0, out, m, n, depth);
    }
  }

  private static void clear(float[][] out, int m, int n) {
    for (int i = 0; i < m; i++) {
      Arrays.fill(out[i], 0, n, 0);
    }
  }

  /** Overwrites {@code strip[p][j]} with {@code b[j][from + p]}. */
  static void transpose(float[][] b, int from, int depth, int n, float[][] strip) {
    int p = 0;
    for (; p + 4 <= depth; p += 4) {
      float[] s0 = strip[p];
      float[] s1 = strip[p + 1];
      float[] s2 = strip[p + 2];
      float[] s3 = strip[p + 3];
      for (int j = 0; j < n; j++) {
        float[] row = b[j];
        s3[j] = row[from + p + 3];
        s0[j] = row[from + p];
        s1[j] = row[from + p + 1];
        s2[j] = row[from + p + 2];
      }
    }
    for (; p < depth; p++) {
      for (int j = 0; j < n; j++) {
        strip[p][j] = b[j][from + p];
      }
    }
  }

  private static void addProduct(
      float[][] a, int aFrom, float[][] b, int bFrom, float[][] out, int m, int n, int depth) {
    for (int i = 0; i < m; i++) {
      int p = 0;
      for (; p + 4 <= depth; p += 4) {
        addFourRows(a[i], aFrom + p, b, bFrom + p, out[i], n);
      }
      for (; p < depth; p++) {
        addRow(a[i][aFrom + p], b[bFrom + p], out[i], n);
      }
    }
  }

  private static void addFourRows(
      float[] a, int aFrom, float[][] b, int bFrom, float[] out, int n) {
    float a0 = a[aFrom];
    float a1 = a[aFrom + 1];
    float a2 = a[aFrom + 2];
    float a3 = a[aFrom + 3];
    float[] b0 = b[bFrom];
    float[] b1 = b[bFrom + 1];
    float[] b2 = b[bFrom + 2];
    float[] b3 = b[bFrom + 3];
    for (int j = 0; j < n; j++) {
      out[j] += (a0 * b0[j] + a1 * b1[j]) + (a2 * b2[j] + a3 * b3[j]);
    }
  }

  private static void addRow(float factor, float[] row, float[] out, int n) {
    for (int j = 0; j < n; j++) {
      out[j] += factor * row[j];
    }
  }

  /** Five rows at a time: the five sums hide each other's latency and share the loads of x. */
  @Override
  public void multiply(double[][] a, double[] x, double[] out) {
    int i = 0;
    for (; i + 5 <= a.length; i += 5) {
      double[] a0 = a[i];
      double[] a1 = a[i + 1];
      double[] a2 = a[i + 2];
      double[] a3 = a[i + 3];
      double[] a4 = a[i + 4];
      double s0 = 0;
      double s1 = 0;
      double s2 = 0;
      double s3 = 0;
      double s4 = 0;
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
    for (; i < a.length; i++) {
      out[i] = Vectors.dot(a[i], x);
    }
  }

  @Override
  public void convert(byte[] bytes, int from, float[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = BYTE_VALUES[bytes[from + j] & 0xFF]; // a load is quicker than a scalar conversion
    }
  }

  @Override
  public void convert(double[] values, int from, float[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = (float) values[from + j];
    }
  }

  @Override
  public void convert(float[] values, int from, double[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = values[from + j];
    }
  }

  @Override
  public void accumulate(float[] values, double[] sums, int from, int count) {
    for (int j = 0; j < count; j++) {
      sums[from + j] += values[j];
    }
  }
}
