package io.halfspace.data.table;

import io.halfspace.internal.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * How a column's numbers were written, in case a later cell shows that they are codes. Only those
 * that their value does not tell, such as 007 and 2.50, take up memory.
 */
final class Numerals {
  /** A double gives back a numeral of up to so many digits. */
  private static final MathContext EXACT = new MathContext(15);

  private final Source source;

  /** For each row up to the last one noted, a zero after the numeral, if it is kept. */
  private byte[] kept = new byte[0];

  private int length;
  private int rows;
  private int given;

  Numerals(Source source) {
    this.source = source;
  }

  /** Hears of the numeral of a later row than any before. */
  void note(int row, byte[] text, int from, int to) {
    if (isShortest(text, from, to)) {
      return;
    }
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
  private static boolean isShortest(byte[] text, int from, int to) {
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

  /** The numeral of each row in turn, given its number; empty for a gap. */
  byte[] next(double number, DecimalMark mark) {
    int from = given;
    while (given < length && kept[given] != 0) {
      given++;
    }
    if (given++ > from) {
      return Arrays.copyOfRange(kept, from, given - 1);
    }
    String shortest =
        Double.isNaN(number)
            ? ""
            : new BigDecimal(number, EXACT).stripTrailingZeros().toPlainString();
    return shortest.replace('.', mark.symbol()).getBytes(StandardCharsets.US_ASCII);
  }
}
