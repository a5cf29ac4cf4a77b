package io.halfspace.data.table;

import io.halfspace.data.Column;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The distinct cells of a column, from which follow its kind and the values of its numbers. */
final class Survey {
  private static final int BYTES_PER_VALUE = 200;
  private static final int RECENT_BITS = 7;
  private static final int LONGEST_RECENT = 32;
  private static final int FEW_CODES = 20;
  private static final int MANY_WORDS = 10;
  private static final int WORDS_IN_FREE_TEXT = 5;
  private static final int MANY_SENTENCES = 100;
  private static final Set<String> GAPS_AMONG_NUMBERS = Set.of("na", "n/a", "nan", "null");
  private static final int FEW_UNITS = 3;

  /** What spreadsheets, programs and people write where they have no number. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)#\\D.*|[-+]?inf(inity)?|[-.\u2013\u2014_*]+|none|nil|missing|unknown|n\\.a\\.");

  private static final String NUMERAL = "[-+]?\\d[\\d.,]{0,30}";

  /** 12 kg, 12kg, &lt;5 or USD 1.50. */
  private static final Pattern MEASURE =
      Pattern.compile(
          NUMERAL
              + " ?[\\p{L}\u00B0][^\\d\\s]{0,7}|[<>\u2264\u2265~]=? ?"
              + NUMERAL
              + "|([A-Z]{3}|[A-Z]{1,2}\\$) ?"
              + NUMERAL
              + "[.,]\\d\\d?");

  /** A distinct cell, and its value under each decimal mark. */
  private static final class Value {
    final String text;
    final int place;
    final int firstRow;
    final double withPoint;
    final double withComma;
    int count;

    Value(String text, int place, int firstRow) {
      this.text = text;
      this.place = place;
      this.firstRow = firstRow;
      withPoint = DecimalMark.POINT.parse(text);
      withComma = DecimalMark.COMMA.parse(text);
    }

    double number(DecimalMark mark) {
      return mark == DecimalMark.POINT ? withPoint : withComma;
    }

    boolean isNumber() {
      return !Double.isNaN(withPoint) || !Double.isNaN(withComma);
    }

    boolean isWord() {
      return !isNumber() && !GAPS_AMONG_NUMBERS.contains(text.toLowerCase(Locale.ROOT));
    }
  }

  private final String column;
  private final Source source;
  private final Map<String, Value> values = new LinkedHashMap<>();

  /** Short cells by their hash, so that a category met before costs no string. */
  private final Value[] recent = new Value[1 << RECENT_BITS];

  private final byte[][] recentTexts = new byte[1 << RECENT_BITS][];

  Survey(String column, Source source) {
    this.column = column;
    this.source = source;
    source.claim((long) Long.BYTES << RECENT_BITS);
  }

  /** Counts a cell of UTF-8, and returns its place among the distinct ones; NaN for a gap. */
  double add(byte[] text, int from, int to, int row) {
    int slot = to - from;
    for (int at = from; at < to && to - from <= LONGEST_RECENT; at++) {
      slot = 31 * slot + text[at];
    }
    slot = slot * 0x9E3779B9 >>> Integer.SIZE - RECENT_BITS;
    Value value = recent[slot];
    if (value == null
        || !Arrays.equals(recentTexts[slot], 0, recentTexts[slot].length, text, from, to)) {
      String cell = new String(text, from, to - from, StandardCharsets.UTF_8);
      if (source.gaps().contains(cell)) {
        return Double.NaN;
      }
      value = values.get(cell);
      if (value == null) {
        source.claim(BYTES_PER_VALUE + 2L * cell.length());
        value = new Value(cell, values.size(), row);
        values.put(cell, value);
      }
      if (to - from <= LONGEST_RECENT) {
        recent[slot] = value;
        recentTexts[slot] = Arrays.copyOfRange(text, from, to);
      }
    }
    value.count++;
    return value.place;
  }

  String[] texts() {
    return values.keySet().toArray(new String[0]);
  }

