package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.internal.Require;
import io.halfspace.storage.Storage;
import io.halfspace.table.CellRules;
import io.halfspace.table.Spelling;
import io.halfspace.table.TableColumn;
import io.halfspace.table.TableStorage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One row as encoders see it: in the order of the training columns, and each cell read by the kind
 * and the rules that its column had in training. One thread uses it at a time.
 */
final class Cells {
  private final Inputs inputs;
  private final List<Column> columns;
  private final double[] numbers;
  private final String[] spellings;
  private final boolean[] gaps;

  /** The table that the row is from, with the places of the columns in it; null for a lone row. */
  private TableStorage table;

  private int[] places;

  Cells(Inputs inputs) {
    this.inputs = inputs;
    columns = inputs.schema().columns();
    numbers = new double[inputs.schema().width()];
    spellings = new String[columns.size()];
    gaps = new boolean[columns.size()];
  }

  /** A cell of a column of numbers, or the seconds since 1970 of a date; NaN for a gap. */
  double number(int column) {
    return numbers[column];
  }

  /** The whole of a row that is no table, not to be changed. */
  double[] numbers() {
    return numbers;
  }

  /** A cell of a column of categories or text; null for a gap. */
  String text(int column) {
    return gaps[column] ? null : spellings[column];
  }

  /** The same as it was written, even if it is a gap. */
  String spelling(int column) {
    return spellings[column];
  }

  /** Whether a spelling that training did not have as a value is a gap. */
  boolean mayBeGap(int column, String spelling) {
    return inputs.rules(column).isGap(spelling) || CellRules.USUAL.isGap(spelling);
  }

  /** How a column is written in all the rows that were given together with this one. */
  Stream<String> spellings(int column) {
    return table == null
        ? Stream.of(spellings[column])
        : IntStream.range(0, table.size()).mapToObj(i -> table.written(i, places[column]));
  }

  /** Whether the cell is from this very column, as are those of every subset of its table. */
  boolean isFrom(int column, TableColumn source) {
    return table != null && table.columns().get(places[column]) == source;
  }

  /** Turns to a row of numbers. */
  Cells load(double[] row) {
    System.arraycopy(row, 0, numbers, 0, numbers.length);
    return withNumericGaps();
  }

  /** Turns to a stored row of numbers. */
  Cells load(Storage rows, int row) {
    rows.read(row, 0, numbers.length, numbers);
    return withNumericGaps();
  }

  private Cells withNumericGaps() {
    for (int j : inputs.needed()) {
      numbers[j] = inputs.rules(j).orGap(numbers[j]);
    }
    return this;
  }

  /** Turns to a row of a table, whose columns are at these {@linkplain Inputs#places places}. */
  Cells load(TableStorage rows, int row, int[] columnPlaces) {
    table = rows;
    places = columnPlaces;
    try {
      for (int j : inputs.needed()) {
        if (inputs.holdsText(j)) {
          setText(j, rows.written(row, places[j]));
        } else {
          numbers[j] = rows.number(row, places[j], inputs.kind(j), inputs.rules(j));
        }
      }
    } catch (IllegalArgumentException e) {
      throw Require.failure("Row %d: %s", row, e.getMessage());
    }
    return this;
  }

  /** Turns to a record, in which null is a gap. */
  Cells load(Map<String, ?> record) {
    table = null;
    Object[] values = inputs.values(record);
    for (int j : inputs.needed()) {
      String name = columns.get(j).name();
      if (inputs.holdsText(j)) {
        setText(j, Spelling.text(values[j], name));
      } else {
        numbers[j] = inputs.rules(j).read(values[j], inputs.kind(j), name);
      }
    }
    return this;
  }

  /** Turns to a row that is one text. */
  Cells load(String text) {
    table = null;
    setText(inputs.textColumn(), Objects.requireNonNull(text, "text"));
    return this;
  }

  private void setText(int j, String text) {
    spellings[j] = text;
    gaps[j] = inputs.rules(j).isGap(text);
  }
}
