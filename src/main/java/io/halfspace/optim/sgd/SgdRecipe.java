package io.halfspace.optim.sgd;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.UpdateRule;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.Examples;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Objects;

/**
 * The settings of SGD. Zero or null stands for a setting that was not given.
 *
 * @param rate the learning rate; 0 for self-tuning
 * @param batchSize rows per step
 * @param epochs the length in passes
 * @param steps the length in steps
 * @param rule the update rule
 * @param schedule the factor on the rate
 * @param tolerance for convergence
 */
public record SgdRecipe(
    double rate,
    int batchSize,
    int epochs,
    int steps,
    Rule rule,
    Schedule schedule,
    double tolerance)
    implements Sgd {
  static final int DEFAULT_BATCH_SIZE = 256;

  /** See {@link Optimizer#sgd()}. */
  public static Sgd selfTuning() {
    return new SgdRecipe(0, 0, 0, 0, null, Schedule.linear(), 5e-3);
  }

  /** See {@link Optimizer#sgd(double)}. */
  public static Sgd textbook(double rate) {
    return new SgdRecipe(
        Require.positive("The learning rate", rate),
        DEFAULT_BATCH_SIZE,
        10,
        0,
        new Rule.Plain(),
        Schedule.constant(),
        0);
  }

  @Override
  public Sgd withBatchSize(int rows) {
    return new SgdRecipe(
        rate, Require.atLeast("The batch size", rows, 1), epochs, steps, rule, schedule, tolerance);
  }

  @Override
  public Sgd withEpochs(int count) {
    return new SgdRecipe(
        rate,
        batchSize,
        Require.atLeast("The number of epochs", count, 1),
        0,
        rule,
        schedule,
        tolerance);
  }

  @Override
  public Sgd withSteps(int count) {
    return new SgdRecipe(
        rate,
        batchSize,
        0,
        Require.atLeast("The number of steps", count, 1),
        rule,
        schedule,
        tolerance);
  }

  @Override
  public Sgd withUpdateRule(UpdateRule newRule) {
    return new SgdRecipe(
        rate,
        batchSize,
        epochs,
        steps,
        (Rule) Objects.requireNonNull(newRule, "rule"),
        schedule,
        tolerance);
  }

  @Override
  public Sgd withSchedule(Schedule newSchedule) {
    return new SgdRecipe(
        rate,
        batchSize,
        epochs,
        steps,
        rule,
        Objects.requireNonNull(newSchedule, "schedule"),
        tolerance);
  }

  @Override
  public Sgd withTolerance(double newTolerance) {
    Require.that(
        tunesItself(),
        "sgd(%s) runs for a fixed length and has no tolerance; use Optimizer.sgd() or Optimizer.lbfgs()",
        rate);
    return new SgdRecipe(
        rate,
        batchSize,
        epochs,
        steps,
        rule,
        schedule,
        Require.positive("tolerance", newTolerance));
  }

  boolean tunesItself() {
    return rate == 0;
  }

  /** Whether, for a linear score, its steps will touch only the weights of a batch's non-zeros. */
  public boolean descendsSparsely(Examples examples, Regularizer regularizer) {
    return tunesItself()
        && (rule == null || rule instanceof Rule.Plain)
        && regularizer.isElementwise()
        && regularizer.parts().l1() == 0
        && examples.profile().isSparse()
        && StepSizer.batchSize(this, examples) < examples.size();
  }

  @Override
  public boolean allowsCentering() {
    return tunesItself();
  }

  @Override
  public StopReason minimize(Objective objective, Parameters p, Run run) {
    DataObjective f = (DataObjective) objective;
    if (tunesItself()) {
      return new SelfTuning(this, f, p, run).minimize();
    }
    int rows = Math.min(batchSize, f.rows());
    int length = fixedLength(Epochs.stepsPerEpoch(f.rows(), rows));
    run.recordChoices(describe(rule), rate, rows);
    Epochs batches = new Epochs(f, p, run, rows);
    Descent descent = new Descent(p, rule);
    Rates rates = Rates.uniform(rate, p);
    for (int step = 0; step < length && run.stopRequest().isEmpty(); step++) {
      batches.step(descent, rates, factor(step, length), false, Double.POSITIVE_INFINITY);
    }
    batches.endEpoch();
    return run.stopRequest().orElse(limit());
  }

  /** The number of steps that the user asked for; 0 if none. */
  int fixedLength(int stepsPerEpoch) {
    long length = epochs > 0 ? (long) epochs * stepsPerEpoch : steps;
    return (int) Math.min(length, Require.MAX_ARRAY_LENGTH);
  }

  StopReason limit() {
    return epochs > 0 ? StopReason.EPOCH_LIMIT : StopReason.STEP_LIMIT;
  }

  double factor(int step, int length) {
    double factor = schedule.factor(step, length);
    if (!(factor >= 0 && Double.isFinite(factor))) {
      throw Require.failure(
          "The schedule gave the factor %s at step %d; it must be finite and at least 0",
          factor, step);
    }
    return factor;
  }

  String describe(Rule ruleInUse) {
    return (tunesItself() ? "self-tuning sgd, " : "sgd, ")
        + ruleInUse
        + ", "
        + Text.describe(schedule)
        + " schedule";
  }

  @Override
  public String toString() {
    return tunesItself() ? "sgd()" : "sgd(" + rate + ")";
  }
}
