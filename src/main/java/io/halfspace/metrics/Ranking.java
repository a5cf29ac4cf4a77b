package io.halfspace.metrics;

import java.util.Arrays;

/**
 * The weight of the positive and the negative rows at or above each threshold. The first threshold
 * is infinite and takes no row; one follows for each distinct confidence, falling.
 */
record Ranking(double[] thresholds, double[] positives, double[] negatives) {

  /** Ranks the rows, of which those with the label at {@code place} are the positive ones. */
  static Ranking of(Outcomes<?> outcomes, int place, double[] confidences) {
    double[] rising = distinct(confidences, outcomes.weights());
    int points = rising.length + 1;
    Ranking ranking = new Ranking(new double[points], new double[points], new double[points]);
    for (int i = 0; i < confidences.length; i++) {
      if (outcomes.weights()[i] > 0) {
        double[] side = outcomes.actual()[i] == place ? ranking.positives : ranking.negatives;
        side[rising.length - Arrays.binarySearch(rising, confidences[i] + 0.0)] +=
            outcomes.weights()[i];
      }
    }
    ranking.thresholds[0] = Double.POSITIVE_INFINITY;
    for (int k = 1; k < points; k++) {
      ranking.thresholds[k] = rising[rising.length - k];
      ranking.positives[k] += ranking.positives[k - 1];
      ranking.negatives[k] += ranking.negatives[k - 1];
    }
    return ranking;
  }

  private static double[] distinct(double[] confidences, double[] weights) {
    double[] values = new double[confidences.length];
    int count = 0;
    for (int i = 0; i < confidences.length; i++) {
      if (weights[i] > 0) {
        values[count++] = confidences[i] + 0.0; // turns −0 into 0, so that the two tie
      }
    }
    Arrays.sort(values, 0, count);
    int kept = 1;
    for (int i = 1; i < count; i++) {
      if (values[i] != values[kept - 1]) {
        values[kept++] = values[i];
      }
    }
    return Arrays.copyOf(values, kept);
  }

  /** Each running total as a share of the last. */
  static double[] shares(double[] totals) {
    double[] shares = new double[totals.length];
    Arrays.setAll(shares, k -> totals[k] / totals[totals.length - 1]);
    return shares;
  }
}
