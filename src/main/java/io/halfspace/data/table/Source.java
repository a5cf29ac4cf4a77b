package io.halfspace.data.table;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.Optional;
import java.util.Set;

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

  /** Whether the file looks like one from a country where 1.234 is over a thousand. */
  default boolean suggestsDecimalComma() {
    return false;
  }

  /** The cells that are gaps. */
  Set<String> gaps();

  /** The decimal mark, if the caller has named it. */
  Optional<DecimalMark> decimalMark();

  /** Hears of memory that the table is about to hold, and may refuse by throwing. */
  default void claim(long bytes) {}

  /** An error about one cell. */
  default IllegalArgumentException error(int row, String column, String format, Object... values) {
    return Require.failure(
        "%s, column %s: %s", place(row), Text.quote(column), Text.format(format, values));
  }
}
