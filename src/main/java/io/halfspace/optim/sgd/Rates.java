package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;

/**
 * Learning rates.
 *
 * @param weights one for each column of W
 * @param bias one for each bias
 */
record Rates(double[] weights, double[] bias) {
  /** The textbook's one rate for everything. */
  static Rates uniform(double rate, Parameters p) {
    int longest = 0;
    for (double[] row : p.weights()) {
      longest = Math.max(longest, row.length);
    }
    return new Rates(Vectors.filled(longest, rate), Vectors.filled(p.bias().length, rate));
  }

  /** One figure for the settings: the weights' rates differ only when the features' scales do. */
  double typical() {
    double least = bias.length > 0 && weights.length == 0 ? bias[0] : Double.POSITIVE_INFINITY;
    for (double rate : weights) {
      least = Math.min(least, rate);
    }
    return least;
  }
}
