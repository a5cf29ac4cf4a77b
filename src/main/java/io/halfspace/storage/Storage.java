package io.halfspace.storage;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** How rows are held. Kinds of storage differ only in how a stretch of a row is read from them. */
public abstract class Storage {
  /** How many rows {@link #touch} fetches at once. */
  public static final int ROWS_TOUCHED = 8;

  private final int size;
  private final int width;

  /** Storage of {@code size} rows of {@code width} values. */
  protected Storage(int size, int width) {
    this.size = size;
    this.width = Require.atLeast("The number of columns", width, 1);
  }

  /** Overwrites the first {@code count} of {@code out} with the row's values from {@code from}. */
  public abstract void read(int row, int from, int count, double[] out);

  /**
   * Overwrites {@code out} with the row, if that is quicker than by way of doubles; says if it did.
   */
  public boolean readFloats(int row, float[] out, Kernel kernel) {
    return false;
  }

  /**
   * Brings a stretch of {@link #ROWS_TOUCHED} rows, from {@code rows[first]} on, into the cache by
   * loading one value of each cache line. Shuffled rows defeat the hardware's prefetcher unless
   * several are fetched side by side. The caller keeps the result, so that the loads stay.
   */
  public int touch(int[] rows, int first, int count) {
    return 0;
  }

  /** A view of rows whose numbers are known to be in range. */
  protected abstract Storage select(int[] indices);

  /** The number of rows. */
  public final int size() {
    return size;
  }

  /** The number of values in a row. */
  public final int width() {
    return width;
  }

  /** A copy of one row. */
  public final double[] row(int index) {
    checkIndex(index);
    double[] values = new double[width()];
    read(index, 0, values.length, values);
    return values;
  }

  /** A view of the given rows, in the given order. */
  public final Storage subset(int[] indices) {
    Require.that(indices.length > 0, "A subset needs at least one row, but has 0 rows");
    for (int index : indices) {
      checkIndex(index);
    }
    return select(indices);
  }

  /** The same rows as plain numbers known by position, which most are already. */
  public Storage numbers() {
    return this;
  }

  /** Whether the rows name their columns by index, and so state no width of their own. */
  public boolean isOpenEnded() {
    return false;
  }

  /** Open-ended rows at another width, where new columns are zero; any others as they are. */
  public Storage withWidth(int newWidth) {
    return this;
  }

  /** These n rows, then each again as row n + i, with its value j taken from {@code source[j]}. */
  public Storage withRearrangedCopies(int[] source) {
    return new RearrangedStorage(this, source, Shuffle.range(0, 2 * size));
  }

  /** Refuses a row that is not there. */
  protected final void checkIndex(int index) {
    if (index < 0 || index >= size) {
      throw Require.failure(
          "There is no row %d: the %d rows are numbered 0 to %d", index, size, size - 1);
    }
  }

  /** Receives one value. */
  @FunctionalInterface
  public interface EntryVisitor {
    /** Takes the value at a row and column. */
    void visit(int row, int column, double value);
  }

  /** Visits the non-zero values of the given rows. */
  public void forEachNonZero(int[] rows, EntryVisitor visitor) {
    double[] values = new double[width()];
    for (int row : rows) {
      Team.stopIfInterrupted();
      read(row, 0, values.length, values);
      for (int j = 0; j < values.length; j++) {
        if (values[j] != 0) {
          visitor.visit(row, j, values[j]);
        }
      }
    }
  }

  /** The error for a NaN or infinite value. */
  public static IllegalArgumentException notFinite(int row, int column, double value) {
    return Require.failure(
        "Row %d, column %d is %s; replace it with a finite number or leave the row out",
        row, column, value);
  }

  /** Refuses the first NaN or infinite value, by row and column. */
  public void checkFinite() {
    Team team = Team.ofAllCores();
    boolean[] faulty = new boolean[1];
    team.forRanges(
        size,
        Math.max(1, (1 << 20) / width()),
        (from, to, _) -> {
          if (mayHoldNonFinite(from, to)) {
            faulty[0] = true;
          }
        });
    for (int i = 0; faulty[0] && i < size; i++) {
      double[] values = row(i);
      int column = Vectors.firstNonFinite(values);
      if (column >= 0) {
        throw notFinite(i, column, values[column]);
      }
    }
  }

  /** A quick screen of some rows, which may err on the side of true. */
  protected boolean mayHoldNonFinite(int from, int to) {
    return true;
  }

  /** Refuses an array that has no rows, or rows of different lengths. */
  static <R> void checkRectangular(R[] rows, ToIntFunction<R> length) {
    Require.that(rows.length > 0, "The data has 0 rows; give at least one");
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] == null) {
        throw Require.failure("Row %d is null; give every row its values", i);
      } else if (length.applyAsInt(rows[i]) != length.applyAsInt(rows[0])) {
        throw Require.failure(
            "Row %d has %d columns, but row 0 has %d; all rows must be equally long",
            i, length.applyAsInt(rows[i]), length.applyAsInt(rows[0]));
      }
    }
  }

  /** The chosen rows themselves, not copies of them. */
  protected static <R> R[] pick(R[] rows, int[] indices) {
    R[] picked = Arrays.copyOf(rows, indices.length);
    for (int i = 0; i < indices.length; i++) {
      picked[i] = rows[indices[i]];
    }
    return picked;
  }
}
