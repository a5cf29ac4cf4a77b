package io.halfspace.data.table;

import io.halfspace.data.Column;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The distinct cells of a column, from which follow its kind and the values of its numbers. */
final class Survey {
  private static final int BYTES_PER_VALUE = 160;
  private static final int FEW_CODES = 20;
  private static final int MANY_WORDS = 10;
  private static final int WORDS_IN_FREE_TEXT = 5;
  private static final int MANY_SENTENCES = 100;
  private static final Set<String> GAPS_AMONG_NUMBERS = Set.of("na", "n/a", "nan", "null");
  private static final Pattern MEASURE =
      Pattern.compile("[-+]?\\d[\\d.,]{0,30} ?([\\p{L}\u00B0][^\\d\\s]{0,7})");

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
  private long claimed;

  Survey(String column, Source source) {
    this.column = column;
    this.source = source;
  }

  /** Counts a cell that is no gap, and returns its place among the distinct ones. */
  int add(String cell, int row) {
    Value value = values.get(cell);
    if (value == null) {
      source.claim(BYTES_PER_VALUE + 2L * cell.length());
      claimed += BYTES_PER_VALUE + 2L * cell.length();
      value = new Value(cell, values.size(), row);
      values.put(cell, value);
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
    boolean mostlyWords =
        wordCells > numberCells && (numbers.size() <= FEW_CODES || words.size() > 2);
    boolean codes =
        numbers.size() <= FEW_CODES
            && wordCells >= 3L * words.size()
            && wordCells * 20 >= numberCells;
    boolean manyWords = words.size() >= MANY_WORDS && wordCells * 10 >= numberCells;
    if (!(mostlyWords || codes || manyWords) || areMeasures(words)) {
      return Column.Kind.NUMBER;
    }
    long spaces = 0;
    for (Value value : values.values()) {
      spaces += value.text.chars().filter(c -> c == ' ').count();
    }
    boolean sentences = spaces >= (WORDS_IN_FREE_TEXT - 1L) * values.size();
    boolean varied = values.size() > Math.min(MANY_SENTENCES, (numberCells + wordCells) / 2);
    return sentences && varied ? Column.Kind.TEXT : Column.Kind.CATEGORY;
  }

  /** Whether these are many numbers with one unit, such as "12 kg". */
  private static boolean areMeasures(List<Value> words) {
    Set<String> units = new HashSet<>();
    for (Value word : words) {
      Matcher measure = MEASURE.matcher(word.text);
      if (!measure.matches()) {
        return false;
      }
      units.add(measure.group(1));
    }
    return units.size() == 1 && words.size() >= MANY_WORDS;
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
    source.claim(-claimed);
    return numbers;
  }

  private List<Value> where(Predicate<Value> test) {
    return values.values().stream().filter(test).toList();
  }

  private static long cells(List<Value> some) {
    return some.stream().mapToLong(value -> value.count).sum();
  }
}
