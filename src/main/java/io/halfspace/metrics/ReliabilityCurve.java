package io.halfspace.metrics;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * How often an event happens against the probability that the model gave it, in equally wide bins
 * of probability. The two agree where the model is well calibrated. Print it for a table.
 */
public final class ReliabilityCurve {
  private static final int MOST_BINS = 1_000_000;

  private final double[] probabilities;
  private final IntPredicate happened;
  private final double[] weights;
  private final List<Bin> bins;

  /**
   * The rows whose probability is above {@code from} and at most {@code to}; the first bin also
   * takes 0.
   *
   * @param probability the mean probability that the model gave
   * @param rate the share of the rows in which the event happened
   * @param support the number of rows, or their total weight
   */
  public record Bin(double from, double to, double probability, double rate, double support) {}

  ReliabilityCurve(double[] probabilities, IntPredicate happened, double[] weights, int count) {
    this.probabilities = probabilities;
    this.happened = happened;
    this.weights = weights;
    double[] expected = new double[count];
    double[] observed = new double[count];
    double[] totals = new double[count];
    for (int row = 0; row < weights.length; row++) {
      int bin = Math.max(0, (int) Math.ceil(probabilities[row] * count) - 1);
      expected[bin] += weights[row] * probabilities[row];
      observed[bin] += happened.test(row) ? weights[row] : 0;
      totals[bin] += weights[row];
    }
    bins =
        IntStream.range(0, count)
            .filter(k -> totals[k] > 0)
            .mapToObj(k ->
                new Bin(
                    (double) k / count,
                    (k + 1.0) / count,
                    expected[k] / totals[k],
                    observed[k] / totals[k],
                    totals[k]))
            .toList();
  }

  /** The same rows in this many bins, in place of 10. */
  public ReliabilityCurve withBins(int count) {
    Require.that(
        count >= 1 && count <= MOST_BINS,
        "The number of bins must be from 1 to %d, but is %d",
        MOST_BINS,
        count);
    return new ReliabilityCurve(probabilities, happened, weights, count);
  }

  /** The bins that have rows, from the lowest probability up. */
  public List<Bin> bins() {
    return bins;
  }

  /** The expected calibration error: the mean |probability − rate| of the bins, by their rows. */
  public double calibrationError() {
    return bins.stream().mapToDouble(b -> b.support * Math.abs(b.probability - b.rate)).sum()
        / bins.stream().mapToDouble(Bin::support).sum();
  }

  @Override
  public String toString() {
    TextTable table = new TextTable().add("Bin", "Probability", "Rate", "Rows");
    for (Bin bin : bins) {
      table.add(
          Text.format("%.2f to %.2f", bin.from, bin.to),
          Text.format("%.3f", bin.probability),
          Text.format("%.3f", bin.rate),
          TextTable.count(bin.support));
    }
    return table.toString();
  }
}
