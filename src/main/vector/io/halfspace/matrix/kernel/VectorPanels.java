package io.halfspace.matrix.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A·B for many rows of A. A panel of B's columns is packed into one array, and each pair of rows
 * then runs down it with two by five vectors of sums in registers.
 */
final class VectorPanels {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();
  private static final int WIDTH = 5 * LANES;

  private float[] panel = new float[0];

  /** Where the sums of a last, narrower panel go, of which only the first are wanted. */
  private final float[][] spare = new float[2][WIDTH];

  /** See {@link Kernel#multiply} and {@link Kernel#multiplyTransposed}. */
  void multiply(float[][] a, float[][] b, boolean transposed, float[][] out, int m, int n, int k) {
    if (panel.length < k * WIDTH) {
      panel = new float[k * WIDTH];
    }
    for (int j = 0; j < n; j += WIDTH) {
      int width = Math.min(WIDTH, n - j);
      if (transposed) {
        packRows(b, j, width, k);
      } else {
        packColumns(b, j, width, k);
      }
      for (int i = 0; i < m; i += 2) {
        int next = Math.min(i + 1, m - 1);
        if (width == WIDTH) {
          tile(a[i], a[next], panel, out[i], out[next], j, k);
        } else {
          tile(a[i], a[next], panel, spare[0], spare[1], 0, k);
          System.arraycopy(spare[0], 0, out[i], j, width);
          System.arraycopy(spare[1], 0, out[next], j, width);
        }
      }
    }
  }

  private void packColumns(float[][] b, int j, int width, int k) {
    for (int p = 0; p < k; p++) {
      System.arraycopy(b[p], j, panel, p * WIDTH, width);
    }
  }

  private void packRows(float[][] b, int j, int width, int k) {
    float[] packed = panel;
    for (int at = 0; at < width; at += 4) {
      float[] b0 = b[j + at];
      float[] b1 = b[j + Math.min(at + 1, width - 1)];
      float[] b2 = b[j + Math.min(at + 2, width - 1)];
      float[] b3 = b[j + Math.min(at + 3, width - 1)];
      for (int p = 0; p < k; p++) {
        packed[p * WIDTH + at] = b0[p];
        packed[p * WIDTH + at + 1] = b1[p];
        packed[p * WIDTH + at + 2] = b2[p];
        packed[p * WIDTH + at + 3] = b3[p];
      }
    }
  }

  private static void tile(
      float[] a0, float[] a1, float[] panel, float[] out0, float[] out1, int j, int k) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s10 = zero;
    FloatVector s01 = zero, s11 = zero;
    FloatVector s02 = zero, s12 = zero;
    FloatVector s03 = zero, s13 = zero;
    FloatVector s04 = zero, s14 = zero;
    for (int p = 0; p < k; p++) {
      FloatVector x0 = FloatVector.broadcast(FLOATS, a0[p]);
      FloatVector x1 = FloatVector.broadcast(FLOATS, a1[p]);
      FloatVector b = FloatVector.fromArray(FLOATS, panel, p * WIDTH);
      s00 = b.fma(x0, s00);
      s10 = b.fma(x1, s10);
      b = FloatVector.fromArray(FLOATS, panel, p * WIDTH + LANES);
      s01 = b.fma(x0, s01);
      s11 = b.fma(x1, s11);
      b = FloatVector.fromArray(FLOATS, panel, p * WIDTH + 2 * LANES);
      s02 = b.fma(x0, s02);
      s12 = b.fma(x1, s12);
      b = FloatVector.fromArray(FLOATS, panel, p * WIDTH + 3 * LANES);
      s03 = b.fma(x0, s03);
      s13 = b.fma(x1, s13);
      b = FloatVector.fromArray(FLOATS, panel, p * WIDTH + 4 * LANES);
      s04 = b.fma(x0, s04);
      s14 = b.fma(x1, s14);
    }
    zero.add(s00).intoArray(out0, j);
    zero.add(s01).intoArray(out0, j + LANES);
    zero.add(s02).intoArray(out0, j + 2 * LANES);
    zero.add(s03).intoArray(out0, j + 3 * LANES);
    zero.add(s04).intoArray(out0, j + 4 * LANES);
    zero.add(s10).intoArray(out1, j);
    zero.add(s11).intoArray(out1, j + LANES);
    zero.add(s12).intoArray(out1, j + 2 * LANES);
    zero.add(s13).intoArray(out1, j + 3 * LANES);
    zero.add(s14).intoArray(out1, j + 4 * LANES);
  }
}
