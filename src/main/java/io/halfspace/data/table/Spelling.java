package io.halfspace.data.table;

import io.halfspace.internal.Decimals;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** When two texts in a table mean the same. */
public final class Spelling {
  /** The cells that are gaps, unless the caller says otherwise. */
  public static final Set<String> GAPS =
      Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "?", "NaN", "nan", "NULL", "null", "\\N");

  private static final Pattern SPACES = Pattern.compile("\\s+");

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
    return normalize(cell.substring(from, to), Normalizer.Form.NFC);
  }

  private static boolean isBlank(char c) {
    return c <= ' '
        || (c >= '\u00A0' && (Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF'));
  }

  /** Lower case, with full-width letters and the like in their plain form. */
  public static String fold(String text) {
    return normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  private static String normalize(String text, Normalizer.Form form) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return Normalizer.normalize(text, form);
      }
    }
    return text;
  }

  /**
   * Equal for column names that differ only in letter case, spaces, underscores and a leading #.
   */
  public static String nameKey(String name) {
    String folded = fold(clean(name));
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
  public static String valueKey(String value) {
    double number = DecimalMark.POINT.parse(value);
    number = Double.isNaN(number) ? DecimalMark.COMMA.parse(value) : number;
    return Double.isNaN(number) ? wordKey(value) : Decimals.format(number);
  }

  /** Equal for words that differ only in letter case, spacing, typography or a final full stop. */
  public static String wordKey(String text) {
    String plain =
        SPACES.matcher(fold(text)).replaceAll(" ").replace('\u2019', '\'').replace('\u2013', '-');
    return plain.endsWith(".") ? plain.substring(0, plain.length() - 1) : plain;
  }

  /** Whether a character is of a script that puts no spaces between words. */
  public static boolean isUnspaced(int c) {
    boolean thaiOrLao = c >= 0x0E00 && c <= 0x0EFF;
    boolean kana = c >= 0x3040 && c <= 0x30FF;
    return thaiOrLao || kana || Character.isIdeographic(c);
  }
}
