package io.halfspace.engine;

import io.halfspace.loss.Link;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;

/** Temperature scaling: the one factor on the scores that makes held-out labels most likely. */
final class Calibration {
  private static final int BISECTIONS = 40;
  private static final int ROUGH_BISECTIONS = 11;
  private static final double WIDEST_LOG_FACTOR = 30;

  private Calibration() {}

  /** The log loss is convex in the factor, so its slope changes sign once. */
  static Link fit(double[][] scores, int[] labels, double[] weights) {
    return fit(scores, labels, weights, BISECTIONS);
  }

  /** The same to within a few percent. */
  static Link roughFit(double[][] scores, int[] labels, double[] weights) {
    return fit(scores, labels, weights, ROUGH_BISECTIONS);
  }

  private static Link fit(double[][] scores, int[] labels, double[] weights, int bisections) {
    // As in Platt scaling, doubt each label by one row's worth, or separable rows give certainty.
    // Weights that sum to less than the rows are shares, not counts.
    int rows = 0;
    for (double weight : weights) {
      rows += weight > 0 ? 1 : 0;
    }
    double doubt = 1 / (Math.max(Vectors.sum(weights), rows) + 2);
    double low = -WIDEST_LOG_FACTOR;
    double high = WIDEST_LOG_FACTOR;
    for (int i = 0; i < bisections; i++) {
      double middle = (low + high) / 2;
      if (slope(new Link(Math.exp(middle)), scores, labels, weights, doubt) < 0) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return new Link(Math.exp(low));
  }

  private static double slope(
      Link link, double[][] scores, int[] labels, double[] weights, double doubt) {
    Team.stopIfInterrupted();
    double slope = 0;
    for (int i = 0; i < scores.length; i++) {
      double own = scores[i][labels[i]];
      double others = (Vectors.sum(scores[i]) - own) / (scores[i].length - 1);
      slope +=
          weights[i]
              * (Vectors.dot(link.probabilities(scores[i]), scores[i])
                  - (1 - doubt) * own
                  - doubt * others);
    }
    return slope;
  }
}
