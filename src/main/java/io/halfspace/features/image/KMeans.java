package io.halfspace.features.image;

import io.halfspace.features.FitContext;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Lloyd's algorithm: assign each point to its nearest centre, move each centre to its points' mean.
 */
final class KMeans {
  private static final int ROUNDS = 10;

  private KMeans() {}

  /**
   * The centres of {@code k} clusters. They start as random directions, not as points, since images
   * with a plain background hold the same point very many times.
   *
   * @param blocks points in the form that {@link Centres} takes, centred on the origin
   */
  static float[][] cluster(
      List<float[][]> blocks,
      int k,
      Supplier<Kernel> kernels,
      SplittableRandom random,
      FitContext context) {
    int dimensions = blocks.get(0)[0].length - Centres.EXTRA;
    double[][] centres = new double[k][dimensions];
    for (double[] centre : centres) {
      Arrays.setAll(centre, d -> random.nextGaussian());
      Vectors.scale(0.1 / Math.sqrt(Vectors.dot(centre, centre)), centre);
    }
    Team team = new Team(context.threads());
    Kernel[] kernel = Stream.generate(kernels).limit(team.size()).toArray(Kernel[]::new);
    float[][][] scratch = new float[team.size()][Centres.TILE][k];
    int[][] nearest = new int[blocks.size()][Descriptors.BLOCK];
    for (int round = 1; round <= ROUNDS; round++) {
      Centres current = new Centres(Floats.narrow(centres));
      team.run(
          blocks.size(),
          (b, worker) ->
              current.measure(
                  blocks.get(b),
                  blocks.get(b).length,
                  scratch[worker],
                  kernel[worker],
                  (point, distances) -> nearest[b][point] = Floats.argMin(distances, k)));
      centres = means(blocks, nearest, k, kernel[0], random);
      context.progress().report("Learning visual words", round, ROUNDS);
    }
    return Floats.narrow(centres);
  }

  /** A centre that has no points moves to a random one. */
  private static double[][] means(
      List<float[][]> blocks, int[][] nearest, int k, Kernel kernel, SplittableRandom random) {
    int dimensions = blocks.get(0)[0].length - Centres.EXTRA;
    double[][] means = new double[k][dimensions];
    int[] counts = new int[k];
    for (int b = 0; b < blocks.size(); b++) {
      float[][] points = blocks.get(b);
      for (int i = 0; i < points.length; i++) {
        kernel.accumulate(points[i], means[nearest[b][i]], 0, dimensions);
        counts[nearest[b][i]]++;
      }
    }
    for (int c = 0; c < k; c++) {
      if (counts[c] > 0) {
        Vectors.scale(1.0 / counts[c], means[c]);
      } else {
        float[][] points = blocks.get(random.nextInt(blocks.size()));
        kernel.convert(points[random.nextInt(points.length)], 0, means[c], dimensions);
      }
    }
    return means;
  }
}
