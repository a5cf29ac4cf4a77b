package io.halfspace.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Unicode;
import java.nio.charset.StandardCharsets;

/**
 * The grammar of a number in a table: a {@linkplain Decimals numeral}, or one dressed as people and
 * spreadsheets show it, such as {@code $(1,234.50)}, {@code 1.234,5} or {@code 12%}.
 */
public enum DecimalMark {
  /** One and a half is 1.5. */
  POINT('.', ','),
  /** One and a half is 1,5. */
  COMMA(',', '.');

  private static final int LONGEST_DRESSED = 96;
  private static final byte[] HUNDREDTHS = {'e', '-', '2'};

  private final char mark;
  private final char thousands;

  DecimalMark(char mark, char thousands) {
    this.mark = mark;
    this.thousands = thousands;
  }

  char symbol() {
    return mark;
  }

  DecimalMark other() {
    return this == POINT ? COMMA : POINT;
  }

  /** Whether a cell is a number with either mark. */
  static boolean isNumber(String cell) {
    return !Double.isNaN(POINT.parse(cell)) || !Double.isNaN(COMMA.parse(cell));
  }

  /** The finite value of a cell, or NaN if it is no number. A percentage is divided by 100. */
  public double parse(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (Character.isLetter(c) && c != 'e' && c != 'E') {
        return Double.NaN; // spares encoding a long text
      }
    }
    byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
    return parse(bytes, 0, bytes.length);
  }

  /** The same for a cell in UTF-8. */
  double parse(byte[] text, int from, int to) {
    double value = Decimals.parse(text, from, to, mark);
    return Double.isFinite(value) ? value : parseDressed(text, from, to);
  }

  /** The same for a cell that is known to be no bare numeral. */
  double parseDressed(byte[] text, int from, int to) {
    if (to - from > LONGEST_DRESSED) {
      return Double.NaN;
    }
    boolean ascii = true;
    for (int at = from; at < to; at++) {
      ascii &= text[at] >= 0;
    }
    byte[] plain =
        ascii ? text : toAscii(new String(text, from, to - from, StandardCharsets.UTF_8));
    double value = ascii ? undress(plain, from, to) : undress(plain, 0, plain.length);
    return Double.isFinite(value) ? value : Double.NaN;
  }

  /** Takes at most one sign, or pair of brackets, and one unit from around the digits. */
  private double undress(byte[] text, int from, int to) {
    int signs = 0;
    int units = 0;
    int open = 0;
    boolean negative = false;
    boolean percent = false;
    while (from < to) {
      boolean leading = isAffix(text[from]) && text[from] != ')';
      if (!leading && (!isAffix(text[to - 1]) || text[to - 1] == '(' || text[to - 1] == '+')) {
        break;
      }
      byte affix = leading ? text[from++] : text[--to];
      signs += affix == '-' || affix == '+' || affix == '(' ? 1 : 0;
      units += affix == '$' || affix == '%' ? 1 : 0;
      open += affix == '(' ? 1 : affix == ')' ? -1 : 0;
      negative |= affix == '-' || affix == '(';
      percent |= affix == '%';
    }
    if (signs > 1 || units > 1 || open != 0) {
      return Double.NaN;
    } else if (from == to) {
      return negative && units == 1 && !percent ? 0 : Double.NaN; // accountants write zero as $ -
    }
    double value = percent ? Double.NaN : Decimals.parse(text, from, to, mark);
    value = Double.isNaN(value) ? ungroup(text, from, to, percent) : value;
    return negative ? -value : value;
  }

  private static boolean isAffix(byte c) {
    return c == '$' || c == '%' || c == '-' || c == '+' || c == '(' || c == ')' || c == ' ';
  }

  /** Digits that may stand in groups of three, or as in India in twos before the last three. */
  private double ungroup(byte[] text, int from, int to, boolean percent) {
    byte[] digits = new byte[to - from + HUNDREDTHS.length];
    int length = 0;
    int group = 0;
    boolean grouped = false;
    int at = from;
    for (; at < to; at++) {
      byte c = text[at];
      if (c >= '0' && c <= '9') {
        digits[length++] = c;
        group++;
      } else if (c != thousands && c != ' ' && c != '\'') {
        break;
      } else if (grouped ? group == 3 || (group == 2 && c == ',') : group >= 1 && group <= 3) {
        grouped = true;
        group = 0;
      } else {
        return Double.NaN;
      }
    }
    if (grouped && (group != 3 || text[from] == '0')) {
      return Double.NaN;
    }
    System.arraycopy(text, at, digits, length, to - at);
    length += to - at;
    System.arraycopy(HUNDREDTHS, 0, digits, length, HUNDREDTHS.length);
    return Decimals.parse(digits, 0, length + (percent ? HUNDREDTHS.length : 0), mark);
  }

  /**
   * The cell with $ for any currency and the plain forms of other signs; empty if it has others.
   */
  private static byte[] toAscii(String cell) {
    byte[] ascii = new byte[cell.length()];
    for (int i = 0; i < ascii.length; i++) {
      char c = narrow(cell.charAt(i));
      c =
          isCurrency(c)
              ? '$'
              : c == '\u2212' ? '-' : c == '\u2019' ? '\'' : Character.isSpaceChar(c) ? ' ' : c;
      if (c >= 0x80) {
        return new byte[0];
      }
      ascii[i] = (byte) c;
    }
    return ascii;
  }

  /** The ordinary form of a full-width sign or digit. */
  private static char narrow(char c) {
    return c < '\uFE50' ? c : (Unicode.plain(String.valueOf(c)) + " ").charAt(0);
  }

  /** The currency or percent sign of a number in UTF-8, or 0. */
  static int unit(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      char c = (char) text[at];
      if (text[at] < 0) {
        return unit(new String(text, at, to - at, StandardCharsets.UTF_8));
      } else if (c == '$' || c == '%') {
        return c;
      }
    }
    return 0;
  }

  private static int unit(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      char c = narrow(cell.charAt(i));
      if (c == '%' || isCurrency(c)) {
        return c;
      }
    }
    return 0;
  }

  private static boolean isCurrency(int c) {
    return Character.getType(c) == Character.CURRENCY_SYMBOL;
  }
}
