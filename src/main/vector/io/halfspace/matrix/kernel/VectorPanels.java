package io.halfspace.matrix.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A·B for many rows of A. A panel of B's columns is packed into one array, and five rows at a time
 * then run down it with five by two vectors of sums in registers.
 */
final class VectorPanels {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();
  private static final int WIDTH = 2 * LANES;
  private static final int HEIGHT = 5;

  /** Hidden from C2, which would unroll a loop with a known stride until its sums spill. */
  private final int stride = WIDTH;

  private float[] scratch = new float[0];

  /** Where the sums of a last, narrower panel go, of which only the first are wanted. */
  private final float[][] spare = new float[HEIGHT][WIDTH];

  /** See {@link Kernel#multiply} and {@link Kernel#multiplyTransposed}. */
  void multiply(float[][] a, float[][] b, boolean transposed, float[][] out, int m, int n, int k) {
    if (scratch.length < k * WIDTH) {
      scratch = new float[k * WIDTH];
    }
    for (int j = 0; j < n; j += WIDTH) {
      pack(b, transposed, j, n, k, scratch);
      multiplyPanel(a, scratch, out, m, j, n, k);
    }
  }

  /** See {@link Kernel#prepare}. */
  Factor prepare(float[][] b, boolean transposed, int n, int k) {
    float[][] panels = new float[Math.ceilDiv(n, WIDTH)][k * WIDTH];
    for (int j = 0; j < n; j += WIDTH) {
      pack(b, transposed, j, n, k, panels[j / WIDTH]);
    }
    return (a, out, m) -> {
      for (int j = 0; j < n; j += WIDTH) {
        multiplyPanel(a, panels[j / WIDTH], out, m, j, n, k);
      }
    };
  }

  /** Overwrites the panel with B's columns from j on. */
  private static void pack(float[][] b, boolean transposed, int j, int n, int k, float[] panel) {
    int width = Math.min(WIDTH, n - j);
    if (transposed) {
      packRows(b, j, width, k, panel);
    } else {
      packColumns(b, j, width, k, panel);
    }
  }

  private static void packColumns(float[][] b, int j, int width, int k, float[] panel) {
    for (int p = 0; width < WIDTH && p < k; p++) {
      System.arraycopy(b[p], j, panel, p * WIDTH, width);
    }
    // A call of arraycopy costs more than so short a copy.
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int p = 0; width == WIDTH && p < k; p++) {
      float[] row = b[p];
      zero.add(FloatVector.fromArray(FLOATS, row, j)).intoArray(panel, p * WIDTH);
      zero.add(FloatVector.fromArray(FLOATS, row, j + LANES)).intoArray(panel, p * WIDTH + LANES);
    }
  }

  private static void packRows(float[][] b, int j, int width, int k, float[] panel) {
    for (int at = 0; at < width; at += 4) {
      float[] b0 = b[j + at];
      float[] b1 = b[j + Math.min(at + 1, width - 1)];
      float[] b2 = b[j + Math.min(at + 2, width - 1)];
      float[] b3 = b[j + Math.min(at + 3, width - 1)];
      for (int p = 0; p < k; p++) {
        panel[p * WIDTH + at] = b0[p];
        panel[p * WIDTH + at + 1] = b1[p];
        panel[p * WIDTH + at + 2] = b2[p];
        panel[p * WIDTH + at + 3] = b3[p];
      }
    }
  }

  /** Overwrites the panel's columns of the result, from j on. */
  private void multiplyPanel(
      float[][] a, float[] panel, float[][] out, int m, int j, int n, int k) {
    for (int i = 0; i < m; i += HEIGHT) {
      int last = Math.min(HEIGHT, m - i) - 1;
      boolean whole = j + WIDTH <= n;
      tile(a, i, last, panel, k, whole ? out : spare, whole ? i : 0, whole ? j : 0);
      for (int r = 0; !whole && r <= last; r++) {
        System.arraycopy(spare[r], 0, out[i + r], j, n - j);
      }
    }
  }

  /** Rows i to i + last of a, times the panel, into {@code out} from {@code [row][j]} on. */
  private void tile(
      float[][] a, int i, int last, float[] panel, int k, float[][] out, int row, int j) {
    float[] a0 = a[i];
    float[] a1 = a[i + Math.min(1, last)];
    float[] a2 = a[i + Math.min(2, last)];
    float[] a3 = a[i + Math.min(3, last)];
    float[] a4 = a[i + last];
    float[] out0 = out[row];
    float[] out1 = out[row + Math.min(1, last)];
    float[] out2 = out[row + Math.min(2, last)];
    float[] out3 = out[row + Math.min(3, last)];
    float[] out4 = out[row + last];
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s01 = zero;
    FloatVector s10 = zero, s11 = zero;
    FloatVector s20 = zero, s21 = zero;
    FloatVector s30 = zero, s31 = zero;
    FloatVector s40 = zero, s41 = zero;
    for (int p = 0; p < k; p++) {
      FloatVector b0 = FloatVector.fromArray(FLOATS, panel, p * stride);
      FloatVector b1 = FloatVector.fromArray(FLOATS, panel, p * stride + LANES);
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
    zero.add(s00).intoArray(out0, j);
    zero.add(s01).intoArray(out0, j + LANES);
    zero.add(s10).intoArray(out1, j);
    zero.add(s11).intoArray(out1, j + LANES);
    zero.add(s20).intoArray(out2, j);
    zero.add(s21).intoArray(out2, j + LANES);
    zero.add(s30).intoArray(out3, j);
    zero.add(s31).intoArray(out3, j + LANES);
    zero.add(s40).intoArray(out4, j);
    zero.add(s41).intoArray(out4, j + LANES);
  }
}
