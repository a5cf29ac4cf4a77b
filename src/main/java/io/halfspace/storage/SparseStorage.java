package io.halfspace.storage;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/** Rows held as their non-zero values, each with ascending column indices. */
public final class SparseStorage extends Storage {
  /** The most columns that sparse data may have; a model holds a weight for each. */
  public static final int MAX_COLUMNS = 1 << 27;

  private final int[][] indices;
  private final double[][] values;

  /** Borrows finite rows within the width. Only rows that are always read whole may be unsorted. */
  public SparseStorage(int[][] indices, double[][] values, int width) {
    super(indices.length, width);
    this.indices = indices;
    this.values = values;
  }

  /** Borrows sorted, finite rows, and is as wide as the largest index needs. */
  public static SparseStorage of(int[][] indices, double[][] values) {
    Require.that(indices.length > 0, "The data has 0 rows; give at least one");
    int width = 1;
    for (int[] row : indices) {
      width = row.length == 0 ? width : Math.max(width, row[row.length - 1] + 1);
    }
    return new SparseStorage(indices, values, width);
  }

  /** Sorts one row's pairs by index, in place, and refuses bad indices and values. */
  public static void sortAndCheck(int[] indices, double[] values) {
    boolean ascending = true;
    for (int k = 0; k < indices.length; k++) {
      if (indices[k] < 0 || indices[k] >= MAX_COLUMNS) {
        throw Require.failure(
            "Index %d is outside 0 to %d; renumber the columns", indices[k], MAX_COLUMNS - 1);
      } else if (!Double.isFinite(values[k])) {
        throw Require.failure(
            "The value at index %d is %s; give a finite number", indices[k], values[k]);
      }
      ascending &= k == 0 || indices[k - 1] < indices[k];
    }
    if (!ascending) {
      sort(indices, values);
    }
  }

  private static void sort(int[] indices, double[] values) {
    long[] indexThenPlace = new long[indices.length];
    for (int k = 0; k < indices.length; k++) {
      indexThenPlace[k] = (long) indices[k] << 32 | k;
    }
    Arrays.sort(indexThenPlace);
    double[] unsorted = values.clone();
    for (int k = 0; k < indices.length; k++) {
      indices[k] = (int) (indexThenPlace[k] >> 32);
      values[k] = unsorted[(int) indexThenPlace[k]];
      if (k > 0 && indices[k] == indices[k - 1]) {
        throw Require.failure(
            "Index %d appears twice in one row; give each column once", indices[k]);
      }
    }
  }

  /** The row's own indices, which must not be changed. */
  public int[] indices(int row) {
    return indices[row];
  }

  /** The row's own values, which must not be changed. */
  public double[] values(int row) {
    return values[row];
  }

  /** The number of values held. */
  public long entries() {
    long count = 0;
    for (int[] row : indices) {
      count += row.length;
    }
    return count;
  }

  /** The same rows at another width: columns beyond it are dropped, and new ones are zero. */
  public SparseStorage withWidth(int width) {
    int[][] keptIndices = indices.clone();
    double[][] keptValues = values.clone();
    for (int i = 0; width < width() && i < indices.length; i++) {
      int kept = firstAtOrAfter(indices[i], width);
      if (kept < indices[i].length) {
        keptIndices[i] = Arrays.copyOf(indices[i], kept);
        keptValues[i] = Arrays.copyOf(values[i], kept);
      }
    }
    return new SparseStorage(keptIndices, keptValues, width);
  }

  @Override
  public void read(int row, int from, int count, double[] out, Kernel kernel) {
    Arrays.fill(out, 0, count, 0);
    int[] columns = indices[row];
    for (int k = from == 0 ? 0 : firstAtOrAfter(columns, from);
        k < columns.length && columns[k] < from + count;
        k++) {
      out[columns[k] - from] = values[row][k];
    }
  }

  @Override
  public void forEachNonZero(int[] rows, EntryVisitor visitor) {
    for (int row : rows) {
      for (int k = 0; k < indices[row].length; k++) {
        if (values[row][k] != 0) {
          visitor.visit(row, indices[row][k], values[row][k]);
        }
      }
    }
  }

  @Override
  protected boolean mayHoldNonFinite(int from, int to) {
    return false;
  }

  private static int firstAtOrAfter(int[] columns, int column) {
    int found = Arrays.binarySearch(columns, column);
    return found >= 0 ? found : -found - 1;
  }

  @Override
  protected Storage select(int[] rows) {
    return new SparseStorage(pick(indices, rows), pick(values, rows), width());
  }
}
