package io.halfspace.optim.sgd;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.optim.UpdateRule;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.score.Parameters;

/** SGD on rows that arrive one batch at a time; the update rule's memory carries over. */
public final class OnlineDescent {
  /** With no end in sight, the self-tuned rate falls as 1/√t once this many rows have been seen. */
  private static final double ROWS_AT_FULL_RATE = 1000;

  private final SgdRecipe recipe;
  private final Parameters p;
  private final Descent descent;
  private long rowsSeen;
  private int steps;

  /** Learns {@code p} in place. */
  public OnlineDescent(Optimizer optimizer, Parameters p) {
    SgdRecipe given = check(optimizer);
    recipe = given.rule() == null ? (SgdRecipe) given.withUpdateRule(UpdateRule.plain()) : given;
    this.p = p;
    descent = new Descent(p, recipe.rule());
  }

  /** Refuses optimizers that need all the rows at once. */
  public static SgdRecipe check(Optimizer optimizer) {
    if (optimizer instanceof SgdRecipe recipe) {
      return recipe;
    }
    throw Require.failure("%s cannot learn online; use Optimizer.sgd()", Text.describe(optimizer));
  }

  /** Makes one pass over the rows. */
  public void learn(DataObjective f, Run run) {
    int batchSize = Math.min(f.rows(), recipe.batchSize() > 0 ? recipe.batchSize() : 16);
    Rates rates =
        recipe.tunesItself()
            ? new StepSizer((SgdRecipe) recipe.withBatchSize(batchSize), f, p, true).rates()
            : Rates.uniform(recipe.rate(), p);
    run.recordChoices("online sgd, " + recipe.rule(), rates.typical(), batchSize);
    Epochs epochs = new Epochs(f, p, run, batchSize);
    for (int left = f.rows(); left > 0 && run.stopRequest().isEmpty(); left -= batchSize) {
      double factor =
          recipe.tunesItself()
              ? 1 / Math.sqrt(1 + rowsSeen / ROWS_AT_FULL_RATE)
              : recipe.factor(steps, Integer.MAX_VALUE);
      epochs.step(descent, rates, factor, recipe.tunesItself(), Double.POSITIVE_INFINITY);
      rowsSeen += Math.min(left, batchSize);
      steps = Math.min(steps + 1, Integer.MAX_VALUE - 1);
    }
    epochs.endEpoch();
  }

  /** Forgets earlier gradients, after a failed batch. */
  public void forget() {
    descent.forget();
  }
}
