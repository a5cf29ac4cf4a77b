package io.halfspace.metrics;

import io.halfspace.internal.Text;

/**
 * The receiver operating characteristic of one class against the rest: the true positive rate
 * against the false positive rate as the threshold falls, from (0, 0) to (1, 1).
 */
public final class RocCurve {
  private final Ranking ranking;

  RocCurve(Ranking ranking) {
    this.ranking = ranking;
  }

  /** At each threshold, the share of the other classes' rows that reach it. */
  public double[] falsePositiveRates() {
    return Ranking.shares(ranking.negatives());
  }

  /** At each threshold, the share of the class's rows that reach it. */
  public double[] truePositiveRates() {
    return Ranking.shares(ranking.positives());
  }

  /** Falling from infinity, in the units that {@link Evaluation#roc} describes. */
  public double[] thresholds() {
    return ranking.thresholds().clone();
  }

  /** The AUC: the chance that a row of the class outranks a row of another, a tie counting half. */
  public double area() {
    double[] across = falsePositiveRates();
    double[] up = truePositiveRates();
    double below = 0;
    double above = 0;
    for (int k = 1; k < up.length; k++) {
      double height = (up[k - 1] + up[k]) / 2;
      below += (across[k] - across[k - 1]) * height;
      above += (across[k] - across[k - 1]) * (1 - height);
    }
    // The two add up to 1 but for rounding; dividing makes a perfect ranking exactly 1.
    return below / (below + above);
  }

  @Override
  public String toString() {
    return Text.format("ROC curve of %d points, area %.4f", ranking.thresholds().length, area());
  }
}
