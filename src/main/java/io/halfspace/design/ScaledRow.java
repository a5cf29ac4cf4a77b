package io.halfspace.design;

import io.halfspace.matrix.kernel.PackedWeights;
import io.halfspace.storage.SparseStorage;
import java.util.Arrays;

/** The non-zeros of one row of a design matrix after another, scaled. */
public final class ScaledRow {
  private final SparseStorage rows;
  private final Scaler scaler;

  /** Floats that need no scaling, as most text is, are used where they lie. */
  private final boolean borrows;

  /** The columns that the shift fills in, ascending. They come first in every row. */
  private final int[] shifted;

  /** NaN for those, so that one look-up serves all the other columns. */
  private final double[] plainScales;

  private double[] stored = new double[0];
  private int[] columns = new int[0];
  private float[] values = new float[0];
  private int count;

  /** A reader of these rows. */
  public ScaledRow(DesignMatrix x) {
    rows = SparseStorage.of(x.storage());
    scaler = x.scaler();
    shifted = new Offsets(new double[x.width()], scaler).columns();
    boolean ones = shifted.length == 0;
    for (double scale : scaler.scale()) {
      ones &= scale == 1;
    }
    borrows = ones && rows.holdsFloats();
    plainScales = shifted.length == 0 ? scaler.scale() : scaler.scale().clone();
    for (int j : shifted) {
      plainScales[j] = Double.NaN;
    }
  }

  /** Becomes row i. */
  public void load(int i) {
    int[] own = rows.indices(i);
    if (borrows) {
      columns = own;
      values = rows.floats(i);
      count = own.length;
      return;
    }
    if (stored.length < own.length + shifted.length) {
      stored = new double[2 * own.length + shifted.length];
      columns = Arrays.copyOf(shifted, stored.length);
      values = new float[stored.length];
    }
    rows.copyValues(i, stored, 0);
    for (count = 0; count < shifted.length; count++) {
      values[count] = scaled(shifted[count], 0);
    }
    addScaled(own);
  }

  /** Overwrites {@code scores} with W·x. */
  public void multiply(PackedWeights weights, double[] scores) {
    weights.multiply(columns, values, count, scores);
  }

  /** Adds {@code steps[c]}·x to the weights of each class c. */
  public void addTo(PackedWeights weights, double[] steps) {
    weights.add(steps, columns, values, count);
  }

  /** Σx². */
  public double squaredLength() {
    float even = 0;
    float odd = count % 2 == 0 ? 0 : values[count - 1] * values[count - 1];
    for (int k = 0; k + 1 < count; k += 2) {
      even += values[k] * values[k];
      odd += values[k + 1] * values[k + 1];
    }
    return even + odd;
  }

  private void addScaled(int[] own) {
    for (int k = 0; k < own.length; k++) {
      int j = own[k];
      double scale = plainScales[j];
      if (Double.isNaN(scale)) {
        values[Arrays.binarySearch(shifted, j)] = scaled(j, stored[k]);
      } else {
        columns[count] = j;
        values[count++] = (float) (stored[k] * scale);
      }
    }
  }

  private float scaled(int j, double value) {
    return (float) ((value - scaler.shift()[j]) * scaler.scale()[j]);
  }

  /** The number of values in the row. */
  public int count() {
    return count;
  }

  /** The column of value number k. */
  public int column(int k) {
    return columns[k];
  }

  /** Value number k. */
  public double value(int k) {
    return values[k];
  }
}
