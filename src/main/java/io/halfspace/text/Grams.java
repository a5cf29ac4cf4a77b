package io.halfspace.text;

import java.util.Arrays;

/**
 * The distinct n-grams of one text after another, on one thread. Each is known by a 64-bit hash of
 * its code points, so that no string is made; among ten million, two share a hash once in 400,000
 * vocabularies.
 */
final class Grams {
  /** A longer text repeats so many n-grams that its index had better grow by need. */
  private static final int MOST_EXPECTED = 1 << 14;

  /** Hears an n-gram: the stretch of the line from {@code from} up to {@code to}. */
  @FunctionalInterface
  interface Visitor {
    void visit(long hash, int from, int to);
  }

  final Tokens tokens = new Tokens();

  // For each distinct n-gram: its hash, how often it occurs, and the stretch where it first does.
  long[] hashes = new long[0];
  int[] counts = new int[0];
  int[] froms = new int[0];
  int[] tos = new int[0];

  private final HashIndex index = new HashIndex(0);
  private final Visitor counter = this::count;

  /** The hash of a term: of its {@linkplain Range#mark mark}, then extended by each code point. */
  static long extend(long hash, int codePoint) {
    long product = (hash + codePoint) * 0x9E3779B97F4A7C15L;
    return product ^ product >>> 32;
  }

  /** Turns to another folded text, and returns the number of its distinct n-grams. */
  int read(String folded, Range range) {
    if (range.words()) {
      tokens.readWords(folded);
    } else {
      tokens.readCharacters(folded);
    }
    index.clear((int) Math.min(MOST_EXPECTED, tokens.count * (range.max() - range.min() + 1L)));
    forEachOccurrence(range, counter);
    return index.size();
  }

  /** The place among the distinct n-grams of one that the text has. */
  int placeOf(long hash) {
    return index.find(hash);
  }

  /** Visits every n-gram of the text last read, but for a lone space or end mark. */
  void forEachOccurrence(Range range, Visitor visitor) {
    int[] line = tokens.line;
    int[] ends = tokens.ends;
    long seed = extend(0, range.mark());
    for (int first = 0; first < tokens.count; first++) {
      int from = tokens.starts[first];
      int last = Math.min(tokens.count, first + range.max()) - 1;
      boolean blank = from == ends[first] || line[from] == ' ';
      int shortest = first + Math.max(range.min(), blank ? 2 : 1) - 1;
      long hash = seed;
      int to = from;
      for (int t = first; t <= last; t++) {
        while (to < ends[t]) {
          hash = extend(hash, line[to++]);
        }
        if (t >= shortest) {
          visitor.visit(hash, from, to);
        }
      }
    }
  }

  private void count(long hash, int from, int to) {
    int known = index.size();
    int k = index.add(hash);
    if (k < known) {
      counts[k]++;
      return;
    } else if (k == hashes.length) {
      int capacity = 2 * k + 256;
      hashes = Arrays.copyOf(hashes, capacity);
      counts = Arrays.copyOf(counts, capacity);
      froms = Arrays.copyOf(froms, capacity);
      tos = Arrays.copyOf(tos, capacity);
    }
    hashes[k] = hash;
    counts[k] = 1;
    froms[k] = from;
    tos[k] = to;
  }
}
