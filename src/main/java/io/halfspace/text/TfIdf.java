package io.halfspace.text;

import io.halfspace.internal.Unicode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * x[term] = (1 + ln count)·factor[term], with the n-grams of each range brought to unit length.
 * Those that are no terms count in the length too, so a new text is on the footing of the training
 * texts. One thread uses it at a time.
 */
public final class TfIdf {
  private static final double[] LOG_COUNTS =
      IntStream.range(0, 64).mapToDouble(TfIdf::logCount).toArray();

  /** A model keeps its scratch space, which one huge request must not swell for good. */
  private static final int LONGEST_TO_KEEP_ROOM_FOR = 1 << 15;

  /** Hears the features that are not zero. */
  @FunctionalInterface
  public interface Sink {
    /** Takes the first {@code count} of some terms and their values, in arrays that are reused. */
    void set(int[] terms, double[] values, int count);
  }

  /**
   * A word or phrase of a text.
   *
   * @param text as it stands in the folded text
   * @param count how often it occurs
   * @param effect its share of a score
   */
  public record Phrase(String text, int count, double effect) {}

  private final Terms terms;
  private final List<Range> ranges;
  private final boolean counting;
  private Grams grams = new Grams();

  // For each distinct n-gram of the range last weighed.
  private int[] found = new int[0];
  private double[] values = new double[0];

  /** A vectoriser; unless {@code counting}, an n-gram counts once however often it occurs. */
  public TfIdf(Terms terms, List<Range> ranges, boolean counting) {
    this.terms = terms;
    this.ranges = ranges;
    this.counting = counting;
  }

  /** Gives the features of a text, in no order. Their values are exactly floats. */
  public void write(String text, Sink sink) {
    write(text, null, sink);
  }

  /**
   * The same, where an n-gram that is no term may become one of {@code more}, unless that is null.
   */
  public void write(String text, NewTerms more, Sink sink) {
    String folded = Unicode.fold(text);
    for (int r = 0; r < ranges.size(); r++) {
      int count = weigh(folded, ranges.get(r));
      int kept = 0;
      for (int k = Grams.FIRST; k < count; k++) {
        boolean takes = more != null && found[k] == HashIndex.ABSENT;
        int term = takes ? more.take(grams, k, ranges.get(r)) : found[k];
        found[kept] = term;
        values[kept] = values[k];
        kept += ~term >>> 31; // 1 unless it is absent, with no branch to mispredict
      }
      sink.set(found, values, kept);
    }
    if (folded.length() > LONGEST_TO_KEEP_ROOM_FOR) {
      grams = new Grams();
      found = new int[0];
      values = new double[0];
    }
  }

  private int weigh(String folded, Range range) {
    int count = grams.read(folded, range);
    if (count > found.length) {
      found = new int[grams.counts.length];
      values = new double[found.length];
    }
    terms.find(grams, found);
    double squares = 0;
    for (int k = Grams.FIRST; k < count; k++) {
      int times = counting ? grams.counts[k] : 1;
      values[k] =
          (times < LOG_COUNTS.length ? LOG_COUNTS[times] : logCount(times))
              * terms.factor(found[k]);
      squares += values[k] * values[k];
    }
    double scale = 1 / Math.sqrt(squares);
    for (int k = Grams.FIRST; k < count; k++) {
      values[k] = (float) (values[k] * scale);
    }
    return count;
  }

  private static double logCount(int count) {
    return 1 + StrictMath.log(count);
  }

  /**
   * Splits Σ weight[term]·x[term] among the words and phrases of a text. An n-gram of words is a
   * phrase. The effect of an n-gram of characters goes to the words that hold those characters.
   */
  public List<Phrase> explain(String text, IntToDoubleFunction weight) {
    String folded = Unicode.fold(text);
    Phrases phrases = new Phrases(folded);
    for (Range range : ranges) {
      weigh(folded, range);
      int[] counts = grams.counts.clone();
      int[] wordAt = phrases.wordAt(grams.tokens);
      grams.read(
          folded,
          range,
          (k, from, to) -> {
            if (found[k] != HashIndex.ABSENT) {
              int[] words = Arrays.stream(wordAt, from, to).filter(word -> word >= 0).toArray();
              double effect = weight.applyAsDouble(found[k]) * values[k] / counts[k];
              if (range.words()) {
                phrases.add(words[0], words[words.length - 1], effect);
              } else {
                Arrays.stream(words)
                    .forEach(word -> phrases.add(word, word, effect / words.length));
              }
            }
          });
    }
    return phrases.sums();
  }
}
