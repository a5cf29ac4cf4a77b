package io.halfspace.io.csv;

import io.halfspace.internal.Text;
import java.util.List;

/**
 * One record of a CSV file.
 *
 * @param number the line on which it starts, counted from 1
 * @param cells its cells, without the blanks around them
 */
record CsvLine(long number, List<String> cells) {
  /** The number of cells up to the last that is not empty. */
  int extent() {
    int extent = cells.size();
    while (extent > 0 && cells.get(extent - 1).isEmpty()) {
      extent--;
    }
    return extent;
  }

  /** The number of cells that are not empty. */
  int filled() {
    return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** The first cells, for a message. */
  String shown() {
    return Text.list(cells.stream().map(Text::quote).toList());
  }
}
