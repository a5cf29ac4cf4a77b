package io.halfspace.metrics;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * What a decision threshold for one label should achieve on held-out rows. The threshold lies
 * halfway between the two rows nearest to it.
 *
 * <pre>{@code
 * Classifier<String> alarm = model.withThreshold("fraud", Goal.recall(0.95), heldOut);
 * }</pre>
 */
public final class Goal {
  private static final double RULED_OUT = Double.NEGATIVE_INFINITY;

  /**
   * The weight of the label's rows that a threshold takes, of all of them, and of the others that
   * it takes.
   */
  private record Counts(double hits, double positives, double falseAlarms) {
    double recall() {
      return hits / positives;
    }

    double precision() {
      return hits == 0 ? 0 : hits / (hits + falseAlarms);
    }
  }

  private final String description;

  /** How good a threshold is; more is better. */
  private final ToDoubleFunction<Counts> merit;

  private Goal(String description, ToDoubleFunction<Counts> merit) {
    this.description = description;
    this.merit = merit;
  }

  /** The highest recall at a precision of at least {@code least}. */
  public static Goal precision(double least) {
    share("The precision", least);
    return new Goal(
        "a precision of at least " + least, at -> at.precision() >= least ? at.hits : RULED_OUT);
  }

  /** The highest precision at a recall of at least {@code least}. */
  public static Goal recall(double least) {
    share("The recall", least);
    // Precision can be 1 at many thresholds, and the lowest of them loses nothing.
    return new Goal(
        "a recall of at least " + least,
        at ->
            at.recall() < least
                ? RULED_OUT
                : at.precision() + (at.falseAlarms == 0 ? at.recall() : 0));
  }

  /** The highest F1. */
  public static Goal bestF1() {
    return new Goal("the best F1", at -> 2 * at.hits / (at.positives + at.hits + at.falseAlarms));
  }

  /**
   * The least total cost.
   *
   * @param falsePositive the cost of predicting the label for a row that does not have it
   * @param falseNegative the cost of missing a row that has it
   */
  public static Goal leastCost(double falsePositive, double falseNegative) {
    Require.positive("The cost of a false positive", falsePositive);
    Require.positive("The cost of a false negative", falseNegative);
    return new Goal(
        Text.format(
            "the least cost, at %s a false positive and %s a false negative",
            falsePositive, falseNegative),
        at -> -falsePositive * at.falseAlarms - falseNegative * (at.positives - at.hits));
  }

  /**
   * The threshold that meets this goal when {@code label} is predicted for the rows whose value
   * exceeds it. {@code Classifier.withThreshold} is the usual way here.
   *
   * @param values one for each row, in any units, and the higher the likelier the label
   * @throws IllegalArgumentException if no threshold meets the goal, or the data lacks rows with
   *     the label or without it
   */
  public <L> double threshold(L label, Dataset<L> data, double[] values) {
    Require.that(
        values.length == data.size() && Vectors.firstNonFinite(values) < 0,
        "There are %d rows and %d values; give one finite value for each row",
        data.size(),
        values.length);
    List<L> labels = data.labels();
    Ranking ranking = Ranking.of(values, row -> labels.get(row).equals(label), data.rowWeights());
    ranking.requireBothSides("A threshold", Text.label(label, data.classes()));
    int points = ranking.thresholds().length;
    double[] merits = new double[points];
    Arrays.setAll(merits, k -> merit.applyAsDouble(counts(ranking, k)));
    int best = Vectors.argMax(merits);
    if (merits[best] == RULED_OUT) {
      Arrays.setAll(merits, k -> counts(ranking, k).precision());
      throw Require.failure(
          "No threshold gives the label %s %s on these rows; the highest precision is %.4f. Ask for less",
          label, this, merits[Vectors.argMax(merits)]);
    }
    return between(ranking.thresholds(), best);
  }

  @Override
  public String toString() {
    return description;
  }

  private static Counts counts(Ranking ranking, int point) {
    double[] hits = ranking.positives();
    return new Counts(hits[point], hits[hits.length - 1], ranking.negatives()[point]);
  }

  /** A finite number below the value at this point, and no lower than the next one. */
  private static double between(double[] falling, int point) {
    if (point == 0) {
      return falling[1] + Math.max(1, Math.ulp(falling[1]));
    }
    double taken = falling[point];
    if (point == falling.length - 1) {
      return taken - Math.max(1, Math.ulp(taken));
    }
    return Math.min(taken / 2 + falling[point + 1] / 2, Math.nextDown(taken));
  }

  private static void share(String name, double value) {
    Require.that(
        value > 0 && value <= 1, "%s must be above 0 and at most 1, but is %s", name, value);
  }
}
