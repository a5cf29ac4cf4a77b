package io.halfspace.data;

import io.halfspace.data.storage.ByteStorage;
import io.halfspace.data.storage.DoubleStorage;
import io.halfspace.data.storage.FloatStorage;
import io.halfspace.data.storage.SparseStorage;
import io.halfspace.data.storage.Storage;
import java.util.List;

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

  /** The number of rows. */
  int size();

  /** What the values of a row are. */
  Schema schema();

  /** A copy of one row's numbers. */
  double[] row(int index);

  /** A view of the given rows, in the given order; a row may be named twice. */
  Rows subset(int[] indices);

  /** The same numbers, understood as images of this shape. */
  Rows asImages(ImageShape shape);
}
