package io.halfspace.features.pipeline;

import io.halfspace.data.table.Spelling;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.TableStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A column of free text. Each word is hashed to one of 2²⁰ buckets, and each bucket that training
 * met is a feature, named after its words: 1 if the cell has such a word.
 */
public final class WordEncoder implements ColumnEncoder {
  private static final int BUCKET_BITS = 20;
  private static final int LONGEST_WORD = 40;
  private static final int WORDS_IN_A_NAME = 3;

  private final String column;
  private final List<String> names;

  /** A bit for each bucket that is a feature. */
  private final long[] used = new long[1 << BUCKET_BITS - 6];

  /** The number of features before each group of 64 buckets. */
  private final int[] before = new int[used.length];

  /** An encoder from the names of its features: each bucket's words, joined by a bar. */
  public WordEncoder(String column, List<String> names) {
    this.column = column;
    this.names = List.copyOf(names);
    int previous = -1;
    for (String name : names) {
      int bucket = bucket(name.contains("|") ? name.substring(0, name.indexOf('|')) : name);
      if (bucket <= previous) {
        throw Require.failure("The words of the column %s are out of order", Text.quote(column));
      }
      used[bucket >> 6] |= 1L << bucket;
      previous = bucket;
    }
    for (int g = 1; g < used.length; g++) {
      before[g] = before[g - 1] + Long.bitCount(used[g - 1]);
    }
  }

  static ColumnEncoder fit(TableStorage table, int j) {
    String column = table.name(j);
    Map<Integer, List<String>> wordsOfBucket = new HashMap<>();
    for (int i = 0; i < table.size(); i++) {
      Team.stopIfInterrupted();
      for (String word : words(Objects.toString(table.text(i, j), ""))) {
        List<String> words = wordsOfBucket.computeIfAbsent(bucket(word), b -> new ArrayList<>(1));
        if (words.size() < WORDS_IN_A_NAME && !words.contains(word)) {
          words.add(word);
        }
      }
    }
    List<String> names =
        wordsOfBucket.keySet().stream()
            .sorted()
            .map(b -> String.join("|", wordsOfBucket.get(b)))
            .toList();
    return names.isEmpty()
        ? new LeftOut(column, "it has no words")
        : new WordEncoder(column, names);
  }

  /**
   * Runs of letters and digits, in lower case. Currency signs, emoji and the characters of scripts
   * that put no spaces between words are each a word. Saved models depend on this and on the hash.
   */
  private static List<String> words(String text) {
    String folded = Spelling.fold(text);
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

  private static boolean standsAlone(int c) {
    if (c < 128) {
      return c == '$';
    }
    int type = Character.getType(c);

    // Pictographs count by range, so that a JDK that knows newer emoji gives the same words.
    boolean pictograph = c >= 0x1F000 && c <= 0x1FAFF;
    return type == Character.CURRENCY_SYMBOL
        || type == Character.OTHER_SYMBOL
        || Spelling.isUnspaced(c)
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
  public String column() {
    return column;
  }

  /** For each feature its words, joined by a bar. */
  public List<String> names() {
    return names;
  }

  @Override
  public int width() {
    return names.size();
  }

  @Override
  public String featureName(int feature) {
    return column + ":" + names.get(feature);
  }

  @Override
  public String describe() {
    return "free text, " + names.size() + " hashed words";
  }

  @Override
  public void encode(String text, FeatureRow row) {
    List<String> words = words(text);
    int[] buckets = new int[words.size()];
    Arrays.setAll(buckets, k -> bucket(words.get(k)));
    Arrays.sort(buckets);
    for (int k = 0; k < buckets.length; k++) {
      long group = used[buckets[k] >> 6];
      long bit = 1L << buckets[k];
      if ((group & bit) != 0 && (k == 0 || buckets[k] != buckets[k - 1])) {
        row.set(before[buckets[k] >> 6] + Long.bitCount(group & bit - 1), 1);
      }
    }
  }

  @Override
  public void encodeGap(FeatureRow row) {}
}
