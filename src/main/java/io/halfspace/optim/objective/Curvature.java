package io.halfspace.optim.objective;

import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;

/** How sharply a loss or a penalty bends, found by probing, so that users' own are covered too. */
public final class Curvature {
  private static final int SAMPLE = 256;
  private static final double OUT_OF_THE_RACE = -20;

  private Curvature() {}

  /**
   * |g|²/(2·loss) over a sample of rows: the curvature of the parabola with the loss's value and
   * slope whose minimum is zero. It exists for the hinge too, which has no second derivative to
   * speak of. It is kept between its value when one wrong class competes and when all do.
   */
  public static double ofLoss(DataTerm data, Parameters p) {
    int classes = data.examples().classes();
    double[] oneRival = Vectors.filled(classes, OUT_OF_THE_RACE);
    oneRival[0] = 0;
    oneRival[1] = 0;
    double least = at(data.loss(), oneRival);
    double most = at(data.loss(), new double[classes]);
    if (!(most > least) || !(least > 0)) {
      return most > 0 ? most : 1;
    }
    int[] sample = Shuffle.sample(data.examples().size(), SAMPLE);
    double[][] scores = data.scores(p, sample);
    double slopes = 0;
    double values = 0;
    for (int i = 0; i < scores.length; i++) {
      double[] gradient = new double[classes];
      double weight = data.examples().weights()[sample[i]];
      values +=
          weight * data.loss().evaluate(scores[i], data.examples().labels()[sample[i]], gradient);
      slopes += weight * Vectors.dot(gradient, gradient);
    }
    return values > 0 ? Math.max(least, Math.min(most, slopes / (2 * values))) : least;
  }

  /**
   * The parabola's curvature, or half the secant's if that is more, as when the minimum is not 0.
   */
  private static double at(Loss loss, double[] scores) {
    double[] gradient = new double[scores.length];
    double value = loss.evaluate(scores, 0, gradient);
    double slope = Math.sqrt(Vectors.dot(gradient, gradient));
    double[] moved = scores.clone();
    if (slope > 0) {
      Vectors.addScaled(-1 / slope, gradient, moved);
    } else {
      moved[0] -= 1;
    }
    double[] change = new double[scores.length];
    loss.evaluate(moved, 0, change);
    Vectors.addScaled(-1, gradient, change);
    return Math.max(
        value > 0 ? slope * slope / (2 * value) : 0, Math.sqrt(Vectors.dot(change, change)) / 2);
  }

  /**
   * The steepest secant of the smooth part's gradient, across small or unit weights, even or
   * alternating.
   */
  public static double ofPenalty(Regularizer regularizer, Parameters p) {
    Regularizer penalty = regularizer.parts().rest();
    int length =
        regularizer.isElementwise() ? 1 : p.weights().length == 0 ? 0 : p.weights()[0].length;
    double steepest = 0;
    for (double size : new double[] {0.01, 1}) {
      for (double odd : new double[] {size, -size}) {
        double[] w = new double[length];
        for (int j = 0; j < length; j++) {
          w[j] = j % 2 == 0 ? size : odd;
        }
        double[] below = new double[length];
        double[] above = new double[length];
        penalty.addGradient(w, above);
        Vectors.scale(-1, w);
        penalty.addGradient(w, below);
        for (int j = 0; j < length; j++) {
          steepest = Math.max(steepest, (below[j] - above[j]) / (2 * w[j]));
        }
      }
    }
    return steepest;
  }
}
