package io.halfspace;

import io.halfspace.design.Scaler;
import io.halfspace.features.Scaling;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.state.State;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.Arrays;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A {@link Scaling} that follows a stream, at a cost in proportion to each batch's non-zeros. */
final class RunningScaling {
  private final Scaling scaling;
  private final boolean shifts;
  private final boolean tames;

  /** By slot; null for a feature that is left as it is, or has not occurred. */
  private RunningColumn[] columns = new RunningColumn[0];

  /** The slots that have a shift, and so are not zero in any scaled row. */
  private final SortedSet<Integer> shifted = new TreeSet<>();

  private long rows;

  /**
   * @param shifts whether the automatic scaling may shift
   * @param tames whether wild values are brought in
   */
  RunningScaling(Scaling scaling, boolean shifts, boolean tames) {
    this.scaling = scaling;
    this.shifts = shifts;
    this.tames = tames;
  }

  SortedSet<Integer> shifted() {
    return shifted;
  }

  /** The rows so far. */
  long rows() {
    return rows;
  }

  private RunningColumn find(int slot) {
    return slot < columns.length ? columns[slot] : null;
  }

  private void set(int slot, RunningColumn column) {
    if (slot >= columns.length) {
      columns = Arrays.copyOf(columns, slot + 1 + slot / 2);
    }
    boolean wasShifted = columns[slot] != null && columns[slot].shift() != 0;
    columns[slot] = column;
    if (column != null && column.shift() != 0) {
      if (!wasShifted) {
        shifted.add(slot);
      }
    } else if (wasShifted) {
      shifted.remove(slot);
    }
  }

  /** The scaling in force for the features of these slots. */
  Scaler scaler(int[] slots) {
    Scaler scaler = Scaler.identity(slots.length);
    for (int j = 0; j < slots.length; j++) {
      if (find(slots[j]) != null) {
        scaler.shift()[j] = columns[slots[j]].shift();
        scaler.scale()[j] = columns[slots[j]].scale();
      }
    }
    return scaler;
  }

  /** Whether it would scale a feature, which its transform may have {@code scaled} already. */
  boolean applies(boolean scaled) {
    return !scaled
        || scaling.kind() != Scaling.Kind.AUTOMATIC && scaling.kind() != Scaling.Kind.SPARSE;
  }

  /** What undoes a batch that touches only these slots. */
  Runnable backUp(int[] slots) {
    long rowsBefore = rows;
    RunningColumn[] before = new RunningColumn[slots.length];
    Arrays.setAll(before, j -> find(slots[j]));
    return () -> {
      rows = rowsBefore;
      for (int j = 0; j < slots.length; j++) {
        set(slots[j], before[j]);
      }
    };
  }

  /**
   * Counts in a batch whose columns are these slots, and returns it with wild values brought in.
   */
  Storage include(Storage batch, int[] slots, IntPredicate isScaled) {
    rows += batch.size();
    RunningColumn[] own = new RunningColumn[slots.length];
    boolean any = false;
    for (int j = 0; j < slots.length; j++) {
      if (applies(isScaled.test(slots[j]))) {
        own[j] = find(slots[j]) == null ? RunningColumn.EMPTY : columns[slots[j]];
        any = true;
      }
    }
    if (!any) {
      return batch;
    }
    batch.forEachNonZero(
        Shuffle.range(0, batch.size()),
        (i, j, value) -> own[j] = own[j] == null ? null : own[j].plus(value, tames));
    for (int j = 0; j < slots.length; j++) {
      if (own[j] != null) {
        own[j] = own[j].scaled(scaling, rows, shifts, tames);
        if (Vectors.firstNonFinite(own[j].figures()) >= 0 || own[j].scale() == 0) {
          throw Require.failure(
              "The values of feature %d are too large to square; divide it by a constant",
              slots[j]);
        }
        set(slots[j], own[j]);
      }
    }
    return tames ? tamed(batch, own) : batch;
  }

  private Storage tamed(Storage batch, RunningColumn[] own) {
    // Where a zero is wild, every row gets a value in its place, ahead of the row's own.
    int[] places = new int[own.length];
    int[] indices = new int[own.length];
    double[] zeros = new double[own.length];
    int filled = 0;
    for (int j = 0; j < own.length; j++) {
      double zero = own[j] == null || own[j].count() == rows ? 0 : own[j].zero(rows);
      places[j] = zero == 0 ? -1 : filled;
      if (zero != 0) {
        indices[filled] = j;
        zeros[filled++] = zero;
      }
    }
    int[][] allIndices = new int[batch.size()][];
    double[][] allValues = new double[batch.size()][];
    double[] values = new double[own.length];
    for (int i = 0; i < batch.size(); i++) {
      int[] count = {filled};
      System.arraycopy(zeros, 0, values, 0, filled);
      batch.forEachNonZero(
          new int[] {i},
          (row, j, value) -> {
            int at = places[j] < 0 ? count[0]++ : places[j];
            indices[at] = j;
            values[at] = own[j] == null ? value : own[j].tamed(value);
          });
      allIndices[i] = Arrays.copyOf(indices, count[0]);
      allValues[i] = Arrays.copyOf(values, count[0]);
    }
    return new SparseStorage(allIndices, allValues, own.length);
  }

  State state() {
    int[] slots = IntStream.range(0, columns.length).filter(j -> columns[j] != null).toArray();
    double[][] figures = new double[slots.length][];
    Arrays.setAll(figures, k -> columns[slots[k]].figures());
    return new State().put("rows", rows).put("slots", slots).put("columns", figures);
  }

  /** Goes on from the {@link #state} of so many features. */
  void restore(State saved, int width) {
    rows = saved.longInteger("rows");
    Require.nonNegative("rows", rows);
    int[] slots = saved.slots("slots", 0, width);
    double[][] figures = saved.finiteMatrix("columns", slots.length, RunningColumn.FIGURES);
    for (int k = 0; k < slots.length; k++) {
      RunningColumn column = RunningColumn.of(figures[k]);
      Require.that(
          column.scale() > 0 && column.count() >= 0 && column.count() <= rows,
          "feature %d has no scaling",
          slots[k]);
      set(slots[k], column);
    }
  }
}
