package io.halfspace.metrics;

import io.halfspace.internal.Text;
import java.util.Arrays;

/**
 * The precision of one class against its recall as the threshold falls. It starts at recall 0 with
 * precision 1.
 */
public final class PrecisionRecallCurve {
  private final Ranking ranking;

  PrecisionRecallCurve(Ranking ranking) {
    this.ranking = ranking;
  }

  /** At each threshold, the share of the class's rows that reach it. */
  public double[] recalls() {
    return Ranking.shares(ranking.positives());
  }

  /** At each threshold, the share of the rows that reach it that belong to the class. */
  public double[] precisions() {
    double[] right = ranking.positives();
    double[] precisions = new double[right.length];
    Arrays.setAll(precisions, k -> k == 0 ? 1 : right[k] / (right[k] + ranking.negatives()[k]));
    return precisions;
  }

  /** Falling from infinity, in the units that {@link Evaluation#roc} describes. */
  public double[] thresholds() {
    return ranking.thresholds().clone();
  }

  /** Σ (recall<sub>k</sub> − recall<sub>k−1</sub>)·precision<sub>k</sub>, the average precision. */
  public double area() {
    double[] recalls = recalls();
    double[] precisions = precisions();
    double missing = 0;
    for (int k = 1; k < recalls.length; k++) {
      missing += (recalls[k] - recalls[k - 1]) * (1 - precisions[k]);
    }
    return 1 - missing;
  }

  @Override
  public String toString() {
    return Text.format(
        "Precision-recall curve of %d points, area %.4f", ranking.thresholds().length, area());
  }
}
