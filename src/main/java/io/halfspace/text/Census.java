package io.halfspace.text;

import io.halfspace.internal.Unicode;
import io.halfspace.matrix.kernel.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts the training texts that each n-gram occurs in, in parallel. The n-grams of a batch of
 * texts are first dealt to shards by hash, and each shard then counts its own. So the small tables
 * stay in the cache, and neither the result nor the memory depends on the number of threads.
 */
final class Census {
  private static final int SHARD_BITS = 6;
  private static final int CHARACTERS_PER_TASK = 1 << 12;
  private static final int TASKS_PER_BATCH = 16;

  /** Class after class. */
  private final List<Example> texts;

  /** The characters in the texts of each class. */
  private final double[] classSizes;

  /** At most two: of words, and of characters. */
  private final List<Range> ranges;

  private final Shard[] shards = new Shard[1 << SHARD_BITS];

  Census(List<Example> examples, List<Range> ranges) {
    texts = examples.stream().sorted(Comparator.comparingInt(Example::label)).toList();
    classSizes = new double[texts.getLast().label() + 1];
    texts.forEach(
        example -> classSizes[example.label()] += example.copies() * example.text().length());
    this.ranges = ranges;
    Arrays.setAll(shards, s -> new Shard());
  }

  /**
   * An n-gram that has reached its least count.
   *
   * @param term as {@link Terms} writes it
   * @param contrast see {@link Tallies#contrast}
   */
  record Entry(String term, float count, double contrast) {}

  /** The n-grams that reach their least count, the commonest first. */
  List<Entry> take(Team team) {
    Deal[] deals = Stream.generate(Deal::new).limit(TASKS_PER_BATCH).toArray(Deal[]::new);
    Grams[] grams = Stream.generate(Grams::new).limit(team.size()).toArray(Grams[]::new);
    int[] firsts = new int[TASKS_PER_BATCH + 1];
    for (int next = 0; next < texts.size(); ) {
      firsts[0] = next;
      for (int task = 1; task <= TASKS_PER_BATCH; task++) {
        for (long characters = 0; next < texts.size() && characters < CHARACTERS_PER_TASK; ) {
          characters += texts.get(next++).text().length() + 1;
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
    team.run(shards.length, (s, worker) -> shards[s].finish());
    List<Entry> entries = Arrays.stream(shards).flatMap(shard -> shard.entries.stream()).toList();
    // Sorting numbers is several times quicker than sorting objects. Counts order as their bits do.
    long[] order = new long[entries.size()];
    Arrays.setAll(order, k -> pair(-Float.floatToIntBits(entries.get(k).count), k));
    Arrays.sort(order);
    return Arrays.stream(order).mapToObj(key -> entries.get((int) key)).toList();
  }

  /** The distinct n-grams of each of some texts, by shard. */
  private final class Deal {
    /** An n-gram is its hash, then its start in the lines, its length, its text and its range. */
    private static final int STRIDE = 2;

    private static final int LENGTH_SHIFT = 16;

    private final long[][] dealt = new long[shards.length][0];
    private final int[] sizes = new int[shards.length];

    /** The {@linkplain Tokens#line lines} of the texts, end to end. */
    private int[] lines = new int[0];

    private int length;
    private int firstText;

    void fill(int first, int endText, Grams grams) {
      firstText = first;
      Arrays.fill(sizes, 0);
      length = 0;
      for (int i = firstText; i < endText; i++) {
        String folded = Unicode.fold(texts.get(i).text());
        for (int r = 0; r < ranges.size(); r++) {
          add(grams, grams.read(folded, ranges.get(r)), (i - first) << 1 | r);
        }
      }
    }

    private void add(Grams grams, int count, int source) {
      for (int k = Grams.FIRST; k < count; k++) {
        int s = (int) (grams.hash(k) >>> Long.SIZE - SHARD_BITS);
        int at = sizes[s];
        if (at == dealt[s].length) {
          dealt[s] = Arrays.copyOf(dealt[s], 2 * at + 64 * STRIDE);
        }
        dealt[s][at] = grams.hash(k);
        dealt[s][at + 1] =
            pair(length + grams.froms[k], (grams.tos[k] - grams.froms[k]) << LENGTH_SHIFT | source);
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
    private final Tallies tallies = new Tallies(classSizes);
    private final List<Entry> entries = new ArrayList<>();

    // The n-grams that have reached their least count, which most never do: their terms and
    // numbers.
    private final StringBuilder terms = new StringBuilder();
    private final IntStream.Builder numbers = IntStream.builder();

    void count(Deal deal, int shard) {
      long[] dealt = deal.dealt[shard];
      for (int at = 0; at < deal.sizes[shard]; at += Deal.STRIDE) {
        int k = index.add(dealt[at]);
        int source = (int) dealt[at + 1] & (1 << Deal.LENGTH_SHIFT) - 1;
        Example text = texts.get(deal.firstText + (source >> 1));
        Range range = ranges.get(source & 1);
        float before = tallies.add(k, text.label(), (float) text.copies());
        if (before < range.minCount() && tallies.count(k) >= range.minCount()) {
          int from = high(dealt[at + 1]);
          Terms.append(
              terms, range, deal.lines, from, from + ((int) dealt[at + 1] >> Deal.LENGTH_SHIFT));
          numbers.add(k);
        }
      }
    }

    void finish() {
      int start = 0;
      for (int k : numbers.build().toArray()) {
        int end = terms.indexOf(String.valueOf(Terms.END), start) + 1;
        entries.add(new Entry(terms.substring(start, end), tallies.count(k), tallies.contrast(k)));
        start = end;
      }
    }
  }
}
