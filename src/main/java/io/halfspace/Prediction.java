package io.halfspace;

import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Softmax;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a classifier makes of one row: its scores, its label, and how sure it is. Immutable.
 *
 * @param <L> the type of the labels
 */
public final class Prediction<L> {
  private final Classes<L> classes;
  private final double[] scores;
  private final int winner;

  /** The factor from scores to log-probabilities; 0 if there are none. */
  private final double scale;

  Prediction(Classes<L> classes, double[] scores, int winner, double scale) {
    this.classes = classes;
    this.scores = scores;
    this.winner = winner;
    this.scale = scale;
  }

  /** The prediction with these probabilities, such as a stub in a unit test returns. */
  public static <L> Prediction<L> of(Map<L, Double> probabilities) {
    Classes<L> classes = new Classes<>(ClassOrder.sorted(probabilities.keySet()));
    double[] scores = new double[probabilities.size()];
    probabilities.forEach((label, p) ->
        scores[classes.placeOf(label)] =
            Math.log(Math.max(Double.MIN_NORMAL, Require.nonNegative("A probability", p))));
    return new Prediction<>(classes, scores, Vectors.argMax(scores), 1);
  }

  /** The predicted label. */
  public L label() {
    return classes.list().get(winner);
  }

  /** The predicted label if its probability is at least this; otherwise it abstains. */
  public Optional<L> labelIfSure(double leastProbability) {
    Require.fraction("The least probability", leastProbability);
    return all()[winner] >= leastProbability ? Optional.of(label()) : Optional.empty();
  }

  /** The score of each class, in the order of {@link Classifier#classes}. */
  public double[] scores() {
    return scores.clone();
  }

  /** The probability of one class, which the model must know. */
  public double probability(L label) {
    return all()[classes.placeOf(label)];
  }

  /** The probability of each class, in the order of {@link Classifier#classes}. */
  public Map<L, Double> probabilities() {
    return classes.view(all());
  }

  /** The k likeliest labels with their probabilities, the likeliest first. */
  public Map<L, Double> top(int k) {
    double[] probabilities = all();
    Map<L, Double> top = new LinkedHashMap<>();
    IntStream.range(0, scores.length)
        .boxed()
        .sorted(Comparator.comparingDouble(c -> -scores[c]))
        .limit(Require.atLeast("k", k, 1))
        .forEachOrdered(c -> top.put(classes.list().get(c), probabilities[c]));
    return Collections.unmodifiableMap(top);
  }

  private double[] all() {
    if (scale == 0) {
      throw new IllegalStateException(
          "These scores are margins, not probabilities. Train with Trainer.withCalibration(fraction), call Classifier.calibrate(heldOutRows), or use Trainer.softmax(). If your own loss is a softmax, have its link() return Link.SOFTMAX");
    }
    double[] logits = scores;
    if (scale != 1) {
      logits = scores.clone();
      Vectors.scale(scale, logits);
    }
    double[] probabilities = new double[scores.length];
    Softmax.crossEntropy(logits, winner, probabilities);
    return probabilities;
  }

  @Override
  public String toString() {
    return label() + (scale == 0 ? "" : Text.format(" (%.1f%%)", 100 * all()[winner]));
  }
}
