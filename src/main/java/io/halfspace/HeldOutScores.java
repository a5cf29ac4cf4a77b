package io.halfspace;

import io.halfspace.matrix.kernel.Softmax;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.List;
import java.util.function.Function;

/**
 * The scores of rows that a model has not seen.
 *
 * @param weights each row's weight
 */
record HeldOutScores(double[][] scores, int[] labels, double[] weights) {

  /** The rows of all the trials, each scored with its own trial's parameters. */
  static HeldOutScores of(List<Trial> trials, Function<Trial, Parameters> parameters) {
    int rows = 0;
    for (Trial trial : trials) {
      rows += trial.heldOut.labels().length;
    }
    HeldOutScores all = new HeldOutScores(new double[rows][], new int[rows], new double[rows]);
    int at = 0;
    for (Trial trial : trials) {
      int count = trial.heldOut.labels().length;
      System.arraycopy(trial.heldOutScores(parameters.apply(trial)), 0, all.scores, at, count);
      System.arraycopy(trial.heldOut.labels(), 0, all.labels, at, count);
      System.arraycopy(trial.heldOut.x().weights(), 0, all.weights, at, count);
      at += count;
    }
    return all;
  }

  /** −ln p(true label) for each row. */
  double[] logLosses(Calibration calibration) {
    double[] losses = new double[labels.length];
    double[] logits = new double[scores[0].length];
    double[] probabilities = new double[logits.length];
    for (int i = 0; i < losses.length; i++) {
      for (int c = 0; c < logits.length; c++) {
        logits[c] = calibration.scale() * (scores[i][c] + calibration.offsets()[c]);
      }
      losses[i] = Softmax.crossEntropy(logits, labels[i], probabilities);
    }
    return losses;
  }

  /** The number of rows that these stand for. Weights that sum to less are shares, not counts. */
  double count() {
    int rows = 0;
    for (double weight : weights) {
      rows += weight > 0 ? 1 : 0;
    }
    return Math.max(Vectors.sum(weights), rows);
  }

  /** The weighted mean of a value for each row. */
  double mean(double[] values) {
    return Vectors.dot(values, weights) / Vectors.sum(weights);
  }
}
