package io.halfspace.matrix.kernel;

/**
 * The arithmetic that decides the library's speed, on one thread. Matrices are arrays of rows, of
 * which only the stated part is used. An instance owns scratch space, so each worker needs its own.
 */
public interface Kernel {
  /** Overwrites {@code out[i][j]} with Σ a[i][p]·b[p][j], for i &lt; m, j &lt; n and p &lt; k. */
  void multiply(float[][] a, float[][] b, float[][] out, int m, int n, int k);

  /** Overwrites {@code out[i][j]} with Σ a[i][p]·b[j][p], for i &lt; m, j &lt; n and p &lt; k. */
  void multiplyTransposed(float[][] a, float[][] b, float[][] out, int m, int n, int k);

  /**
   * The b of {@link #multiply}, or of {@link #multiplyTransposed}, for many products with about m
   * rows. It may be copied or borrowed, and so must stay as it is.
   */
  Factor prepare(float[][] b, boolean transposed, int m, int n, int k);

  /** Overwrites {@code out[i]} with Σ a[i][p]·x[p], in double. Needs no scratch: thread-safe. */
  void multiply(double[][] a, double[] x, double[] out);

  /** The same, with the same bits, for each of {@code x[from]} up to {@code x[to]}. */
  void multiplyEach(double[][] a, double[][] x, double[][] out, int from, int to);

  /** Zeros, for steps on sparse rows. */
  PackedWeights packedWeights(int classes, int features);

  /** Overwrites the first {@code count} of {@code out} with unsigned bytes from {@code from} on. */
  void convert(byte[] bytes, int from, float[] out, int count);
}
