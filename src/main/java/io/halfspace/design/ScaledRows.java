package io.halfspace.design;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import java.util.Arrays;
import java.util.function.Consumer;

/** Reads the rows of a design matrix as their non-zeros, for steps on one row at a time. */
public final class ScaledRows {
  private final SparseStorage rows;
  private final Scaler scaler;
  private final Team team;

  /** Floats that need no scaling, as most text is, are used where they lie. */
  private final boolean borrows;

  /** The columns that the shift fills in, ascending. They come first in every row. */
  private final int[] shifted;

  /** NaN for those, so that one look-up serves all the other columns. */
  private final double[] plainScales;

  /** The rows that {@link #forEach} expects to be asked for next. */
  private ScaledRow[] ahead = new ScaledRow[0];

  /** A reader of these rows. */
  public ScaledRows(DesignMatrix x) {
    rows = SparseStorage.of(x.storage());
    scaler = x.scaler();
    team = x.team();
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

  /**
   * Gives {@code step} the rows {@code order[from]} up to {@code order[to]}, one after another.
   * Scaling is mostly waiting for memory, so a second thread meanwhile scales the rows that follow.
   */
  public void forEach(int[] order, int from, int to, Consumer<ScaledRow> step) {
    ScaledRow[] ready = ahead;
    boolean pays = !borrows && team.size() > 1;
    ahead = new ScaledRow[pays ? Math.min(to - from, order.length - to) : 0];
    team.run(
        pays ? 2 : 1,
        (task, _) -> {
          for (int k = 0; task == 0 && k < to - from; k++) {
            boolean isReady = k < ready.length && ready[k].number() == order[from + k];
            step.accept(isReady ? ready[k] : row(order[from + k]));
          }
          for (int k = 0; task == 1 && k < ahead.length; k++) {
            ahead[k] = row(order[to + k]);
          }
        });
  }

  /** Row i. */
  public ScaledRow row(int i) {
    int[] own = rows.indices(i);
    if (borrows) {
      return new ScaledRow(i, own, rows.floats(i), own.length);
    }
    int[] columns = Arrays.copyOf(shifted, shifted.length + own.length);
    float[] values = new float[columns.length];
    int count = 0;
    for (; count < shifted.length; count++) {
      values[count] = scaled(shifted[count], 0);
    }
    for (int k = 0; k < own.length; k++) {
      int j = own[k];
      double scale = plainScales[j];
      if (Double.isNaN(scale)) {
        values[Arrays.binarySearch(shifted, j)] = scaled(j, rows.value(i, k));
      } else {
        columns[count] = j;
        values[count++] = (float) (rows.value(i, k) * scale);
      }
    }
    return new ScaledRow(i, columns, values, count);
  }

  private float scaled(int j, double value) {
    return (float) ((value - scaler.shift()[j]) * scaler.scale()[j]);
  }
}
