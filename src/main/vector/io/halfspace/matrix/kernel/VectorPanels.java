package io.halfspace.matrix.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * A·B for many rows of A. A panel of B's columns is packed into one array, and three rows at a time
 * then run down it with three by three vectors of sums in registers.
 */
final class VectorPanels {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();
  private static final int WIDTH = 3 * LANES;

  /** Hidden from C2, which would unroll a loop with a known stride until its sums spill. */
  private final int stride = WIDTH;

  private float[] panel = new float[0];

  /** Where the sums of a last, narrower panel go, of which only the first are wanted. */
  private final float[][] spare = new float[3][WIDTH];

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
      for (int i = 0; i < m; i += 3) {
        int i1 = Math.min(i + 1, m - 1);
        int i2 = Math.min(i + 2, m - 1);
        if (width == WIDTH) {
          tile(a[i], a[i1], a[i2], out[i], out[i1], out[i2], j, k);
        } else {
          tile(a[i], a[i1], a[i2], spare[0], spare[1], spare[2], 0, k);
          for (int r = 0; r < Math.min(3, m - i); r++) {
            System.arraycopy(spare[r], 0, out[i + r], j, width);
          }
        }
      }
    }
  }

  private void packColumns(float[][] b, int j, int width, int k) {
    float[] packed = panel;
    for (int p = 0; width < WIDTH && p < k; p++) {
      System.arraycopy(b[p], j, packed, p * WIDTH, width);
    }
    // A call of arraycopy costs more than so short a copy.
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int p = 0; width == WIDTH && p < k; p++) {
      float[] row = b[p];
      zero.add(FloatVector.fromArray(FLOATS, row, j)).intoArray(packed, p * WIDTH);
      zero.add(FloatVector.fromArray(FLOATS, row, j + LANES)).intoArray(packed, p * WIDTH + LANES);
      zero.add(FloatVector.fromArray(FLOATS, row, j + 2 * LANES))
          .intoArray(packed, p * WIDTH + 2 * LANES);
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

  private void tile(
      float[] a0, float[] a1, float[] a2, float[] out0, float[] out1, float[] out2, int j, int k) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s00 = zero, s01 = zero, s02 = zero;
    FloatVector s10 = zero, s11 = zero, s12 = zero;
    FloatVector s20 = zero, s21 = zero, s22 = zero;
    for (int p = 0; p < k; p++) {
      FloatVector b0 = FloatVector.fromArray(FLOATS, panel, p * stride);
      FloatVector b1 = FloatVector.fromArray(FLOATS, panel, p * stride + LANES);
      FloatVector b2 = FloatVector.fromArray(FLOATS, panel, p * stride + 2 * LANES);
      FloatVector x = FloatVector.broadcast(FLOATS, a0[p]);
      s00 = b0.fma(x, s00);
      s01 = b1.fma(x, s01);
      s02 = b2.fma(x, s02);
      x = FloatVector.broadcast(FLOATS, a1[p]);
      s10 = b0.fma(x, s10);
      s11 = b1.fma(x, s11);
      s12 = b2.fma(x, s12);
      x = FloatVector.broadcast(FLOATS, a2[p]);
      s20 = b0.fma(x, s20);
      s21 = b1.fma(x, s21);
      s22 = b2.fma(x, s22);
    }
    zero.add(s00).intoArray(out0, j);
    zero.add(s01).intoArray(out0, j + LANES);
    zero.add(s02).intoArray(out0, j + 2 * LANES);
    zero.add(s10).intoArray(out1, j);
    zero.add(s11).intoArray(out1, j + LANES);
    zero.add(s12).intoArray(out1, j + 2 * LANES);
    zero.add(s20).intoArray(out2, j);
    zero.add(s21).intoArray(out2, j + LANES);
    zero.add(s22).intoArray(out2, j + 2 * LANES);
  }
}
