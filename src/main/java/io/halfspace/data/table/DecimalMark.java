package io.halfspace.data.table;

import io.halfspace.internal.Decimals;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Numbers as people and spreadsheets show them: {@code $1,234.50}, {@code 1.234,5}, {@code 12%}.
 */
public enum DecimalMark {
  /** One and a half is 1.5. */
  POINT('.', ','),
  /** One and a half is 1,5. */
  COMMA(',', '.');

  private static final int LONGEST = 64;
  private static final Pattern UNIT = Pattern.compile("[\\p{Sc}%]");
  private static final Pattern WITH_UNIT =
      Pattern.compile("([-+]?)(?:\\p{Sc} ?([^%]+)|(.+?) ?[\\p{Sc}%])");

  private final char mark;
  private final Pattern numeral;

  DecimalMark(char mark, char thousands) {
    this.mark = mark;
    String grouped = "[1-9]\\d{0,2}(?:,\\d\\d)*(?:[" + thousands + " '\u2019]\\d{3})+";
    String fraction = "(\\" + mark + "\\d*)?";
    numeral = Pattern.compile("([-+]?(?:" + grouped + "|\\d*))" + fraction + "(e[-+]?\\d+)?");
  }

  char symbol() {
    return mark;
  }

  /** The finite value of a cell, or NaN if it is no number. A percentage is divided by 100. */
  public double parse(String cell) {
    byte[] bytes = cell.getBytes(StandardCharsets.ISO_8859_1);
    double plain = Decimals.parse(bytes, 0, bytes.length, mark);
    if (Double.isFinite(plain)) {
      return plain;
    } else if (cell.length() > LONGEST || !mayBeNumber(cell)) {
      return Double.NaN;
    }
    String text = Spelling.fold(cell).replace('\u2212', '-');
    if (text.startsWith("(") && text.endsWith(")")) {
      text = "-" + text.substring(1, text.length() - 1);
    } else if (text.endsWith("-")) {
      text = "-" + text.substring(0, text.length() - 1);
    }
    String exponent = text.endsWith("%") ? "e-2" : "";
    Matcher unit = WITH_UNIT.matcher(text);
    if (unit.matches()) {
      text = unit.group(1) + Objects.toString(unit.group(2), unit.group(3));
    }
    Matcher parts = numeral.matcher(text);
    if (!parts.matches()) {
      return Double.NaN;
    }
    StringBuilder digits = new StringBuilder();
    parts
        .group(1)
        .chars()
        .filter(c -> c == '-' || Character.isDigit(c))
        .forEach(digits::appendCodePoint);
    digits.append(Objects.toString(parts.group(2), "").replace(mark, '.'));
    double value = Decimals.parse(digits + Objects.toString(parts.group(3), "") + exponent);
    return Double.isFinite(value) ? value : Double.NaN;
  }

  /** Spares the patterns most words: a number has a digit, and no letter but an exponent's. */
  private static boolean mayBeNumber(String cell) {
    boolean hasDigit = false;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (Character.isLetter(c) && c != 'e' && c != 'E') {
        return false;
      }
      hasDigit |= Character.isDigit(c);
    }
    return hasDigit;
  }

  /** The currency or percent sign of a number, or the empty text. */
  static String unit(String cell) {
    Matcher unit = UNIT.matcher(Spelling.fold(cell));
    return unit.find() ? unit.group() : "";
  }
}
