package io.halfspace.io;

import io.halfspace.internal.Require;
import io.halfspace.io.csv.CsvSettings;
import io.halfspace.table.CellRules;
import io.halfspace.table.DateOrder;
import io.halfspace.table.DecimalMark;
import io.halfspace.table.Kind;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * What a CSV file does not say about itself. Immutable: each method returns a changed copy. Column
 * names match whatever their letter case.
 */
public final class CsvOptions {
  private static final CsvOptions DEFAULTS = new CsvOptions(new Choices());

  /** Filled in before it is given to its options, and never changed after. */
  private static final class Choices {
    List<String> names = List.of();
    Set<String> leftOut = Set.of();
    Map<String, Kind> kinds = Map.of();
    CellRules rules = CellRules.USUAL;
    Optional<Character> separator = Optional.empty();

    Charset charset = StandardCharsets.UTF_8;
    boolean literalQuotes;
    int linesSkipped;
  }

  private final Choices choices;

  private CsvOptions(Choices choices) {
    this.choices = choices;
  }

  /** UTF-8 with a header; the separator, the decimal mark and the kinds follow from the file. */
  public static CsvOptions defaults() {
    return DEFAULTS;
  }

  /** For a file with no header: the names of all its columns, in order. */
  public CsvOptions withColumnNames(String... names) {
    Require.atLeast("The number of column names", names.length, 1);
    return with(next -> next.names = List.of(names));
  }

  /** Leaves out these columns, such as an identifier. */
  public CsvOptions without(String... columns) {
    Set<String> leftOut = new TreeSet<>(choices.leftOut);
    leftOut.addAll(List.of(columns));
    return with(next -> next.leftOut = leftOut);
  }

  /**
   * Reads these columns as categories, even if they look like numbers. Naming the label column
   * takes every label as it is written.
   */
  public CsvOptions withCategories(String... columns) {
    return withKind(Kind.CATEGORY, columns);
  }

  /**
   * Reads these columns as numbers, even if they count the rows; any other cell but a gap is an
   * error.
   */
  public CsvOptions withNumbers(String... columns) {
    return withKind(Kind.NUMBER, columns);
  }

  /** Reads these columns as free text, whose words become the features. */
  public CsvOptions withText(String... columns) {
    return withKind(Kind.TEXT, columns);
  }

  /** Reads these columns as dates or times, even if they look like numbers, as 20240331 does. */
  public CsvOptions withDates(String... columns) {
    return withKind(Kind.DATE, columns);
  }

  /** Reads 03/04/2024 as the third of April. */
  public CsvOptions withDayFirst() {
    return with(next -> next.rules = next.rules.with(DateOrder.DAY_FIRST));
  }

  /** Reads 03/04/2024 as the fourth of March. */
  public CsvOptions withMonthFirst() {
    return with(next -> next.rules = next.rules.with(DateOrder.MONTH_FIRST));
  }

  /** Takes quotation marks as ordinary characters, so that every line is one row. */
  public CsvOptions withLiteralQuotes() {
    return with(next -> next.literalQuotes = true);
  }

  /** Decodes the file with this charset in place of UTF-8. */
  public CsvOptions withCharset(Charset charset) {
    return with(next -> next.charset = Objects.requireNonNull(charset, "charset"));
  }

  /** Splits rows at this character, in place of a comma, semicolon, tab or bar. */
  public CsvOptions withSeparator(char separator) {
    Require.that(
        "\"\r\n".indexOf(separator) < 0, "The separator must not be a quote or a line break");
    return with(next -> next.separator = Optional.of(separator));
  }

  /** Reads 1,234 as a little over one, and 1.234 as over a thousand. */
  public CsvOptions withDecimalComma() {
    return with(next -> next.rules = next.rules.with(DecimalMark.COMMA));
  }

  /** Reads 1.234 as a little over one, and 1,234 as over a thousand. */
  public CsvOptions withDecimalPoint() {
    return with(next -> next.rules = next.rules.with(DecimalMark.POINT));
  }

  /** Takes the empty cell and these as gaps, in place of {@code NA}, {@code ?} and the like. */
  public CsvOptions withGaps(String... cells) {
    return with(next -> next.rules = next.rules.withGaps(List.of(cells)));
  }

  /** Ignores this many lines at the top, for a title that looks like part of the table. */
  public CsvOptions withLinesSkipped(int lines) {
    return with(next -> next.linesSkipped = Require.atLeast("lines", lines, 0));
  }

  private CsvOptions withKind(Kind kind, String... columns) {
    Map<String, Kind> kinds = new LinkedHashMap<>(choices.kinds);
    List.of(columns).forEach(column -> kinds.put(column, kind));
    return with(next -> next.kinds = kinds);
  }

  private CsvOptions with(Consumer<Choices> change) {
    Choices next = new Choices();
    next.names = choices.names;
    next.leftOut = choices.leftOut;
    next.kinds = choices.kinds;
    next.rules = choices.rules;
    next.separator = choices.separator;

    next.charset = choices.charset;
    next.literalQuotes = choices.literalQuotes;
    next.linesSkipped = choices.linesSkipped;
    change.accept(next);
    return new CsvOptions(next);
  }

  CsvSettings settings() {
    return new CsvSettings(
        choices.names,
        choices.leftOut,
        choices.kinds,
        choices.rules,
        choices.separator,
        choices.charset,
        choices.literalQuotes,
        choices.linesSkipped);
  }
}
