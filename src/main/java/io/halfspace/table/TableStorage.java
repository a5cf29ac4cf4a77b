package io.halfspace.table;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.storage.DoubleStorage;
import io.halfspace.storage.Storage;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of a table, a double for each cell: a number, the seconds of a date, or a code that is
 * equal for equal categories. NaN is a gap. The cells are also kept as they were written, because a
 * model may read them otherwise.
 */
public final class TableStorage extends Storage {
  private final double[][] cells;
  private final List<TableColumn> columns;

  /** What the caller said about the source of the cells. */
  private final CellRules declared;

  /** The source's row for each of these; null if they are the same. */
  private final int[] sourceRows;

  TableStorage(double[][] cells, List<TableColumn> columns, CellRules declared, int[] sourceRows) {
    super(cells.length, columns.size());
    this.cells = cells;
    this.columns = columns;
    this.declared = declared;
    this.sourceRows = sourceRows;
  }

  /** Borrows texts as the one column of a table, without looking at them. */
  public static TableStorage ofTexts(String name, String[] texts) {
    Require.that(texts.length > 0, "The data has 0 rows; give at least one");
    double[][] codes = new double[texts.length][];
    for (int i = 0; i < texts.length; i++) {
      if (texts[i] == null) {
        throw Require.failure("Text %d is null; give an empty text, or leave it out", i);
      }
      codes[i] = new double[] {i};
    }
    TableColumn column =
        new TableColumn(
            name, Kind.TEXT, CellRules.LITERAL, true, row -> texts[row], Optional.empty(), false);
    return new TableStorage(codes, List.of(column), CellRules.LITERAL, null);
  }

  /** The columns, which are the same objects in every subset of a table. */
  public List<TableColumn> columns() {
    return columns;
  }

  /** The heading of a column. */
  private String name(int column) {
    return columns.get(column).name();
  }

  /** The row's own cells, which must not be changed. */
  public double[] cells(int row) {
    return cells[row];
  }

  /** The text of a cell; null for a gap, and in a column of numbers or dates. */
  public String text(int row, int column) {
    Kind kind = columns.get(column).kind();
    return kind == Kind.NUMBER || kind == Kind.DATE || Double.isNaN(cells[row][column])
        ? null
        : written(row, column);
  }

  /** Any cell as it was written; empty if the caller called it a gap. */
  public String written(int row, int column) {
    String cell = columns.get(column).written().apply(sourceRow(row));
    return Double.isNaN(cells[row][column]) && declared.namesGaps() && declared.isGap(cell)
        ? ""
        : cell;
  }

  /** A cell as a model reads it whose column has these rules and holds numbers or dates. */
  public double number(int row, int column, Kind kind, CellRules rules) {
    TableColumn own = columns.get(column);
    double cell = cells[row][column];
    if (own.kind() != kind || !own.standsUnder(rules)) {
      return rules.overriddenBy(declared).read(written(row, column), kind, own.name());
    } else if (kind == Kind.DATE) {
      return rules.isGap(written(row, column)) ? Double.NaN : cell;
    }
    return rules.orGap(cell);
  }

  /** Refuses a table that has a column which only a trained model could read. */
  public void checkColumns() {
    for (TableColumn column : columns) {
      if (column.fault().isPresent()) {
        throw new IllegalArgumentException(column.fault().get());
      }
    }
  }

  /** Refuses text and gaps. */
  @Override
  public Storage numbers() {
    checkOnlyNumbers(0, width());
    Storage numbers = new DoubleStorage(cells);
    numbers.checkFinite();
    return numbers;
  }

  /** One row by column name: a Double, a String, a LocalDateTime, or null for a gap. */
  public Map<String, Object> record(int index) {
    checkIndex(index);
    Map<String, Object> record = new LinkedHashMap<>();
    for (int j = 0; j < width(); j++) {
      double cell = cells[index][j];
      Object value = text(index, j);
      if (value == null && !Double.isNaN(cell)) {
        value = columns.get(j).kind() == Kind.DATE ? Moment.toDateTime(cell) : (Object) cell;
      }
      record.put(name(j), value);
    }
    return Collections.unmodifiableMap(record);
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    checkOnlyNumbers(from, from + count);
    System.arraycopy(cells[row], from, out, 0, count);
  }

  private void checkOnlyNumbers(int from, int to) {
    for (int j = from; j < to; j++) {
      if (columns.get(j).kind() != Kind.NUMBER) {
        checkColumns();
        throw Require.failure(
            "The column %s holds %s, but only numbers will do here; leave it out, or use Rows.record to see a row",
            Text.quote(name(j)), columns.get(j).kind() == Kind.DATE ? "dates" : "text");
      }
    }
  }

  private int sourceRow(int row) {
    return sourceRows == null ? row : sourceRows[row];
  }

  @Override
  protected Storage select(int[] indices) {
    return new TableStorage(
        pick(cells, indices),
        columns,
        declared,
        Arrays.stream(indices).map(this::sourceRow).toArray());
  }
}
