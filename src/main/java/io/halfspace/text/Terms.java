package io.halfspace.text;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The n-grams that are features, each with the factor on its count. Terms of all kinds share one
 * numbering, and one that training never saw has a factor too, so a term could be appended without
 * changing any other's place or value. Immutable.
 */
public final class Terms {
  /** No n-gram holds one, since it counts as a space. */
  static final char END = '\n';

  /** Each term is its {@linkplain Range#mark mark}, its n-gram and {@link #END}. */
  private final String text;

  private final int[] starts;
  private final HashIndex index;
  private final float[] factors;
  private final float unknownFactor;

  private Terms(String text, float[] factors, float unknownFactor) {
    this.text = text;
    this.factors = factors;
    this.unknownFactor = unknownFactor;
    starts = new int[factors.length + 1];
    index = new HashIndex(factors.length);
    for (int term = 0; term < factors.length; term++) {
      int end = text.indexOf(END, starts[term]);
      if (end < starts[term] + 2 || index.add(hash(starts[term], end)) != term) {
        throw Require.failure("term %d of %d is missing or repeated", term, factors.length);
      }
      starts[term + 1] = end + 1;
    }
    Require.that(
        starts[factors.length] == text.length(),
        "there are more terms than the %d that have a factor",
        factors.length);
  }

  /** The hash that {@link Grams} gives the term in this stretch of the text. */
  private long hash(int from, int to) {
    boolean words = text.charAt(from) == Range.WORDS;
    long hash = Tokens.extend(0, text.charAt(from));
    long word = 0;
    for (int at = from + 1; at < to; ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (words && c != ' ') {
        word = Tokens.extend(word, c);
      } else {
        hash = Tokens.extend(hash, words ? word : c);
        word = 0;
      }
    }
    return words ? Tokens.extend(hash, word) : hash;
  }

  /**
   * The commonest n-grams of some texts. A term's factor is 1, or its idf = 1 + ln((1 + texts) / (1
   * + texts with the term)), and may be multiplied by its {@linkplain Tallies#contrast contrast}.
   */
  public static Terms learn(
      List<Example> examples,
      List<Range> ranges,
      int most,
      boolean withIdf,
      boolean withContrast,
      int threads) {
    double total = examples.stream().mapToDouble(Example::copies).sum();
    List<Census.Entry> entries = new Census(examples, ranges).take(new Team(threads));
    StringBuilder text = new StringBuilder();
    float[] factors = new float[Math.min(most, entries.size())];
    double idf = 1;
    for (int term = 0; term < factors.length; term++) {
      Census.Entry entry = entries.get(term);
      text.append(entry.term());
      if (withIdf && (term == 0 || entry.count() != entries.get(term - 1).count())) {
        idf = idf(total, entry.count());
      }
      factors[term] = (float) (withContrast ? idf * entry.contrast() : idf);
    }
    return new Terms(text.toString(), factors, withIdf ? (float) idf(total, 1) : 1);
  }

  /** Appends the term for a stretch of a {@linkplain Tokens#line line}. */
  static void append(StringBuilder text, Range range, int[] line, int from, int to) {
    text.append(range.mark());
    for (int at = from; at < to; at++) {
      text.appendCodePoint(line[at]);
    }
    text.append(END);
  }

  private static double idf(double texts, double withTerm) {
    return 1 + StrictMath.log((1 + texts) / (1 + withTerm));
  }

  /** The terms that {@link #addTo} saved. */
  public static Terms restore(State saved) {
    int[] codePoints = saved.integers("terms");
    Require.that(
        Arrays.stream(codePoints).allMatch(Character::isValidCodePoint),
        "a term is not Unicode text");
    double[] wide = saved.vector("factors");
    float[] factors = new float[wide.length];
    for (int term = 0; term < factors.length; term++) {
      factors[term] = checked(wide[term]);
    }
    return new Terms(
        new String(codePoints, 0, codePoints.length),
        factors,
        checked(saved.number("unknownFactor")));
  }

  private static float checked(double factor) {
    if (!(factor >= Float.MIN_NORMAL && factor <= Float.MAX_VALUE)) {
      throw Require.failure("a factor must be finite and above 0, but is %s", factor);
    }
    return (float) factor;
  }

  /** Adds the terms to a state. */
  public State addTo(State state) {
    return state
        .put("terms", text.codePoints().toArray())
        .put("factors", IntStream.range(0, size()).mapToDouble(term -> factors[term]).toArray())
        .put("unknownFactor", (double) unknownFactor);
  }

  /**
   * With more terms, given as {@link #text} has them. Each keeps the factor that it had as unknown.
   */
  Terms plus(String more, int count) {
    float[] longer = Arrays.copyOf(factors, size() + count);
    Arrays.fill(longer, size(), longer.length, unknownFactor);
    return new Terms(text + more, longer, unknownFactor);
  }

  /** The number of terms. */
  public int size() {
    return factors.length;
  }

  /** Whether a term is of words, and not of characters. */
  public boolean isOfWords(int term) {
    return text.charAt(starts[term]) == Range.WORDS;
  }

  /** The text of a term. Words have a space between them, and before or after at an end. */
  public String gram(int term) {
    return text.substring(starts[term] + 1, starts[term + 1] - 1);
  }

  /** Overwrites {@code found[k]} with the term of n-gram k, or with {@link HashIndex#ABSENT}. */
  void find(Grams grams, int[] found) {
    index.findAll(grams.index, found);
  }

  float factor(int term) {
    return term == HashIndex.ABSENT ? unknownFactor : factors[term];
  }
}
