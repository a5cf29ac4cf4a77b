package io.halfspace.table;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** The distinct cells of a column, from which follows its kind. */
final class Survey {
  private static final int BYTES_PER_VALUE = 200;
  private static final int RECENT_BITS = 7;
  private static final int LONGEST_RECENT = 32;
  private static final int FEW_CODES = 20;
  private static final int MANY_WORDS = 10;
  private static final int WORDS_IN_FREE_TEXT = 5;
  private static final int MANY_SENTENCES = 100;
  private static final int FEW_SINGLES = 8;

  /** Counted in bytes, so that one ideograph is enough. */
  private static final int LETTERS_IN_SHORT_TEXT = 3;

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

  /** One token with a digit in it, such as a hash or a customer number. */
  private static final Pattern CODE = Pattern.compile("[A-Za-z_-]*+\\d[\\w-]*+");

  /** A distinct cell. */
  static final class Value {
    final String text;
    final int place;
    final int firstRow;
    final boolean gap;
    int count;

    Value(String text, int place, int firstRow, boolean gap) {
      this.text = text;
      this.place = place;
      this.firstRow = firstRow;
      this.gap = gap;
    }
  }

  private final Source source;
  private final Map<String, Value> values = new LinkedHashMap<>();

  /** Short cells by their hash, so that a category met before costs no string. */
  private final Value[] recent = new Value[1 << RECENT_BITS];

  private final byte[][] recentTexts = new byte[1 << RECENT_BITS][];

  private int[] placeOfRow = new int[8];
  private int rows;

  Survey(Source source) {
    this.source = source;
    source.claim((long) Long.BYTES << RECENT_BITS);
  }

  /**
   * Counts the next row's cell of UTF-8, and returns its place among the distinct ones; NaN for a
   * gap.
   */
  double add(byte[] text, int from, int to) {
    int slot = to - from;
    for (int at = from; at < to && to - from <= LONGEST_RECENT; at++) {
      slot = 31 * slot + text[at];
    }
    slot = slot * 0x9E3779B9 >>> Integer.SIZE - RECENT_BITS;
    Value value = recent[slot];
    if (value == null
        || !Arrays.equals(recentTexts[slot], 0, recentTexts[slot].length, text, from, to)) {
      String cell = new String(text, from, to - from, StandardCharsets.UTF_8);

      value = values.get(cell);
      if (value == null) {
        source.claim(BYTES_PER_VALUE + 2L * cell.length());
        value = new Value(cell, values.size(), rows, source.rules().isGap(cell));
        values.put(cell, value);
      }
      if (to - from <= LONGEST_RECENT) {
        recent[slot] = value;
        recentTexts[slot] = Arrays.copyOfRange(text, from, to);
      }
    }
    if (rows == placeOfRow.length) {
      source.claim((long) Integer.BYTES * rows);
      placeOfRow = Arrays.copyOf(placeOfRow, 2 * rows);
    }
    placeOfRow[rows++] = value.place;
    value.count++;
    return value.gap ? Double.NaN : value.place;
  }

  /** The number of rows. */
  int size() {
    return rows;
  }

  /** The number of distinct cells, gaps included. */
  int places() {
    return values.size();
  }

  /** The distinct cells that are no gaps, in the order of their first rows. */
  List<Value> values() {
    return values.values().stream().filter(value -> !value.gap).toList();
  }

  /** Gives each row's cell. */
  IntFunction<String> cells() {
    String[] texts = values.keySet().toArray(new String[0]);
    int[] places = placeOfRow;
    return row -> texts[places[row]];
  }

  /**
   * What the column holds. Numbers among words are categories only if they look like codes (2, 4,
   * more) or the words are many; a few stray words among numbers are typos, and refused later.
   *
   * @param identifier whether the heading is that of an identifier
   */
  Kind kind(boolean identifier) {
    List<Value> numbers = new ArrayList<>();
    List<Value> words = new ArrayList<>();
    for (Value value : values()) {
      if (DecimalMark.isNumber(value.text)) {
        numbers.add(value);
      } else if (!source.rules().isGapAmongNumbers(value.text)) {
        words.add(value);
      }
    }
    long numberCells = cells(numbers);
    long wordCells = cells(words);
    long fractions =
        numbers.stream()
            .filter(number ->
                DecimalMark.POINT.parse(number.text) % 1 != 0
                    && DecimalMark.COMMA.parse(number.text) % 1 != 0)
            .count();
    boolean mayBeCodes = numbers.size() <= FEW_CODES && fractions <= 2;
    boolean mostlyWords = wordCells > numberCells && (mayBeCodes || words.size() > 2);
    boolean codes = mayBeCodes && wordCells >= 3L * words.size() && wordCells * 20 >= numberCells;
    boolean manyWords = words.size() >= MANY_WORDS && wordCells * 10 >= numberCells;
    boolean placeholders =
        numbers.size() > 1
            && words.stream().allMatch(word -> PLACEHOLDER.matcher(word.text).matches());
    if (words.isEmpty()
        || !(mostlyWords || codes || manyWords)
        || placeholders
        || areMeasures(words)) {
      return Kind.NUMBER;
    }
    return areSentences(values()) || (!identifier && areShortTexts(values()))
        ? Kind.TEXT
        : Kind.CATEGORY;
  }

  private static boolean areSentences(List<Value> all) {
    long spaces = all.stream().mapToLong(value -> wordBreaks(value.text)).sum();
    return spaces >= (WORDS_IN_FREE_TEXT - 1L) * all.size()
        && all.size() > Math.min(MANY_SENTENCES, cells(all) / 2);
  }

  /**
   * Whether whole cells would say too little, and their words more. The share of cells that occur
   * once is the chance that a later cell is new (Good and Turing). Serial numbers such as "order
   * 17" have no words that differ.
   */
  private static boolean areShortTexts(List<Value> all) {
    long singles = all.stream().filter(value -> value.count == 1).count();
    long codes = all.stream().filter(value -> CODE.matcher(value.text).matches()).count();
    if (singles <= FEW_SINGLES || 3 * singles < cells(all) || 2 * codes > all.size()) {
      return false;
    }
    String first = letters(all.get(0));
    return all.stream().anyMatch(value -> !letters(value).equals(first))
        && all.stream()
                .mapToLong(value -> letters(value).getBytes(StandardCharsets.UTF_8).length)
                .sum()
            >= (long) LETTERS_IN_SHORT_TEXT * all.size();
  }

  private static String letters(Value value) {
    StringBuilder letters = new StringBuilder();
    value.text.codePoints().filter(Character::isLetter).forEach(letters::appendCodePoint);
    return letters.toString();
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

  private static long cells(List<Value> some) {
    return some.stream().mapToLong(value -> value.count).sum();
  }
}
