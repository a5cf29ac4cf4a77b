package io.halfspace.text;

import java.util.Arrays;

/**
 * The distinct n-grams of one text after another, on one thread. Each is known by a 64-bit hash of
 * its tokens, so that no string is made; among ten million, two share a hash once in 400,000
 * vocabularies.
 */
final class Grams {
  /**
   * The place of the first n-gram. Place 0 gathers the lone spaces and end marks, which are none.
   */
  static final int FIRST = 1;

  /** A longer text repeats so many n-grams that its index had better grow by need. */
  private static final int MOST_EXPECTED = 1 << 14;

  /** Hears the place of an n-gram, and its stretch of the line. */
  @FunctionalInterface
  interface Visitor {
    void visit(int place, int from, int to);
  }

  final Tokens tokens = new Tokens();

  // For each distinct n-gram: how often it occurs, and a stretch where it does.
  int[] counts = new int[256];
  int[] froms = new int[counts.length];
  int[] tos = new int[counts.length];

  final HashIndex index = new HashIndex(0);

  /** For each token, the hash of the n-gram that starts there, as n grows. */
  private long[] running = new long[0];

  /** Turns to another folded text, and returns the place after its last distinct n-gram. */
  int read(String folded, Range range) {
    return read(folded, range, null);
  }

  /** The same, telling a visitor, unless that is null, of each occurrence. */
  int read(String folded, Range range, Visitor visitor) {
    tokens.read(folded, range.words());
    int count = tokens.count;
    if (running.length < count) {
      running = new long[tokens.starts.length];
    }
    Arrays.fill(counts, 0, index.size(), 0);
    index.clear((int) Math.min(MOST_EXPECTED, 2L * count * (range.max() - range.min() + 1)));
    long seed = Tokens.extend(0, range.mark());
    index.add(Tokens.extend(seed, tokens.keys[0]));
    Arrays.fill(running, 0, count, seed);
    for (int n = 1; n <= range.max(); n++) {
      extend(running, tokens.keys, n, count - n + 1);
      for (int t = 0; n >= range.min() && t <= count - n; t++) {
        int k = index.add(running[t]);
        if (k >= counts.length) {
          grow();
        }

        counts[k]++;
        froms[k] = tokens.starts[t];
        tos[k] = tokens.ends[t + n - 1];
        if (visitor != null && k >= FIRST) {
          visitor.visit(k, froms[k], tos[k]);
        }
      }
    }
    return index.size();
  }

  /** The hash of the n-gram in this place. */
  long hash(int k) {
    return index.hash(k);
  }

  private static void extend(long[] running, long[] keys, int n, int count) {
    for (int t = 0; t < count; t++) {
      running[t] = Tokens.extend(running[t], keys[t + n - 1]);
    }
  }

  private void grow() {
    counts = Arrays.copyOf(counts, 2 * counts.length);
    froms = Arrays.copyOf(froms, counts.length);
    tos = Arrays.copyOf(tos, counts.length);
  }
}
