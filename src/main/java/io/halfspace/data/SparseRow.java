package io.halfspace.data;

import io.halfspace.internal.Require;
import io.halfspace.storage.SparseStorage;

/** A row given by its non-zero values. An index is the column's identity, counted from 0. */
public final class SparseRow implements Row {
  private final int[] indices;
  private final double[] values;

  private SparseRow(int[] indices, double[] values) {
    this.indices = indices;
    this.values = values;
  }

  /** Copies the pairs, which may come in any order; no index may repeat. */
  public static SparseRow of(int[] indices, double[] values) {
    Require.that(
        indices.length == values.length,
        "A sparse row has %d indices but %d values; give one value per index",
        indices.length,
        values.length);
    SparseRow row = new SparseRow(indices.clone(), values.clone());
    SparseStorage.sortAndCheck(row.indices, row.values);
    return row;
  }

  /** The columns that have a value, ascending. */
  public int[] indices() {
    return indices.clone();
  }

  /** The values, in the order of {@link #indices}. */
  public double[] values() {
    return values.clone();
  }

  @Override
  public Rows asRows() {
    return Rows.of(SparseStorage.of(new int[][] {indices}, new double[][] {values}));
  }
}
