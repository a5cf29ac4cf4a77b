package io.halfspace.text;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The n-grams that are features, each with its inverse document frequency. Terms of all kinds share
 * one numbering, and one that training never saw has an IDF too, so a term could be appended
 * without changing any other's place or value. Immutable.
 */
public final class Terms {
  /** No n-gram holds one, since it counts as a space. */
  private static final char END = '\n';

  /** Each term is its {@linkplain Range#mark mark}, its n-gram and {@link #END}. */
  private final String text;

  private final int[] starts;
  private final HashIndex index;
  private final float[] idf;
  private final float unknownIdf;

  private Terms(String text, float[] idf, float unknownIdf) {
    this.text = text;
    this.idf = idf;
    this.unknownIdf = unknownIdf;
    starts = new int[idf.length + 1];
    index = new HashIndex(idf.length);
    for (int term = 0; term < idf.length; term++) {
      int end = text.indexOf(END, starts[term]);
      if (end < starts[term] + 2 || index.add(hash(starts[term], end)) != term) {
        throw Require.failure("term %d of %d is missing or repeated", term, idf.length);
      }
      starts[term + 1] = end + 1;
    }
    Require.that(
        starts[idf.length] == text.length(),
        "there are more terms than the %d that have an IDF",
        idf.length);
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
   * The commonest n-grams of some texts, with idf = 1 + ln((1 + texts) / (1 + texts with the
   * term)).
   *
   * @param copies how many texts each one counts as
   * @param withIdf false for an IDF of 1 throughout
   */
  public static Terms learn(
      List<String> texts,
      double[] copies,
      List<Range> ranges,
      int most,
      boolean withIdf,
      int threads) {
    double total = Vectors.sum(copies);
    List<Census.Entry> entries = new Census(texts, copies, ranges).take(new Team(threads));
    StringBuilder text = new StringBuilder();
    float[] idf = new float[Math.min(most, entries.size())];
    for (int term = 0; term < idf.length; term++) {
      double count = entries.get(term).count();
      text.append(entries.get(term).term()).append(END);
      boolean asBefore = term > 0 && count == entries.get(term - 1).count();
      idf[term] = asBefore ? idf[term - 1] : withIdf ? idf(total, count) : 1;
    }
    return new Terms(text.toString(), idf, withIdf ? idf(total, 1) : 1);
  }

  private static float idf(double texts, double withTerm) {
    return (float) (1 + StrictMath.log((1 + texts) / (1 + withTerm)));
  }

  /** The terms that {@link #addTo} saved. */
  public static Terms restore(State saved) {
    int[] codePoints = saved.integers("terms");
    Require.that(
        Arrays.stream(codePoints).allMatch(Character::isValidCodePoint),
        "a term is not Unicode text");
    double[] wide = saved.vector("idf");
    float[] idf = new float[wide.length];
    for (int term = 0; term < idf.length; term++) {
      idf[term] = checked(wide[term]);
    }
    return new Terms(
        new String(codePoints, 0, codePoints.length), idf, checked(saved.number("unknownIdf")));
  }

  private static float checked(double idf) {
    if (!(idf >= 1 && idf <= Float.MAX_VALUE)) {
      throw Require.failure("an IDF must be finite and at least 1, but is %s", idf);
    }
    return (float) idf;
  }

  /** Adds the terms to a state. */
  public State addTo(State state) {
    return state
        .put("terms", text.codePoints().toArray())
        .put("idf", IntStream.range(0, size()).mapToDouble(term -> idf[term]).toArray())
        .put("unknownIdf", (double) unknownIdf);
  }

  /** The number of terms. */
  public int size() {
    return idf.length;
  }

  /** Whether a term is of words, and not of characters. */
  public boolean isOfWords(int term) {
    return text.charAt(starts[term]) == Range.WORDS;
  }

  /** The text of a term. Words have a space between them, and before or after at an end. */
  public String gram(int term) {
    return text.substring(starts[term] + 1, starts[term + 1] - 1);
  }

  /** The term with this hash, or {@link HashIndex#ABSENT}. */
  int find(long hash) {
    return index.find(hash);
  }

  float idf(int term) {
    return term == HashIndex.ABSENT ? unknownIdf : idf[term];
  }
}
