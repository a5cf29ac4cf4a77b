package io.halfspace.io.csv;

import io.halfspace.table.TableStorage;
import java.util.regex.Pattern;

/**
 * Signs that the first or last line of a table, though it has a cell for each column, is no row.
 */
final class StrayRows {
  private static final Pattern SUMMARY = Pattern.compile("(?i)(grand |sub)?totals?:?|sum:?");
  private static final int FEWEST_TERMS = 3;

  /** Spreadsheets add up exact values, but save rounded ones. */
  private static final double ROUNDING = 1e-3;

  private StrayRows() {}

  /** Whether the last row is labelled as a total, or most of its numbers add up their columns. */
  static boolean endsInTotals(TableStorage table, String lastLabel) {
    double[] last = table.cells(table.size() - 1);
    int numbers = 0;
    int totals = 0;
    for (int j = 0; j < last.length; j++) {
      if (table.text(table.size() - 1, j) == null && !Double.isNaN(last[j])) {
        numbers++;
        totals += addsUp(table, j, last[j]) ? 1 : 0;
      }
    }
    return 2 * totals > numbers || SUMMARY.matcher(lastLabel).matches();
  }

  private static boolean addsUp(TableStorage table, int j, double total) {
    double sum = 0;
    int terms = 0;
    for (int i = 0; i < table.size() - 1; i++) {
      double cell = table.cells(i)[j];
      if (Math.abs(cell) > 0) {
        sum += cell;
        terms++;
      }
    }
    return terms >= FEWEST_TERMS && Math.abs(sum - total) < ROUNDING * Math.abs(total);
  }

  /** Whether the first row has no number, and no text that another row has. */
  static boolean startsWithHeadings(TableStorage table) {
    double[] first = table.cells(0);
    for (int j = 0; j < first.length; j++) {
      if (table.text(0, j) == null && !Double.isNaN(first[j])) {
        return false;
      }
      for (int i = 1; i < table.size(); i++) {
        if (table.cells(i)[j] == first[j]) {
          return false;
        }
      }
    }
    return true;
  }
}
