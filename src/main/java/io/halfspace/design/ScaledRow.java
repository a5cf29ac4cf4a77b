package io.halfspace.design;

import io.halfspace.storage.SparseStorage;
import java.util.Arrays;

/** The non-zeros of one row of a design matrix after another, scaled. */
public final class ScaledRow {
  private final SparseStorage rows;
  private final Scaler scaler;

  /** Spares most text a cache miss for each non-zero. */
  private final boolean unscaled;

  /** The columns that the shift fills in, ascending. They come first in every row. */
  private final int[] shifted;

  private double[] stored = new double[0];
  int[] columns = new int[0];
  float[] values = new float[0];
  int count;

  /** A reader of these rows. */
  public ScaledRow(DesignMatrix x) {
    rows = SparseStorage.of(x.storage());
    scaler = x.scaler();
    shifted = new Offsets(new double[x.width()], scaler).columns();
    boolean ones = shifted.length == 0;
    for (double scale : scaler.scale()) {
      ones &= scale == 1;
    }
    unscaled = ones;
  }

  /** Becomes row i, and returns its squared length. */
  public double load(int i) {
    int[] own = rows.indices(i);
    if (stored.length < own.length + shifted.length) {
      stored = new double[2 * own.length + shifted.length];
      columns = Arrays.copyOf(shifted, stored.length);
      values = new float[stored.length];
    }
    rows.copyValues(i, stored, 0);
    for (count = 0; count < shifted.length; count++) {
      values[count] = scaled(shifted[count], 0);
    }
    for (int k = 0; k < own.length; k++) {
      int j = own[k];
      boolean filledIn = shifted.length > 0 && scaler.shift()[j] != 0 && scaler.scale()[j] != 0;
      int at = filledIn ? Arrays.binarySearch(shifted, j) : count++;
      columns[at] = j;
      values[at] = unscaled ? (float) stored[k] : scaled(j, stored[k]);
    }
    float even = 0;
    float odd = count % 2 == 0 ? 0 : values[count - 1] * values[count - 1];
    for (int k = 0; k + 1 < count; k += 2) {
      even += values[k] * values[k];
      odd += values[k + 1] * values[k + 1];
    }
    return even + odd;
  }

  private float scaled(int j, double value) {
    return (float) ((shifted.length > 0 ? value - scaler.shift()[j] : value) * scaler.scale()[j]);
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
