package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.table.DecimalMark;
import io.halfspace.data.table.Records;
import io.halfspace.data.table.Spelling;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.storage.Storage;
import io.halfspace.storage.TableStorage;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One row as encoders see it: in the order of the training columns, and each cell read as the kind
 * that its column had in training. One thread uses it at a time.
 */
final class Cells {
  private final Inputs inputs;
  private final List<Column> columns;
  private final double[] numbers;
  private final String[] spellings;
  private final boolean[] gaps;

  Cells(Inputs inputs) {
    this.inputs = inputs;
    columns = inputs.schema().columns();
    numbers = new double[inputs.schema().width()];
    spellings = new String[columns.size()];
    gaps = new boolean[columns.size()];
  }

  /** A cell of a column of numbers; NaN for a gap. */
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

  /** The same, but a gap that was written as a word such as NA is that word. */
  String spelling(int column) {
    return spellings[column];
  }

  /** Turns to a row of numbers. */
  Cells load(double[] row) {
    System.arraycopy(row, 0, numbers, 0, numbers.length);
    return this;
  }

  /** Turns to a stored row of numbers. */
  Cells load(Storage rows, int row, Kernel kernel) {
    rows.read(row, 0, numbers.length, numbers, kernel);
    return this;
  }

  /** Turns to a row of a table, whose columns are at these {@linkplain Inputs#places places}. */
  Cells load(TableStorage table, int row, int[] places) {
    try {
      for (int j : inputs.needed()) {
        set(j, table.text(row, places[j]), table.cells(row)[places[j]]);
      }
    } catch (IllegalArgumentException e) {
      throw Require.failure("Row %d: %s", row, e.getMessage());
    }
    return this;
  }

  /** Turns to a record, in which null is a gap. */
  Cells load(Map<String, ?> record) {
    Object[] values = inputs.values(record);
    for (int j : inputs.needed()) {
      if (values[j] instanceof Number number && isNumber(j)) {
        set(j, null, number.doubleValue());
      } else {
        String text = Records.text(values[j]);
        set(j, Spelling.GAPS.contains(text) ? null : text, Double.NaN);
        spellings[j] = text;
      }
    }
    return this;
  }

  /** Turns to a row that is one text. */
  Cells load(String text) {
    set(inputs.textColumn(), Objects.requireNonNull(text, "text"), Double.NaN);
    return this;
  }

  /** Sets a cell from its text or, if that is null, from its number, which is NaN for a gap. */
  private void set(int j, String text, double number) {
    if (isNumber(j)) {
      numbers[j] = text == null ? number : parse(text);
      if (text == null ? Double.isInfinite(number) : Double.isNaN(numbers[j])) {
        throw Require.failure(
            "The column %s held numbers in training, but is now %s; give a finite number such as 1.5, or a gap",
            Text.quote(columns.get(j).name()), text == null ? number : Text.quote(text));
      }
    } else {
      spellings[j] = text != null || Double.isNaN(number) ? text : Decimals.format(number);
      gaps[j] = spellings[j] == null;
    }
  }

  private boolean isNumber(int j) {
    return columns.get(j).kind() == Column.Kind.NUMBER;
  }

  private static double parse(String text) {
    // Without its column, 1,234 does not show what the comma means.
    return text.contains(",") && !text.contains(".") ? Double.NaN : DecimalMark.POINT.parse(text);
  }
}
