package io.halfspace.matrix.kernel;

import java.util.Arrays;

/**
 * Kernels in plain Java, shaped for HotSpot's vectoriser. It handles short loop bodies over
 * separate arrays with one shared index, and never a floating-point sum, whose order it may not
 * change.
 */
class PlainKernel implements Kernel {
  static final int STRIP = 48;

  /** So many floats of the result stay in the second-level cache while the strips are added. */
  static final int FLOATS_PER_BLOCK = 1 << 15;

  private static final int WIDEST_PANEL = 1024;

  /** With no more rows in a, or fewer in b, transposing b costs more than vectors gain. */
  private static final int FEW_LEFT_ROWS = 4;

  private static final int FEW_RIGHT_ROWS = 28;

  private final boolean longJob;
  private float[][] strip = new float[STRIP][0];

  /** Only a long job repays asking the JVM whether {@code Math.fma} is safe, as tiles need. */
  PlainKernel(boolean longJob) {
    this.longJob = longJob;
  }

  @Override
  public void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    int panels = Math.max(1, Math.ceilDiv(n, WIDEST_PANEL));
    int width = Math.max(1, Math.ceilDiv(n, panels));
    int height = FLOATS_PER_BLOCK / width / 3 * 3;
    clear(out, m, n);
    for (int from = 0; from < n; from += width) {
      for (int first = 0; first < m; first += height) {
        for (int p = 0; p < k; p += STRIP) {
          addStrip(
              a,
              first,
              Math.min(m, first + height),
              p,
              b,
              p,
              Math.min(STRIP, k - p),
              out,
              from,
              Math.min(n, from + width));
        }
      }
    }
  }

  /** Turns dot products into row updates by transposing b, a strip at a time to stay in cache. */
  @Override
  public void multiplyTransposed(float[][] a, float[][] b, float[][] out, int m, int n, int k) {
    if (m <= FEW_LEFT_ROWS || n < FEW_RIGHT_ROWS) {
      for (int j = 0; j < n; j += 4) {
        for (int i = 0; i < m; i += 2) {
          twoByFourDots(a, b, out, i, m - 1, j, n - 1, k);
        }
      }
      return;
    }
    if (strip[0].length < n) {
      strip = new float[STRIP][n];
    }
    clear(out, m, n);
    int block = Math.max(128, FLOATS_PER_BLOCK / n) / 3 * 3;
    for (int first = 0; first < m; first += block) {
      for (int p = 0; p < k; p += STRIP) {
        int depth = Math.min(STRIP, k - p);
        transpose(b, p, depth, n, strip);
        addStrip(a, first, Math.min(m, first + block), p, strip, 0, depth, out, 0, n);
      }
    }
  }

  @Override
  public Factor prepare(float[][] b, boolean transposed, int m, int n, int k) {
    if (!transposed || n < FEW_RIGHT_ROWS) {
      return new Borrowed(this, b, transposed, n, k);
    }
    float[][] copy = new float[k][n];
    for (int p = 0; p < k; p += STRIP) {
      transpose(b, p, Math.min(STRIP, k - p), n, Arrays.copyOfRange(copy, p, p + STRIP));
    }
    return new Borrowed(this, copy, false, n, k);
  }

  /** A factor that the kernel reads as it lies. */
  record Borrowed(Kernel kernel, float[][] b, boolean transposed, int n, int k) implements Factor {
    @Override
    public void multiply(float[][] a, float[][] out, int m) {
      if (transposed) {
        kernel.multiplyTransposed(a, b, out, m, n, k);
      } else {
        kernel.multiply(a, b, out, m, n, k);
      }
    }
  }

  /** Eight scalar sums that hide each other's latency. Ragged edges repeat the last row. */
  private static void twoByFourDots(
      float[][] a, float[][] b, float[][] out, int i, int lastI, int j, int lastJ, int k) {
    float[] a0 = a[i];
    float[] a1 = a[Math.min(i + 1, lastI)];
    float[] b0 = b[j];
    float[] b1 = b[Math.min(j + 1, lastJ)];
    float[] b2 = b[Math.min(j + 2, lastJ)];
    float[] b3 = b[Math.min(j + 3, lastJ)];
    float s00 = 0, s01 = 0, s02 = 0, s03 = 0;
    float s10 = 0, s11 = 0, s12 = 0, s13 = 0;
    for (int p = 0; p < k; p++) {
      s00 += a0[p] * b0[p];
      s01 += a0[p] * b1[p];
      s02 += a0[p] * b2[p];
      s03 += a0[p] * b3[p];
      s10 += a1[p] * b0[p];
      s11 += a1[p] * b1[p];
      s12 += a1[p] * b2[p];
      s13 += a1[p] * b3[p];
    }
    store(out[i], j, lastJ, s00, s01, s02, s03);
    store(out[Math.min(i + 1, lastI)], j, lastJ, s10, s11, s12, s13);
  }

  private static void store(float[] out, int j, int last, float s0, float s1, float s2, float s3) {
    out[j] = s0;
    out[Math.min(j + 1, last)] = s1;
    out[Math.min(j + 2, last)] = s2;
    out[Math.min(j + 3, last)] = s3;
  }

  private static void clear(float[][] out, int m, int n) {
    for (int i = 0; i < m; i++) {
      Arrays.fill(out[i], 0, n, 0);
    }
  }

  /** Overwrites {@code strip[p][j]} with {@code b[j][from + p]}. */
  private static void transpose(float[][] b, int from, int depth, int n, float[][] strip) {
    int j = 0;
    for (; j + 4 <= n; j += 4) {
      transposeFourRows(b, j, from, depth, strip);
    }
    for (; j < n; j++) {
      for (int p = 0; p < depth; p++) {
        strip[p][j] = b[j][from + p];
      }
    }
  }

  /** Storing the last value first spares the others their range checks. */
  private static void transposeFourRows(float[][] b, int j, int from, int depth, float[][] strip) {
    float[] b0 = b[j], b1 = b[j + 1], b2 = b[j + 2], b3 = b[j + 3];
    for (int p = 0; p < depth; p++) {
      float[] out = strip[p];
      float x0 = b0[from + p], x1 = b1[from + p], x2 = b2[from + p], x3 = b3[from + p];
      out[j + 3] = x3;
      out[j] = x0;
      out[j + 1] = x1;
      out[j + 2] = x2;
    }
  }

  /** {@link #addRows} for the rows of a from {@code first} up to {@code last}. */
  private void addStrip(
      float[][] a,
      int first,
      int last,
      int aFrom,
      float[][] b,
      int bFrom,
      int depth,
      float[][] out,
      int from,
      int to) {
    int tiledRows = longJob && JvmFlags.HAS_FMA ? last - (last - first) % 3 : first;
    int tiledDepth = depth - depth % 3;
    for (int i = first; i < tiledRows; i += 3) {
      for (int p = 0; p < tiledDepth; p += 3) {
        addTile(a, i, aFrom + p, b, bFrom + p, out, from, to);
      }
    }
    for (int i = tiledDepth < depth ? first : tiledRows; i < last; i++) {
      int done = i < tiledRows ? tiledDepth : 0;
      addRows(a[i], aFrom + done, b, bFrom + done, depth - done, out[i], from, to);
    }
  }

  /** Three rows of b go into three rows of the result, so that each load feeds three products. */
  private static void addTile(
      float[][] a, int i, int p, float[][] b, int q, float[][] out, int from, int to) {
    float a00 = a[i][p], a01 = a[i][p + 1], a02 = a[i][p + 2];
    float a10 = a[i + 1][p], a11 = a[i + 1][p + 1], a12 = a[i + 1][p + 2];
    float a20 = a[i + 2][p], a21 = a[i + 2][p + 1], a22 = a[i + 2][p + 2];
    float[] b0 = b[q], b1 = b[q + 1], b2 = b[q + 2];
    float[] out0 = out[i], out1 = out[i + 1], out2 = out[i + 2];
    for (int j = from; j < to; j++) {
      float x0 = b0[j], x1 = b1[j], x2 = b2[j];
      out0[j] = Math.fma(a02, x2, Math.fma(a01, x1, Math.fma(a00, x0, out0[j])));
      out1[j] = Math.fma(a12, x2, Math.fma(a11, x1, Math.fma(a10, x0, out1[j])));
      out2[j] = Math.fma(a22, x2, Math.fma(a21, x1, Math.fma(a20, x0, out2[j])));
    }
  }

  /** Adds Σ a[aFrom + p]·b[bFrom + p] over p &lt; depth to a stretch of {@code out}. */
  private static void addRows(
      float[] a, int aFrom, float[][] b, int bFrom, int depth, float[] out, int from, int to) {
    int p = 0;
    for (; p + 4 <= depth; p += 4) {
      addFourRows(a, aFrom + p, b, bFrom + p, out, from, to);
    }
    for (; p < depth; p++) {
      addRow(a[aFrom + p], b[bFrom + p], out, from, to);
    }
  }

  private static void addFourRows(
      float[] a, int aFrom, float[][] b, int bFrom, float[] out, int from, int to) {
    float a0 = a[aFrom];
    float a1 = a[aFrom + 1];
    float a2 = a[aFrom + 2];
    float a3 = a[aFrom + 3];
    float[] b0 = b[bFrom];
    float[] b1 = b[bFrom + 1];
    float[] b2 = b[bFrom + 2];
    float[] b3 = b[bFrom + 3];
    for (int j = from; j < to; j++) {
      out[j] += (a0 * b0[j] + a1 * b1[j]) + (a2 * b2[j] + a3 * b3[j]);
    }
  }

  private static void addRow(float factor, float[] row, float[] out, int from, int to) {
    for (int j = from; j < to; j++) {
      out[j] += factor * row[j];
    }
  }

  @Override
  public void multiply(double[][] a, double[] x, double[] out) {
    PlainDoubles.multiply(a, x, out);
  }

  @Override
  public void multiplyEach(double[][] a, double[][] x, double[][] out, int from, int to) {
    PlainDoubles.multiplyEach(a, x, out, from, to);
  }

  @Override
  public PackedWeights packedWeights(int classes, int features) {
    return new PlainPackedWeights(classes, features);
  }

  @Override
  public void convert(byte[] bytes, int from, float[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = Conversions.unsigned(bytes[from + j]);
    }
  }
}
