package io.halfspace.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.internal.Unicode;
import java.sql.Time;
import java.sql.Timestamp;
import java.text.Normalizer;
import java.time.temporal.Temporal;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** When two texts in a table mean the same. */
public final class Spelling {

  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** The types whose {@code toString} gives a cell that means the same. */
  private static final List<Class<?>> SPELLED_AS_CELLS =
      List.of(
          Number.class,
          Boolean.class,
          Temporal.class,
          java.sql.Date.class,
          Time.class,
          Timestamp.class,
          UUID.class);

  private Spelling() {}

  /** A cell without the blanks around it, and with its accents in one form. */
  public static String clean(String cell) {
    int from = 0;
    int to = cell.length();
    while (from < to && isBlank(cell.charAt(from))) {
      from++;
    }
    while (from < to && isBlank(cell.charAt(to - 1))) {
      to--;
    }
    String text = cell.substring(from, to);
    return Unicode.isAscii(text) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** Whether a character is a space of any kind, or a control character. */
  public static boolean isBlank(char c) {
    return c <= ' '
        || (c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF'));
  }

  /** A value given in code, as the cell of a file would hold it; empty for null. */
  public static String text(Object given, String column) {
    Object value = unwrap(given);
    if (value == null) {
      return "";
    } else if (value instanceof CharSequence || value instanceof Character) {
      return clean(value.toString());
    } else if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isNaN(number)
          ? ""
          : number == Math.rint(number) ? Decimals.format(number) : value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (SPELLED_AS_CELLS.stream().anyMatch(type -> type.isInstance(value))) {
      return value.toString();
    } else if (value instanceof Date date) {
      return date.toInstant().toString();
    }
    throw Require.failure(
        "The column %s has a value of the type %s; give a number, text, boolean, enum, date or null, with one column for each part of it, or leave the column out",
        Text.quote(column), value.getClass().getSimpleName());
  }

  /** What an optional holds, or null; any other value as it is. */
  static Object unwrap(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    } else if (value instanceof OptionalDouble optional) {
      return optional.orElse(Double.NaN);
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    }
    return value;
  }

  /** Equal for texts that look alike: they differ only in spacing, or in the width of letters. */
  public static String look(String text) {
    return SPACES.matcher(Unicode.plain(text)).replaceAll(" ");
  }

  /**
   * Equal for column names that differ only in letter case, spaces, underscores and a leading #.
   */
  public static String nameKey(String name) {
    String folded = Unicode.fold(clean(name));
    StringBuilder key = new StringBuilder(folded.length());
    for (int i = folded.startsWith("#") ? 1 : 0;
        i < folded.length();
        i++) { // numpy.savetxt writes the #
      char c = folded.charAt(i);
      if (c > ' ' && c != '_') {
        key.append(c);
      }
    }
    return key.toString();
  }

  /** Equal for categories that differ only in letter case, spacing or how a number is written. */
  static String valueKey(String value, UnaryOperator<String> fold) {
    double number = DecimalMark.POINT.parse(value);
    number = Double.isNaN(number) ? DecimalMark.COMMA.parse(value) : number;
    return Double.isNaN(number) ? wordKey(value, fold) : Decimals.format(number);
  }

  /** Equal for words that differ only in letter case, spacing, typography or a final full stop. */
  public static String wordKey(String text, UnaryOperator<String> fold) {
    String plain =
        SPACES
            .matcher(fold.apply(text))
            .replaceAll(" ")
            .replace('\u2019', '\'')
            .replace('\u2013', '-');
    return plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain;
  }

  /** Whether a character is of a script that puts no spaces between words. */
  static boolean isUnspaced(int c) {
    boolean thaiOrLao = c >= 0x0E00 && c <= 0x0EFF;
    boolean kana = c >= 0x3040 && c <= 0x30FF;
    return thaiOrLao || kana || Character.isIdeographic(c);
  }
}
