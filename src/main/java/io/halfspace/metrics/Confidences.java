package io.halfspace.metrics;

import io.halfspace.matrix.kernel.Softmax;
import io.halfspace.matrix.kernel.Vectors;

/**
 * How sure a model is of one class in each row, in the units of {@link Evaluation#roc}. One pass
 * over all scores notes what every class needs, so that each then needs only its own score.
 */
final class Confidences {
  private final Predictions predictions;
  private final boolean hasProbabilities;
  private final double[] best;
  private final double[] second;

  /** ln Σ exp(score − second) over all classes but the best. */
  private final double[] logRest;

  Confidences(int rows, Predictions predictions, boolean hasProbabilities) {
    this.predictions = predictions;
    this.hasProbabilities = hasProbabilities;
    best = new double[rows];
    second = new double[rows];
    logRest = new double[rows];
    predictions.forEachRow((row, predicted, scores) -> {
      int top = Vectors.argMax(scores);
      double[] rest = new double[scores.length - 1];
      System.arraycopy(scores, 0, rest, 0, top);
      System.arraycopy(scores, top + 1, rest, top, rest.length - top);
      int runnerUp = Vectors.argMax(rest);
      best[row] = scores[top];
      second[row] = rest[runnerUp];
      logRest[row] = Softmax.crossEntropy(rest, runnerUp, new double[rest.length]);
    });
  }

  /** Each row's confidence in the class at this place. */
  double[] in(int place) {
    double[] values = new double[best.length];
    predictions.forEachRow((row, predicted, scores) -> values[row] = of(row, scores[place]));
    return values;
  }

  private double of(int row, double own) {
    boolean leads = own == best[row];
    double lead = own - (leads ? second[row] : best[row]);
    if (!hasProbabilities) {
      return lead;
    }
    if (leads) {
      return lead - logRest[row];
    }
    // The best class outweighs this one, so taking this one's share away loses no digits.
    double remaining = Math.exp(logRest[row]) - Math.exp(own - second[row]);
    return lead - Math.log(1 + Math.exp(second[row] - best[row]) * remaining);
  }
}
