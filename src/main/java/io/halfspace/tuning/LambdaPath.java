package io.halfspace.tuning;

import io.halfspace.Classifier;
import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The scores of each λ, and the best one's model of all rows. Print it for a table.
 *
 * @param <L> the type of the labels
 */
public final class LambdaPath<L> {
  private final List<Step> steps;
  private final Classifier<L> classifier;

  /**
   * One strength of the penalty.
   *
   * @param lambda the strength
   * @param scores how it did on the held-out rows
   */
  public record Step(double lambda, FoldScores scores) {}

  LambdaPath(List<Step> steps, Classifier<L> classifier) {
    this.steps = List.copyOf(steps);
    this.classifier = classifier;
  }

  /** Every λ that was tried and did not diverge, the strongest first. */
  public List<Step> steps() {
    return steps;
  }

  /** The step with the best mean; a tie goes to the stronger penalty, the simpler model. */
  public Step best() {
    return bestOf(steps);
  }

  /** The λ of the {@link #best} step. */
  public double lambda() {
    return best().lambda();
  }

  /** The model of all the rows with that λ, fitted afresh. */
  public Classifier<L> classifier() {
    return classifier;
  }

  @Override
  public String toString() {
    Step best = best();
    TextTable table = new TextTable().add("lambda", best.scores.metric(), "deviation");
    for (Step step : steps) {
      table.add(
          new BigDecimal(step.lambda, new MathContext(3)).stripTrailingZeros().toPlainString(),
          Text.format("%.4f", step.scores.mean()),
          step.scores.deviationText(),
          step == best ? "best" : "");
    }
    return best.scores.withWarnings(table.toString());
  }

  static Step bestOf(List<Step> steps) {
    return Collections.min(steps, Comparator.comparing(Step::scores, FoldScores.BEST_FIRST));
  }
}
