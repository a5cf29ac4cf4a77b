package io.halfspace.vision;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;

/** Learns a vocabulary: samples descriptors from the training images, whitens and clusters them. */
public final class WordLearning {
  /** The rounds that {@link #learn} reports. */
  public static final int ROUNDS = KMeans.ROUNDS;

  private static final int SAMPLES_PER_WORD = 250;
  private static final int MIN_SAMPLES = 20_000;
  private static final int MAX_SAMPLES = 1_000_000;

  /** Loading an image costs as much as describing many of its windows. */
  private static final int MIN_SAMPLES_PER_IMAGE = 16;

  private static final int WHITENING_BLOCKS = 100;

  private final WordLayout layout;
  private final Storage images;
  private final ValueRange range;
  private final SplittableRandom random;
  private final Team team;

  /** A job of learning from these images. */
  public WordLearning(WordLayout layout, Storage images, long seed, int threads) {
    this.layout = layout;
    this.images = images;
    range = ValueRange.of(images);
    random = new SplittableRandom(seed);
    team = new Team(threads);
  }

  /** Learns the words, and tells of each round of k-means. */
  public Codebook learn(double varianceKept, IntConsumer afterRound) {
    List<float[][]> blocks = sample();
    Whitening whitening =
        Whitening.learn(
            blocks.subList(0, Math.min(blocks.size(), WHITENING_BLOCKS)),
            varianceKept,
            layout.newKernel());
    whiten(blocks, whitening);
    float[][] words = KMeans.cluster(blocks, layout, random, team, afterRound);
    return new Codebook(layout, range, whitening, words);
  }

  /** Blocks of descriptors, equally many from each of some images taken in random order. */
  private List<float[][]> sample() {
    int windows = layout.windows().count();
    int wanted = Math.clamp(SAMPLES_PER_WORD * layout.words(), MIN_SAMPLES, MAX_SAMPLES);
    int perImage =
        Math.min(windows, Math.max(MIN_SAMPLES_PER_IMAGE, Math.ceilDiv(wanted, images.size())));
    int used = Math.min(images.size(), Math.ceilDiv(wanted, perImage));
    int total = used * perImage;
    Require.that(
        total >= layout.words(),
        "The %d training images have %d windows in all, too few for %d words; use fewer words or more images",
        used,
        total,
        layout.words());
    int[] order = Shuffle.range(0, images.size());
    Shuffle.inPlace(order, random);
    float[][][] blocks = new float[Math.ceilDiv(total, Descriptors.BLOCK)][][];
    long[] seeds = random.longs(blocks.length).toArray();
    Descriptors[] descriptors = new Descriptors[team.size()];
    team.forRanges(
        total,
        Descriptors.BLOCK,
        (from, to, worker) -> {
          if (descriptors[worker] == null) {
            descriptors[worker] = layout.newDescriptors(range);
          }
          SplittableRandom places = new SplittableRandom(seeds[from / Descriptors.BLOCK]);
          float[][] block = new float[layout.length()][to - from];
          for (int next = from; next < to; ) {
            int first = next % perImage;
            int[] chosen = new int[Math.min(to - next, perImage - first)];
            // One window from each equal stretch of the image's windows, so that none is taken
            // twice.
            Arrays.setAll(
                chosen,
                i ->
                    (int)
                        places.nextLong(
                            (long) (first + i) * windows / perImage,
                            (first + i + 1L) * windows / perImage));
            descriptors[worker].load(images.row(order[next / perImage]));
            descriptors[worker].gather(chosen, block, next - from);
            next += chosen.length;
          }
          descriptors[worker].finish(block, to - from);
          blocks[from / Descriptors.BLOCK] = block;
        });
    return Arrays.asList(blocks);
  }

  /** Replaces each block of descriptors by a block of whitened points. */
  private void whiten(List<float[][]> blocks, Whitening whitening) {
    float[][][] scratch = new float[team.size()][whitening.components()][Descriptors.BLOCK];
    team.run(
        blocks.size(),
        (b, worker) -> {
          float[][] points = new float[blocks.get(b)[0].length][whitening.components()];
          whitening.apply(
              blocks.get(b), points.length, scratch[worker], points, layout.newKernel());
          blocks.set(b, points);
        });
  }
}
