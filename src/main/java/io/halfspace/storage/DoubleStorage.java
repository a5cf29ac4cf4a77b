package io.halfspace.storage;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Vectors;

/** Rows of doubles. */
public final class DoubleStorage extends Storage {
  private final double[][] rows;

  /** Borrows rows that are known to be finite and equally long, of which there is at least one. */
  public DoubleStorage(double[][] rows) {
    super(rows.length, rows[0].length);
    this.rows = rows;
  }

  /** Borrows a caller's rows after checking them. */
  public static Storage checked(double[][] rows) {
    checkRectangular(rows, row -> row.length);
    Storage storage = new DoubleStorage(rows.clone());
    storage.checkFinite();
    return storage;
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    System.arraycopy(rows[row], from, out, 0, count);
  }

  @Override
  public boolean readFloats(int row, float[] out, Kernel kernel) {
    Conversions.convert(rows[row], 0, out, width());
    return true;
  }

  @Override
  public int touch(int[] chosen, int first, int count) {
    double[] r0 = rows[chosen[first]];
    double[] r1 = rows[chosen[first + 1]];
    double[] r2 = rows[chosen[first + 2]];
    double[] r3 = rows[chosen[first + 3]];
    double[] r4 = rows[chosen[first + 4]];
    double[] r5 = rows[chosen[first + 5]];
    double[] r6 = rows[chosen[first + 6]];
    double[] r7 = rows[chosen[first + 7]];
    double sum = 0;
    for (int j = 0; j < count; j += 8) {
      sum += r0[j] + r1[j] + r2[j] + r3[j] + r4[j] + r5[j] + r6[j] + r7[j];
    }
    return (int) sum;
  }

  @Override
  protected boolean mayHoldNonFinite(int from, int to) {
    double[] sums = new double[width()];
    for (int i = from; i < to; i++) {
      Vectors.addScaled(0, rows[i], sums); // 0·x is 0 for finite x and NaN otherwise
    }
    return Vectors.sum(sums) != 0;
  }

  @Override
  protected Storage select(int[] indices) {
    return new DoubleStorage(pick(rows, indices));
  }
}
