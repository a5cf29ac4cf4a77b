package io.halfspace.data;

import io.halfspace.data.storage.ByteStorage;
import io.halfspace.data.storage.DoubleStorage;
import io.halfspace.data.storage.FloatStorage;
import io.halfspace.data.storage.SparseStorage;
import io.halfspace.data.storage.Storage;
import io.halfspace.data.table.Records;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rows without labels, however they are stored. Rows made from arrays borrow them: the library
 * never changes the arrays, and the caller must not while they are in use.
 */
public sealed interface Rows permits Storage {
  /** Borrows rows of equal length whose values are all finite. */
  static Rows of(double[][] rows) {
    return DoubleStorage.checked(rows);
  }

  /** Borrows rows of equal length whose values are all finite. */
  static Rows of(float[][] rows) {
    return FloatStorage.checked(rows);
  }

  /** Borrows images held as unsigned bytes, in the order that {@link ImageShape} describes. */
  static Rows ofImages(byte[][] images, ImageShape shape) {
    return ByteStorage.checked(images, Schema.of(shape));
  }

  /** Sparse rows, as wide as the largest index needs. */
  static Rows ofSparse(List<SparseRow> rows) {
    int[][] indices = new int[rows.size()][];
    double[][] values = new double[rows.size()][];
    int next = 0;
    for (SparseRow row : rows) {
      indices[next] = row.indices();
      values[next++] = row.values();
    }
    return SparseStorage.of(indices, values);
  }

  /**
   * A table from one map for each row, all with the same keys; null is a gap. Each column holds
   * numbers, categories or free text, as in a CSV file. The columns are sorted by name, unless the
   * maps are {@link java.util.LinkedHashMap}s.
   *
   * @param declared the kinds of columns that should not be judged by their values
   */
  static Rows ofRecords(List<? extends Map<String, ?>> records, Column... declared) {
    return Records.table(records, Optional.empty(), declared);
  }

  /** The number of rows. */
  int size();

  /** What the values of a row are. */
  Schema schema();

  /** A copy of one row's numbers. A table must have no text columns, and its gaps are NaN. */
  double[] row(int index);

  /** One row of a table by column name: a Double, a String, or null for a gap. */
  Map<String, Object> record(int index);

  /** A view of the given rows, in the given order; a row may be named twice. */
  Rows subset(int[] indices);

  /** The same numbers, understood as images of this shape. */
  Rows asImages(ImageShape shape);
}
