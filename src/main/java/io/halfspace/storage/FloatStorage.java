package io.halfspace.storage;

import io.halfspace.matrix.kernel.Conversions;
import java.util.Arrays;

/** Rows of floats. */
public final class FloatStorage extends Storage {
  private final float[][] rows;

  /** Borrows rows that are known to be finite and equally long, of which there is at least one. */
  public FloatStorage(float[][] rows) {
    super(rows.length, rows[0].length);
    this.rows = rows;
  }

  /** Borrows a caller's rows after checking them. */
  public static Storage checked(float[][] rows) {
    checkRectangular(rows, row -> row.length);
    Storage storage = new FloatStorage(rows.clone());
    storage.checkFinite();
    return storage;
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    Conversions.convert(rows[row], from, out, count);
  }

  /** The row itself, which must not be changed. */
  public float[] floats(int row) {
    return rows[row];
  }

  @Override
  public int touch(int[] chosen, int first, int count) {
    float[] r0 = rows[chosen[first]];
    float[] r1 = rows[chosen[first + 1]];
    float[] r2 = rows[chosen[first + 2]];
    float[] r3 = rows[chosen[first + 3]];
    float[] r4 = rows[chosen[first + 4]];
    float[] r5 = rows[chosen[first + 5]];
    float[] r6 = rows[chosen[first + 6]];
    float[] r7 = rows[chosen[first + 7]];
    float sum = 0;
    for (int j = 0; j < count; j += 16) {
      sum += r0[j] + r1[j] + r2[j] + r3[j] + r4[j] + r5[j] + r6[j] + r7[j];
    }
    return (int) sum;
  }

  @Override
  protected boolean mayHoldNonFinite(int from, int to) {
    float[] sums = new float[width()];
    for (int i = from; i < to; i++) {
      float[] row = rows[i];
      for (int j = 0; j < sums.length; j++) {
        sums[j] += 0 * row[j]; // 0·x is 0 for finite x and NaN otherwise
      }
    }
    return !Arrays.equals(sums, new float[sums.length]);
  }

  @Override
  protected Storage select(int[] indices) {
    return new FloatStorage(pick(rows, indices));
  }
}
