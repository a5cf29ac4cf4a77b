package io.halfspace.table;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;

/** Where the cells of a table come from: a file, or records made in code. */
public interface Source {
  /** How a message names a row, such as "line 12". */
  String place(int row);

  /** How the caller declares that a column holds categories. */
  String howToDeclareCategories(String column);

  /** How the caller declares that a cell is a gap, leading on to another remedy; may be empty. */
  default String howToDeclareGap(String cell) {
    return "";
  }

  /** Whether a cell such as 1.234 or 1,234 has a decimal point if nothing shows its mark. */
  boolean assumesDecimalPoint(String cell);

  /** What the caller has said about the cells. */
  CellRules rules();

  /** Hears of memory that the table is about to hold, and may refuse by throwing. */
  default void claim(long bytes) {}

  /** An error about one cell. */
  default IllegalArgumentException error(int row, String column, String format, Object... values) {
    return Require.failure(
        "%s, column %s: %s", place(row), Text.quote(column), Text.format(format, values));
  }
}
