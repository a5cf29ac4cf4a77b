package io.halfspace.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Lines of cells in aligned columns: the first to the left, the rest to the right. */
public final class TextTable {
  private static final int WIDEST_CELL = 60;
  private static final int KEPT_AT_END = 17;

  private final List<String[]> lines = new ArrayList<>();

  /** Adds a line; one with no cells is blank. */
  public TextTable add(Object... cells) {
    lines.add(Arrays.stream(cells).map(TextTable::oneLine).toArray(String[]::new));
    return this;
  }

  /**
   * A value as one line of bounded length, so that a label cannot break a layout. Both ends are
   * kept, since long names often differ only at the end.
   */
  public static String oneLine(Object value) {
    String text = String.valueOf(value).replaceAll("\\R|\\p{Cc}", " ");
    int end = text.length();
    return text.codePointCount(0, end) <= WIDEST_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, WIDEST_CELL - KEPT_AT_END - 3))
            + "..."
            + text.substring(text.offsetByCodePoints(end, -KEPT_AT_END));
  }

  /** A sum of row weights: whole if it is, otherwise to about four digits. */
  public static String count(double weight) {
    return Text.format(weight == Math.rint(weight) || weight >= 1000 ? "%.0f" : "%.4g", weight);
  }

  @Override
  public String toString() {
    int[] widths = new int[lines.stream().mapToInt(cells -> cells.length).max().orElse(0)];
    for (String[] cells : lines) {
      for (int j = 0; j < cells.length; j++) {
        widths[j] = Math.max(widths[j], length(cells[j]));
      }
    }
    StringJoiner table = new StringJoiner("\n");
    for (String[] cells : lines) {
      StringBuilder line = new StringBuilder();
      for (int j = 0; j < cells.length; j++) {
        String padding = " ".repeat(widths[j] - length(cells[j]));
        line.append(j == 0 ? cells[j] + padding : "  " + padding + cells[j]);
      }
      table.add(line.toString().stripTrailing());
    }
    return table.toString();
  }

  /** The columns that a terminal gives the text. */
  private static int length(String text) {
    return text.codePoints().map(TextTable::columns).sum();
  }

  private static int columns(int letter) {
    if (Character.getType(letter) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return switch (Character.UnicodeScript.of(letter)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
      default -> 1;
    };
  }
}
