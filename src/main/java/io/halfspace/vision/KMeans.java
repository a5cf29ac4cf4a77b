package io.halfspace.vision;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Lloyd's algorithm: assign each point to its nearest centre, move each centre to its points' mean.
 * With two {@linkplain Centres sides}, a point of −c counts for c with its sign turned.
 */
final class KMeans {
  static final int ROUNDS = 10;

  private KMeans() {}

  /**
   * The layout's words. They start as random directions, not as points, since images with a plain
   * background hold the same point very many times.
   *
   * @param blocks points, centred on the origin
   */
  static float[][] cluster(
      List<float[][]> blocks,
      WordLayout layout,
      SplittableRandom random,
      Team team,
      IntConsumer afterRound) {
    int sides = layout.learnsOppositePairs() ? 2 : 1;
    double[][] free = new double[layout.words() / sides][blocks.get(0)[0].length];
    for (double[] centre : free) {
      Arrays.setAll(centre, d -> random.nextGaussian());
      Vectors.scale(0.1 / Math.sqrt(Vectors.dot(centre, centre)), centre);
    }
    Kernel[] kernel = Stream.generate(layout::newKernel).limit(team.size()).toArray(Kernel[]::new);
    float[][][] scratch = new float[team.size()][][];
    Arrays.setAll(scratch, worker -> Centres.newScratch(layout.words()));
    float[][] spare = new float[team.size()][layout.words()];
    int[][] nearest = new int[blocks.size()][Descriptors.BLOCK];
    for (int round = 1; round <= ROUNDS; round++) {
      Centres current = new Centres(allSides(free, sides));
      team.run(
          blocks.size(),
          (b, worker) ->
              current.measure(
                  blocks.get(b),
                  blocks.get(b).length,
                  scratch[worker],
                  kernel[worker],
                  (point, products) ->
                      nearest[b][point] = current.nearest(products, spare[worker])));
      moveToMeans(free, blocks, nearest, random);
      afterRound.accept(round);
    }
    return allSides(free, sides);
  }

  private static float[][] allSides(double[][] free, int sides) {
    double[][] all = Arrays.copyOf(free, sides * free.length);
    for (int c = free.length; c < all.length; c++) {
      all[c] = free[c - free.length].clone();
      Vectors.scale(-1, all[c]);
    }
    return Floats.narrow(all);
  }

  /** A centre that has no points moves to a random one. */
  private static void moveToMeans(
      double[][] free, List<float[][]> blocks, int[][] nearest, SplittableRandom random) {
    int dimensions = free[0].length;
    double[][] sums = new double[2 * free.length][dimensions];
    int[] counts = new int[free.length];
    for (int b = 0; b < blocks.size(); b++) {
      float[][] points = blocks.get(b);
      for (int i = 0; i < points.length; i++) {
        Conversions.accumulate(points[i], sums[nearest[b][i]], 0, dimensions);
        counts[nearest[b][i] % free.length]++;
      }
    }
    for (int c = 0; c < free.length; c++) {
      free[c] = sums[c];
      if (counts[c] > 0) {
        Vectors.addScaled(-1, sums[free.length + c], free[c]);
        Vectors.scale(1.0 / counts[c], free[c]);
      } else {
        float[][] points = blocks.get(random.nextInt(blocks.size()));
        Conversions.convert(points[random.nextInt(points.length)], 0, free[c], dimensions);
      }
    }
  }
}
