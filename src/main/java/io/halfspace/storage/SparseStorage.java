package io.halfspace.storage;

import io.halfspace.internal.Require;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Rows held as their non-zero values, which may come in any order of columns. */
public final class SparseStorage extends Storage {
  /** The most columns that sparse data may have; a model holds a weight for each. */
  public static final int MAX_COLUMNS = 1 << 27;

  private final int[][] indices;

  // One of these holds the values, and the other is null.
  private final double[][] doubles;
  private final float[][] floats;

  private SparseStorage(int[][] indices, double[][] doubles, float[][] floats, int width) {
    super(indices.length, width);
    this.indices = indices;
    this.doubles = doubles;
    this.floats = floats;
  }

  /** Borrows finite rows within the width, none of which names a column twice. */
  public SparseStorage(int[][] indices, double[][] values, int width) {
    this(indices, values, null, width);
  }

  /** The same for values that are floats. */
  public SparseStorage(int[][] indices, float[][] values, int width) {
    this(indices, null, values, width);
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

  /** The rows themselves if they are held so, or else a copy of their non-zeros. */
  public static SparseStorage of(Storage rows) {
    if (rows instanceof SparseStorage sparse) {
      return sparse;
    }
    int[][] indices = new int[rows.size()][];
    double[][] values = new double[rows.size()][];
    for (int i = 0; i < indices.length; i++) {
      double[] row = rows.row(i);
      indices[i] = IntStream.range(0, row.length).filter(j -> row[j] != 0).toArray();
      values[i] = Arrays.stream(row).filter(value -> value != 0).toArray();
    }
    return new SparseStorage(indices, values, rows.width());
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

  /** The value that goes with index number k of a row. */
  public double value(int row, int k) {
    return floats != null ? floats[row][k] : doubles[row][k];
  }

  /** The row times a dense vector. */
  public double dot(int row, double[] dense) {
    int[] columns = indices[row];
    double sum = 0;
    for (int k = 0; k < columns.length; k++) {
      sum += value(row, k) * dense[columns[k]];
    }
    return sum;
  }

  /** Whether the values are held as floats. */
  public boolean holdsFloats() {
    return floats != null;
  }

  /** The row's own values, if they are held so; they must not be changed. */
  public float[] floats(int row) {
    return floats[row];
  }

  /** A copy of the row's values. */
  public double[] values(int row) {
    double[] values = new double[indices[row].length];
    copyValues(row, values, 0);
    return values;
  }

  /** Overwrites {@code out}, from {@code at} on, with the row's values. */
  public void copyValues(int row, double[] out, int at) {
    if (floats == null) {
      System.arraycopy(doubles[row], 0, out, at, indices[row].length);
      return;
    }
    float[] values = floats[row];
    for (int k = 0; k < values.length; k++) {
      out[at + k] = values[k];
    }
  }

  /** The number of values held. */
  public long entries() {
    long count = 0;
    for (int[] row : indices) {
      count += row.length;
    }
    return count;
  }

  @Override
  public boolean isOpenEnded() {
    return true;
  }

  /** Columns beyond the width are dropped. */
  @Override
  public SparseStorage withWidth(int width) {
    return width >= width()
        ? new SparseStorage(indices, doubles, floats, width)
        : renumbered(column -> column < width ? column : -1, width);
  }

  /** The same rows with a new number for each column; −1 drops it. */
  public SparseStorage renumbered(IntUnaryOperator number, int width) {
    int[][] newIndices = new int[size()][];
    double[][] newDoubles = doubles == null ? null : doubles.clone();
    float[][] newFloats = floats == null ? null : floats.clone();
    for (int i = 0; i < newIndices.length; i++) {
      int[] columns = new int[indices[i].length];
      int dropped = 0;
      for (int k = 0; k < columns.length; k++) {
        columns[k] = number.applyAsInt(indices[i][k]);
        dropped += columns[k] < 0 ? 1 : 0;
      }
      newIndices[i] = dropped == 0 ? columns : new int[columns.length - dropped];
      if (dropped > 0 && floats == null) {
        newDoubles[i] = new double[newIndices[i].length];
      } else if (dropped > 0) {
        newFloats[i] = new float[newIndices[i].length];
      }
      for (int k = 0, at = 0; dropped > 0 && k < columns.length; k++) {
        if (columns[k] >= 0 && floats == null) {
          newDoubles[i][at] = doubles[i][k];
          newIndices[i][at++] = columns[k];
        } else if (columns[k] >= 0) {
          newFloats[i][at] = floats[i][k];
          newIndices[i][at++] = columns[k];
        }
      }
    }
    return new SparseStorage(newIndices, newDoubles, newFloats, width);
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    Arrays.fill(out, 0, count, 0);
    int[] columns = indices[row];
    for (int k = 0; k < columns.length; k++) {
      if (columns[k] >= from && columns[k] < from + count) {
        out[columns[k] - from] = value(row, k);
      }
    }
  }

  @Override
  public void forEachNonZero(int[] rows, EntryVisitor visitor) {
    for (int row : rows) {
      for (int k = 0; k < indices[row].length; k++) {
        if (value(row, k) != 0) {
          visitor.visit(row, indices[row][k], value(row, k));
        }
      }
    }
  }

  @Override
  public void checkFinite() {
    // The values were checked when the rows were made.
  }

  @Override
  protected Storage select(int[] rows) {
    return new SparseStorage(
        pick(indices, rows),
        doubles == null ? null : pick(doubles, rows),
        floats == null ? null : pick(floats, rows),
        width());
  }
}
