package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Random problems of many shapes: correlated, wide, noisy, with rare classes, useless columns or
 * heavy tails.
 *
 * @param name what was drawn
 */
public record RandomProblem(String name, Dataset<Integer> train, Dataset<Integer> test) {
  private static final int TEST_ROWS = 1500;

  /** The problem with this number. */
  public static RandomProblem draw(long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int rows = (int) (60 * Math.pow(20, random.nextDouble()));
    int columns = (int) (3 * Math.pow(40, random.nextDouble()));
    int classes = new int[] {2, 2, 3, 6}[random.nextInt(4)];
    int useful = random.nextBoolean() ? columns : 1 + columns / 10;
    double correlation = random.nextBoolean() ? 0 : Math.pow(10, random.nextDouble());
    double signal = 0.3 * Math.pow(20, random.nextDouble());
    double rarity = random.nextInt(3) == 0 ? 3 : 0;
    boolean heavyTails = random.nextInt(3) == 0;
    Parameters truth = Parameters.random(classes, useful, signal / Math.sqrt(useful), random);
    truth.bias()[0] = -rarity;
    double[][] x = new double[rows + TEST_ROWS][columns];
    int[] y = new int[x.length];
    for (int i = 0; i < x.length; i++) {
      double[] z = new double[columns];
      Arrays.setAll(
          z, j -> random.nextGaussian() * (heavyTails ? Math.exp(0.7 * random.nextGaussian()) : 1));
      double shared = correlation * random.nextGaussian();
      Arrays.setAll(x[i], j -> z[j] + shared);
      // Gumbel noise on the scores draws the label from their softmax.
      double[] scores = Fixtures.scores(truth, Arrays.copyOf(z, useful));
      Arrays.setAll(scores, c -> scores[c] - Math.log(-Math.log(random.nextDouble())));
      y[i] =
          i < classes
              ? i
              : IntStream.range(0, classes)
                  .reduce((a, b) -> scores[b] > scores[a] ? b : a)
                  .orElseThrow();
    }
    Dataset<Integer> all = Dataset.of(x, y);
    return new RandomProblem(
        String.format(
            Locale.ROOT,
            "%d rows, %d of %d columns useful, %d classes, correlation %.1f, signal %.1f%s%s",
            rows,
            useful,
            columns,
            classes,
            correlation,
            signal,
            rarity > 0 ? ", a rare class" : "",
            heavyTails ? ", heavy tails" : ""),
        all.range(0, rows),
        all.range(rows, x.length));
  }

  /** The default's test log loss, over the least of any λ from 10⁻⁶ to 10 in half decades. */
  public double lossOverBest() {
    double best = Double.POSITIVE_INFINITY;
    for (int k = 2; k >= -12; k--) {
      Trainer given = Trainer.softmax().withRegularizer(Regularizer.l2(Math.pow(10, k / 2.0)));
      double loss = given.fit(train).evaluate(test).logLoss();
      if (loss > 1.5 * best) {
        break;
      }
      best = Math.min(best, loss);
    }
    return Trainer.softmax().fit(train).evaluate(test).logLoss() / best;
  }
}
