package io.halfspace.storage;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Kernel;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of a table, a double for each cell: the number itself, or the place of the cell's text
 * among its column's texts. NaN is a gap.
 */
public final class TableStorage extends Storage {
  private final double[][] cells;

  /** For each column its distinct texts; null for a column of numbers. */
  private final String[][] texts;

  private final List<String> names;

  /** Borrows cells and texts that are known to fit the names. */
  public TableStorage(double[][] cells, String[][] texts, List<String> names) {
    super(cells.length, names.size());
    this.names = names;
    this.cells = cells;
    this.texts = texts;
  }

  /** The heading of a column. */
  public String name(int column) {
    return names.get(column);
  }

  /** The row's own cells, which must not be changed. */
  public double[] cells(int row) {
    return cells[row];
  }

  /** The text of a cell; null for a gap, and in a column of numbers. */
  public String text(int row, int column) {
    double cell = cells[row][column];
    return texts[column] == null || Double.isNaN(cell) ? null : texts[column][(int) cell];
  }

  /** The same rows as plain numbers known by position; refuses text and gaps. */
  public Storage numbers() {
    checkOnlyNumbers(0, width());
    Storage numbers = new DoubleStorage(cells);
    numbers.checkFinite();
    return numbers;
  }

  /** One row by column name: a Double, a String, or null for a gap. */
  public Map<String, Object> record(int index) {
    checkIndex(index);
    Map<String, Object> record = new LinkedHashMap<>();
    for (int j = 0; j < width(); j++) {
      boolean number = texts[j] == null && !Double.isNaN(cells[index][j]);
      record.put(name(j), number ? (Object) cells[index][j] : text(index, j));
    }
    return Collections.unmodifiableMap(record);
  }

  @Override
  public void read(int row, int from, int count, double[] out, Kernel kernel) {
    checkOnlyNumbers(from, from + count);
    System.arraycopy(cells[row], from, out, 0, count);
  }

  private void checkOnlyNumbers(int from, int to) {
    for (int j = from; j < to; j++) {
      if (texts[j] != null) {
        throw Require.failure(
            "The column %s holds text, but only numbers will do here; leave it out, or use Rows.record to see a row",
            Text.quote(name(j)));
      }
    }
  }

  @Override
  protected Storage select(int[] indices) {
    return new TableStorage(pick(cells, indices), texts, names);
  }
}
