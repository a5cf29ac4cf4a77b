package io.halfspace.tuning;

import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** One metric on the held-out rows of each fold. */
public final class FoldScores {
  /** The better mean first. Means that differ by rounding alone, as sums in two orders do, tie. */
  static final Comparator<FoldScores> BEST_FIRST =
      Comparator.comparingDouble(
          scores -> (float) (scores.metric.higherIsBetter() ? -scores.mean() : scores.mean()));

  private final Metric metric;
  private final double[] values;
  private final List<String> warnings;

  FoldScores(Metric metric, double[] values, List<String> warnings) {
    this.metric = metric;
    this.values = values;
    this.warnings = warnings;
  }

  /** What was measured. */
  public Metric metric() {
    return metric;
  }

  /** The value in each fold. */
  public double[] values() {
    return values.clone();
  }

  /** The plain mean over the folds. */
  public double mean() {
    return Vectors.sum(values) / values.length;
  }

  /** √(Σ (value − mean)² / (folds − 1)): how much the folds disagree. NaN for one fold. */
  public double deviation() {
    double mean = mean();
    return Math.sqrt(
        Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum()
            / (values.length - 1));
  }

  /**
   * Reasons for doubt, such as a class with fewer rows than there are folds. They are logged too.
   */
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public String toString() {
    return withWarnings(
        Text.format("%s %.4f", metric, mean())
            + (values.length == 1
                ? ""
                : Text.format(" (deviation %.4f over %d folds)", deviation(), values.length)));
  }

  /** The deviation as a cell of a table. */
  String deviationText() {
    return values.length == 1 ? "-" : Text.format("%.4f", deviation());
  }

  String withWarnings(String text) {
    return text
        + warnings.stream().map(warning -> "\nWarning: " + warning).collect(Collectors.joining());
  }
}