  /**
   * What the column holds. Numbers among words are categories only if they look like codes (2, 4,
   * more) or the words are many; a few stray words among numbers are typos, and refused later.
   */
  Column.Kind kind() {
    List<Value> numbers = where(Value::isNumber);
    List<Value> words = where(Value::isWord);
    long numberCells = cells(numbers);
    long wordCells = cells(words);
    if (words.isEmpty()) {
      return numbers.isEmpty() && !values.isEmpty() ? Column.Kind.CATEGORY : Column.Kind.NUMBER;
    }
    long fractions =
        numbers.stream()
            .filter(number -> number.withPoint % 1 != 0 && number.withComma % 1 != 0)
            .count();
    boolean mayBeCodes = numbers.size() <= FEW_CODES && fractions <= 2;
    boolean mostlyWords = wordCells > numberCells && (mayBeCodes || words.size() > 2);
    boolean codes = mayBeCodes && wordCells >= 3L * words.size() && wordCells * 20 >= numberCells;
    boolean manyWords = words.size() >= MANY_WORDS && wordCells * 10 >= numberCells;
    boolean placeholders =
        numbers.size() > 1
            && words.stream().allMatch(word -> PLACEHOLDER.matcher(word.text).matches());
    if (!(mostlyWords || codes || manyWords) || placeholders || areMeasures(words)) {
      return Column.Kind.NUMBER;
    }
    long spaces = values.keySet().stream().mapToLong(Survey::wordBreaks).sum();
    boolean sentences = spaces >= (WORDS_IN_FREE_TEXT - 1L) * values.size();
    boolean varied = values.size() > Math.min(MANY_SENTENCES, (numberCells + wordCells) / 2);
    return sentences && varied ? Column.Kind.TEXT : Column.Kind.CATEGORY;
  }

  /** The spaces in a cell, and one for every two characters of a script that has none. */
  private static int wordBreaks(String text) {
    int halves = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      halves += c == ' ' ? 2 : c > 127 && Spelling.isUnspaced(c) ? 1 : 0;
    }
    return halves / 2;
  }

  /** Whether these are many numbers with a unit, such as "12 kg", and not seats such as "12B". */
  private static boolean areMeasures(List<Value> words) {
    Set<String> units = new HashSet<>();
    for (Value word : words) {
      if (!MEASURE.matcher(word.text).matches()) {
        return false;
      }
      units.add(word.text.replaceFirst(NUMERAL, "#"));
    }
    boolean attached = units.stream().anyMatch(unit -> unit.matches("#\\p{Lu}"));
    return units.size() <= (attached ? 1 : FEW_UNITS) && words.size() >= MANY_WORDS;
  }

  /** The decimal mark that most cells need; empty if either would do. */
  Optional<DecimalMark> mark() {
    long needPoint = cells(where(v -> v.isNumber() && Double.isNaN(v.withComma)));
    long needComma = cells(where(v -> v.isNumber() && Double.isNaN(v.withPoint)));
    return needPoint + needComma == 0
        ? Optional.empty()
        : Optional.of(needPoint >= needComma ? DecimalMark.POINT : DecimalMark.COMMA);
  }

  /** Refuses a cell such as 1,234, whose mark may set off decimals or thousands. */
  void checkNoMarkInDoubt() {
    for (Value value : values.values()) {
      if (value.isNumber()
          && value.withPoint != value.withComma
          && (value.text.contains(",") || source.suggestsDecimalComma())) {
        throw source.error(
            value.firstRow,
            column,
            "%s may be %s or %s; say which with CsvOptions.withDecimalPoint() or withDecimalComma()",
            Text.quote(value.text),
            Decimals.format(value.withPoint),
            Decimals.format(value.withComma));
      }
    }
  }

  /** The number that each distinct cell stands for. */
  double[] numbers(DecimalMark mark) {
    double[] numbers = new double[values.size()];
    Value model = null;
    for (Value value : values.values()) {
      numbers[value.place] = value.number(mark);
      if (value.isWord()) {
        throw source.error(
            value.firstRow,
            column,
            "%s is not a number, but the column holds numbers; correct or empty the cell, or %s",
            Text.quote(value.text),
            source.howToDeclareGap(value.text) + source.howToDeclareCategories(column));
      } else if (value.isNumber() && Double.isNaN(value.number(mark))) {
        throw source.error(
            value.firstRow,
            column,
            "%s does not fit the column's decimal %s; write all its numbers alike",
            Text.quote(value.text),
            mark.name().toLowerCase(Locale.ROOT));
      } else if (value.isNumber() && value.number(mark) != 0) {
        model = model == null ? value : model;
        if (!DecimalMark.unit(value.text).equals(DecimalMark.unit(model.text))) {
          throw source.error(
              value.firstRow,
              column,
              "%s has another unit than %s; write all the column's numbers in one unit",
              Text.quote(value.text),
              Text.quote(model.text));
        }
      }
    }

    return numbers;
  }

  private List<Value> where(Predicate<Value> test) {
    return values.values().stream().filter(test).toList();
  }

  private static long cells(List<Value> some) {
    return some.stream().mapToLong(value -> value.count).sum();
  }
}
