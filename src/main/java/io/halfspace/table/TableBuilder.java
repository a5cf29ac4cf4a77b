package io.halfspace.table;

import io.halfspace.matrix.kernel.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes a table of cells that arrive row by row, and gives its columns their kinds. */
public final class TableBuilder {
  private static final int BYTES_PER_ROW = 32;
  private static final int CLAIM = 1 << 16;

  private final Source source;
  private final List<ColumnBuilder> columns = new ArrayList<>();
  private final List<double[]> rows = new ArrayList<>();
  private double[] row;
  private long unclaimed;

  /** A table with no columns yet. */
  public TableBuilder(Source source) {
    this.source = source;
  }

  /** Adds a column before the first row, of the declared kind or else of what its cells show. */
  public void addColumn(String name, Optional<Kind> declared) {
    columns.add(new ColumnBuilder(name, declared, source, rows, columns.size()));
  }

  /** Says that the last column is given as these numbers, and not as text. */
  void spellLastColumnAs(List<Object> numbers) {
    columns.getLast().spellAs(numbers);
  }

  /** Starts a row, each of whose cells must then be set. */
  public void addRow() {
    Team.stopIfInterrupted();
    unclaimed += BYTES_PER_ROW + (long) Double.BYTES * columns.size();
    if (unclaimed >= CLAIM) {
      source.claim(unclaimed);
      unclaimed = 0;
    }
    row = new double[columns.size()];
    rows.add(row);
  }

  /** Sets a cell to UTF-8 text that has been through {@link Spelling#clean}. */
  public void set(int column, byte[] text, int from, int to) {
    row[column] = columns.get(column).add(rows.size() - 1, text, from, to);
  }

  /** Sets a cell of a column that is given no text at all; NaN is a gap. */
  void set(int column, double number) {
    row[column] = number;
  }

  /** Drops the first column if it holds whole numbers or texts that all differ, as row names do. */
  public void dropRowNames() {
    if (columns.get(0).mayNameRows()) {
      columns.remove(0);
      rows.replaceAll(whole -> Arrays.copyOfRange(whole, 1, whole.length));
      columns.forEach(ColumnBuilder::moveLeft);
    }
  }

  /** The number of columns. */
  public int width() {
    return columns.size();
  }

  /**
   * The table. A column of cells such as 1,234 or 03/04/2024 is read as the other columns suggest.
   *
   * @param strict whether to refuse a faulty column. Rows without labels leave that to the model,
   *     which may know the column better
   */
  public TableStorage build(boolean strict) {

    columns.forEach(ColumnBuilder::judge);
    CellRules marked =
        agreed(columns, ColumnBuilder::mark).map(source.rules()::with).orElse(source.rules());
    CellRules rules = agreed(columns, ColumnBuilder::order).map(marked::with).orElse(marked);
    List<TableColumn> finished =
        columns.stream().map(column -> column.finish(rules, strict, columns.size() == 1)).toList();
    return new TableStorage(rows.toArray(new double[0][]), finished, source.rules(), null);
  }

  private static <T> Optional<T> agreed(
      List<ColumnBuilder> columns, Function<ColumnBuilder, Optional<T>> shown) {
    List<T> all =
        columns.stream().flatMap(column -> shown.apply(column).stream()).distinct().toList();
    return all.size() == 1 ? Optional.of(all.get(0)) : Optional.empty();
  }
}
