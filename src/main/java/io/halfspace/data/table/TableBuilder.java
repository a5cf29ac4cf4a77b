package io.halfspace.data.table;

import io.halfspace.data.Column;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.TableStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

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
  public void addColumn(String name, Optional<Column.Kind> declared) {
    columns.add(new ColumnBuilder(name, declared, source, rows, columns.size()));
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
    row[column] = columns.get(column).add(text, from, to);
  }

  /** Sets a cell of a column that is given no text at all; NaN is a gap. */
  void set(int column, double number) {
    row[column] = number;
  }

  /**
   * The table. A column of cells such as 1,234 takes the decimal mark of the other columns.
   *
   * @param skipped how many of the first columns to leave out after all
   */
  public Rows build(int skipped) {
    List<ColumnBuilder> kept = columns.subList(skipped, columns.size());
    Schema schema = Schema.of(kept.stream().map(ColumnBuilder::column).toList());
    List<DecimalMark> marks =
        kept.stream().flatMap(column -> column.ownMark().stream()).distinct().toList();
    Optional<DecimalMark> mark = marks.size() == 1 ? Optional.of(marks.get(0)) : Optional.empty();
    String[][] texts = kept.stream().map(column -> column.finish(mark)).toArray(String[][]::new);
    if (skipped > 0) {
      rows.replaceAll(whole -> Arrays.copyOfRange(whole, skipped, whole.length));
    }
    List<String> names = schema.columns().stream().map(Column::name).toList();
    return Rows.of(new TableStorage(rows.toArray(new double[0][]), texts, names), schema);
  }
}
