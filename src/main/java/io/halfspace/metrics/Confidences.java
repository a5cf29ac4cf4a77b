package io.halfspace.metrics;

import io.halfspace.matrix.kernel.Softmax;
import io.halfspace.matrix.kernel.Vectors;

/**
 * How sure a model is of one class in each row, in the units of {@link Evaluation#roc}. One pass
 * over all scores notes what every class needs, so that each then costs only a pass over the rows.
 */
final class Confidences {
  private final double[][] scores;
  private final double scale;
  private final double[] best;
  private final double[] second;

  /** ln Σ exp(scale·(score − second)) over all classes but the best. */
  private final double[] logRest;

  /** The probabilities are softmax(scale·scores); 0 if there are none. */
  Confidences(double[][] scores, double scale) {
    this.scores = scores;
    this.scale = scale;
    best = new double[scores.length];
    second = new double[scores.length];
    logRest = new double[scores.length];
    double[] rest = new double[scores[0].length - 1];
    double[] scratch = new double[rest.length];
    for (int row = 0; row < scores.length; row++) {
      int top = Vectors.argMax(scores[row]);
      System.arraycopy(scores[row], 0, rest, 0, top);
      System.arraycopy(scores[row], top + 1, rest, top, rest.length - top);
      int runnerUp = Vectors.argMax(rest);
      best[row] = scores[row][top];
      second[row] = rest[runnerUp];
      Vectors.scale(scale, rest);
      logRest[row] = Softmax.crossEntropy(rest, runnerUp, scratch);
    }
  }

  /** The confidence in the class at this place. */
  double of(int row, int place) {
    double own = scores[row][place];
    boolean leads = own == best[row];
    double lead = own - (leads ? second[row] : best[row]);
    if (scale == 0) {
      return lead;
    }
    if (leads) {
      return scale * lead - logRest[row];
    }
    // The best class outweighs this one, so taking this one's share away loses no digits.
    double remaining = Math.exp(logRest[row]) - Math.exp(scale * (own - second[row]));
    return scale * lead - Math.log(1 + Math.exp(scale * (second[row] - best[row])) * remaining);
  }
}
