package io.halfspace.text;

import io.halfspace.internal.Unicode;
import io.halfspace.matrix.kernel.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Counts the training texts that each n-gram occurs in, in parallel. The n-grams of a batch of
 * texts are first dealt to shards by hash, and each shard then counts its own. So the small tables
 * stay in the cache, and neither the result nor the memory depends on the number of threads.
 */
final class Census {
  private static final int SHARD_BITS = 6;
  private static final int CHARACTERS_PER_TASK = 1 << 13;
  private static final int TASKS_PER_BATCH = 32;

  private final List<String> texts;
  private final double[] copies;
  private final List<Range> ranges;
  private final Shard[] shards = new Shard[1 << SHARD_BITS];

  /**
   * An n-gram that is common enough to be a feature.
   *
   * @param term its {@linkplain Range#mark mark} and its text
   * @param count the texts that it occurs in
   */
  record Entry(String term, double count) {}

  /** Text i counts as {@code copies[i]} texts. */
  Census(List<String> texts, double[] copies, List<Range> ranges) {
    this.texts = texts;
    this.copies = copies;
    this.ranges = ranges;
    Arrays.setAll(shards, s -> new Shard());
  }

  /** The n-grams that reach their least count, the commonest first. */
  List<Entry> take(Team team) {
    Deal[] deals = Stream.generate(Deal::new).limit(TASKS_PER_BATCH).toArray(Deal[]::new);
    Grams[] grams = Stream.generate(Grams::new).limit(team.size()).toArray(Grams[]::new);
    int[] firsts = new int[TASKS_PER_BATCH + 1];
    for (int next = 0; next < texts.size(); ) {
      firsts[0] = next;
      for (int task = 1; task <= TASKS_PER_BATCH; task++) {
        for (long characters = 0; next < texts.size() && characters < CHARACTERS_PER_TASK; ) {
          characters += texts.get(next++).length() + 1;
        }
        firsts[task] = next;
      }
      team.run(
          deals.length,
          (task, worker) -> deals[task].fill(firsts[task], firsts[task + 1], grams[worker]));
      team.run(
          shards.length,
          (s, worker) -> Arrays.stream(deals).forEach(deal -> shards[s].count(deal, s)));
    }
    List<Entry> entries = new ArrayList<>();
    Arrays.stream(shards).forEach(shard -> shard.addTo(entries));
    entries.sort((a, b) -> Double.compare(b.count, a.count));
    return entries;
  }

  /** The distinct n-grams of each of some texts, by shard. */
  private final class Deal {
    /** An n-gram is its hash, then its stretch of the lines, then its text and range. */
    private static final int STRIDE = 3;

    private final long[][] dealt = new long[shards.length][0];
    private final int[] sizes = new int[shards.length];

    /** The {@linkplain Tokens#line lines} of the texts, end to end. */
    private int[] lines = new int[0];

    private int length;

    void fill(int firstText, int endText, Grams grams) {
      Arrays.fill(sizes, 0);
      length = 0;
      for (int i = firstText; i < endText; i++) {
        String folded = Unicode.fold(texts.get(i));
        for (int r = 0; r < ranges.size() && copies[i] > 0; r++) {
          add(grams, grams.read(folded, ranges.get(r)), pair(i, r));
        }
      }
    }

    private void add(Grams grams, int count, long source) {
      for (int k = Grams.FIRST; k < count; k++) {
        int s = (int) (grams.hashes[k] >>> Long.SIZE - SHARD_BITS);
        int at = sizes[s];
        if (at == dealt[s].length) {
          dealt[s] = Arrays.copyOf(dealt[s], 2 * at + 64 * STRIDE);
        }
        dealt[s][at] = grams.hashes[k];
        dealt[s][at + 1] = pair(length + grams.froms[k], grams.tos[k] - grams.froms[k]);
        dealt[s][at + 2] = source;
        sizes[s] += STRIDE;
      }
      Tokens tokens = grams.tokens;
      if (length + tokens.length > lines.length) {
        lines = Arrays.copyOf(lines, 2 * length + tokens.length);
      }
      System.arraycopy(tokens.line, 0, lines, length, tokens.length);
      length += tokens.length;
    }
  }

  private static long pair(int high, int low) {
    return (long) high << Integer.SIZE | low;
  }

  private static int high(long pair) {
    return (int) (pair >>> Integer.SIZE);
  }

  private final class Shard {
    private final HashIndex index = new HashIndex(0);
    private double[] counts = new double[0];

    /** Null until an n-gram reaches its least count, which most never do. */
    private String[] terms = new String[0];

    void count(Deal deal, int shard) {
      long[] dealt = deal.dealt[shard];
      for (int at = 0; at < deal.sizes[shard]; at += Deal.STRIDE) {
        int k = index.add(dealt[at]);
        if (k == counts.length) {
          counts = Arrays.copyOf(counts, 2 * k + 16);
          terms = Arrays.copyOf(terms, counts.length);
        }
        counts[k] += copies[high(dealt[at + 2])];
        if (terms[k] == null) {
          Range range = ranges.get((int) dealt[at + 2]);
          if (counts[k] >= range.minCount()) {
            terms[k] =
                range.mark() + new String(deal.lines, high(dealt[at + 1]), (int) dealt[at + 1]);
          }
        }
      }
    }

    void addTo(List<Entry> entries) {
      for (int k = 0; k < index.size(); k++) {
        if (terms[k] != null) {
          entries.add(new Entry(terms[k], counts[k]));
        }
      }
    }
  }
}
