package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * A column of free text in a model of format version 1. Each word is hashed to one of 2²⁰ buckets,
 * and each bucket that training met is a feature, named after its words: 1 if the cell has one.
 */
final class HashedWords extends ColumnEncoder {
  static final String KIND = "hashed-words";

  private static final int BUCKET_BITS = 20;
  private static final int LONGEST_WORD = 40;

  /** For each feature the words of its bucket, joined by a bar. */
  private final List<String> names;

  /** The bucket of each feature, ascending. */
  private final int[] buckets;

  private HashedWords(Schema input, int column, List<String> names) {
    super(input, column);
    this.names = names;
    buckets = names.stream().mapToInt(words -> bucket(words.split("\\|", 2)[0])).toArray();
    Require.that(
        IntStream.range(1, buckets.length).allMatch(k -> buckets[k - 1] < buckets[k]),
        "The words of the column %s are out of order",
        Text.quote(name()));
  }

  static Encoder restore(State saved, Schema input) {
    return new HashedWords(
        input,
        column(saved, input, Column.Kind.TEXT),
        List.of(saved.text("words").split(" ", 1 << BUCKET_BITS)));
  }

  @Override
  State state() {
    return state(KIND).put("words", String.join(" ", names));
  }

  /**
   * Runs of letters and digits, in lower case. Currency signs, emoji and the characters of scripts
   * that put no spaces between words are each a word. Saved models depend on this and on the hash.
   */
  private static List<String> words(String text) {
    String folded = fold(text);
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= folded.length(); ) {
      int c = at < folded.length() ? folded.codePointAt(at) : ' ';
      int next = at + Character.charCount(c);
      boolean alone = standsAlone(c);
      if (alone || !(Character.isLetterOrDigit(c) || (at > start && isMark(c)))) {
        if (at > start) {
          words.add(folded.substring(start, Math.min(at, start + LONGEST_WORD)));
        }
        if (alone) {
          words.add(folded.substring(at, next));
        }
        start = next;
      }
      at = next;
    }
    return words;
  }

  /** How version 1 matched words and categories. */
  static String fold(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  private static boolean standsAlone(int c) {
    if (c < 128) {
      return c == '$';
    }
    int type = Character.getType(c);

    // Pictographs count by range, so that a JDK that knows newer emoji gives the same words.
    boolean pictograph = c >= 0x1F000 && c <= 0x1FAFF;
    boolean unspaced =
        c >= 0x0E00 && c <= 0x0EFF || c >= 0x3040 && c <= 0x30FF || Character.isIdeographic(c);
    return type == Character.CURRENCY_SYMBOL
        || type == Character.OTHER_SYMBOL
        || unspaced
        || pictograph;
  }

  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  /** The top bits of FNV-1a over the UTF-16 units, times the golden ratio. */
  private static int bucket(String word) {
    int hash = 0x811C9DC5;
    for (int i = 0; i < word.length(); i++) {
      hash = (hash ^ word.charAt(i)) * 0x01000193;
    }
    return hash * 0x9E3779B9 >>> Integer.SIZE - BUCKET_BITS;
  }

  @Override
  public int width() {
    return names.size();
  }

  @Override
  String featureName(int feature) {
    return name() + ":" + names.get(feature);
  }

  @Override
  String describe(int unused) {
    return "free text, " + names.size() + " hashed words";
  }

  @Override
  void write(Cells cells, FeatureRow row) {
    words(Objects.toString(cells.text(column), "")).stream()
        .mapToInt(word -> Arrays.binarySearch(buckets, bucket(word)))
        .filter(feature -> feature >= 0)
        .sorted()
        .distinct()
        .forEach(feature -> row.set(feature, 1));
  }
}
