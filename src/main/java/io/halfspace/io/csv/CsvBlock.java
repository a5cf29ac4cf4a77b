package io.halfspace.io.csv;

import io.halfspace.table.TableBuilder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The cleaned cells of some records, in one buffer of UTF-8. Most cells are numbers, and making a
 * string of each would take longer than parsing it.
 */
final class CsvBlock {
  /** In place of the first cell of a row: all its cells are empty. */
  static final int GAPS = -1;

  /** Enough work to be worth handing to another thread, and few enough bytes to stay in cache. */
  private static final int FULL = 1 << 17;

  private byte[] bytes = new byte[1 << 10];

  /** Cell k lies between the bounds k and k + 1. */
  private int[] bounds = new int[1 << 8];

  private int cells;
  private int[] firstCellOfRow = new int[1 << 4];
  private int rows;

  /** The number of cells. */
  int size() {
    return cells;
  }

  boolean isFull() {
    return bounds[cells] + cells >= FULL;
  }

  String get(int cell) {
    return new String(bytes, bounds[cell], bounds[cell + 1] - bounds[cell], StandardCharsets.UTF_8);
  }

  /** Adds a cell if it is printable ASCII, and tells whether it is. */
  boolean addIfPlain(char[] text, int from, int to) {
    byte[] out = reserve(to - from);
    int end = bounds[cells];
    int bits = 0;
    for (int i = from; i < to; i++) {
      out[end++] = (byte) text[i];
      bits |= text[i] | text[i] - ' '; // a control character sets the high bits too
    }
    if (bits >>> 7 != 0) {
      return false;
    }
    bounds[++cells] = end;
    return true;
  }

  void add(String cell) {
    byte[] encoded = cell.getBytes(StandardCharsets.UTF_8);
    System.arraycopy(encoded, 0, reserve(encoded.length), bounds[cells], encoded.length);
    bounds[cells + 1] = bounds[cells] + encoded.length;
    cells++;
  }

  private byte[] reserve(int length) {
    if (cells + 1 == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    if (bounds[cells] + length > bytes.length) {
      bytes = Arrays.copyOf(bytes, (bounds[cells] + length) / 2 * 3);
    }
    return bytes;
  }

  /** Notes that a row of the table starts at this cell. */
  void markRow(int firstCell) {
    if (rows == firstCellOfRow.length) {
      firstCellOfRow = Arrays.copyOf(firstCellOfRow, 2 * rows);
    }
    firstCellOfRow[rows++] = firstCell;
  }

  /** Moves the marked rows into a table whose columns have these places in a record. */
  void drainTo(TableBuilder table, int[] places) {
    for (int row = 0; row < rows; row++) {
      table.addRow();
      boolean gaps = firstCellOfRow[row] == GAPS;
      for (int j = 0; j < places.length; j++) {
        int cell = firstCellOfRow[row] + places[j];
        table.set(j, bytes, gaps ? 0 : bounds[cell], gaps ? 0 : bounds[cell + 1]);
      }
    }
    clear();
  }

  void clear() {
    rows = 0;
    cells = 0;
  }
}
