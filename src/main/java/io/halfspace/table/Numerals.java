package io.halfspace.table;

import io.halfspace.internal.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * How a column's numbers were written, in case a later cell, or the model that reads them, shows
 * that they are codes. Only those that their value does not tell, such as 007 and 2.50, take up
 * memory.
 */
final class Numerals {
  /** A double gives back a numeral of up to so many digits. */
  private static final MathContext EXACT = new MathContext(15);

  /** For each row up to the last one noted, a zero after the numeral, if it is kept. */
  private byte[] kept = new byte[0];

  private int length;
  private int rows;

  /** Where the numeral of each row starts; made when the first is asked for. */
  private volatile int[] starts;

  /** Keeps the cell of a later row than any before. */
  void keep(int row, byte[] text, int from, int to, Source source) {
    long end = (long) length + (row - rows) + (to - from);
    if (end >= kept.length) {
      Require.that(end < Require.MAX_ARRAY_LENGTH, "a column has more than the limit of 2 GiB");
      int capacity = (int) Math.min(Require.MAX_ARRAY_LENGTH, end * 3 / 2 + 16);
      source.claim(capacity);
      source.claim(-kept.length);
      kept = Arrays.copyOf(kept, capacity);
    }
    System.arraycopy(text, from, kept, (int) end - (to - from), to - from);
    length = (int) end + 1;
    rows = row + 1;
  }

  /** Whether a valid numeral has no plus, exponent or needless zero, and few enough digits. */
  static boolean isShortest(byte[] text, int from, int to) {
    if (to - from == 1) {
      return true;
    }
    int first = text[from] == '-' ? from + 1 : from;
    boolean fraction = false;
    for (int at = first; at < to; at++) {
      if (text[at] > '9') {
        return false;
      }
      fraction |= text[at] < '0';
    }
    return to - first <= EXACT.getPrecision()
        && (text[first] > '0' || (text[first] == '0' && fraction && text[first + 1] < '0'))
        && (!fraction || text[to - 1] > '0');
  }

  /** A row's cell, given its number, once all cells are there. */
  String get(int row, double number, DecimalMark mark) {
    int[] start = starts == null ? findStarts() : starts;
    int size = row < rows ? start[row + 1] - 1 - start[row] : 0;
    if (size > 0) {
      return new String(kept, start[row], size, StandardCharsets.UTF_8);
    }
    return Double.isNaN(number)
        ? ""
        : new BigDecimal(number, EXACT)
            .stripTrailingZeros()
            .toPlainString()
            .replace('.', mark.symbol());
  }

  private int[] findStarts() {
    int[] found = new int[rows + 1];
    int row = 0;
    for (int at = 0; at < length; at++) {
      if (kept[at] == 0) {
        found[++row] = at + 1;
      }
    }
    starts = found;
    return found;
  }
}
