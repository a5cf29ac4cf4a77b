package io.halfspace.optim.sgd;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Run;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.score.Parameters;

/**
 * Decides how long self-tuning SGD runs. The rate falls to zero within each round, and rounds
 * double in length until one no longer changes the objective or the budget is spent.
 */
final class SelfTuning {
  private static final int FIRST_ROUND = 100;

  /** Rounds of smaller batches are longer, or their noise could pass for convergence. */
  private static final int SMALL_BATCH = 32;

  /** What slows a run down is gone then, and later steps change the accuracy by next to nothing. */
  private static final int ENOUGH_WHEN_PRECONDITIONED = 700;

  private static final double STEPS_TO_SPARE = 1.5;
  private static final int WARM_UP_STEPS = 50;
  private static final int MAX_STEPS = 51_100;
  private static final int MIN_EPOCHS = 3;
  private static final int MOST_EPOCHS_FOR_NOISE = 10;
  private static final double WORK_BUDGET = 4e9;

  /** With a smaller budget, rounds would only split it into pieces too short to converge. */
  private static final int MIN_STEPS_FOR_ROUNDS = 3000;

  /** An objective below this, or below this share of a start under 1, counts as that much. */
  private static final double NEGLIGIBLE = 0.2;

  private static final double ROUGHLY_NEGLIGIBLE = 0.5;

  private static final double SHRINK = 0.8;
  private static final int MOST_SHRINKS = 20;

  /** With many close classes, noise that the objective hardly shows can still cost accuracy. */
  private static final double SETTLED_ACCURACY = 0.005;

  private static final double EXPLODED = 1000;
  private static final int MAX_RETREATS = 12;

  private final SgdRecipe recipe;
  private final DataObjective f;
  private final Parameters p;
  private final Run run;
  private final StepSizer sizer;
  private final Epochs epochs;
  private final int stepsPerEpoch;
  private final double startValue;
  private double caution = 1;
  private int retreats;

  SelfTuning(SgdRecipe recipe, DataObjective f, Parameters p, Run run) {
    this.recipe = recipe;
    this.f = f;
    this.p = p;
    this.run = run;
    sizer = new StepSizer(recipe, f, p, false);
    epochs = new Epochs(f, p, run, sizer.batchSize());
    stepsPerEpoch = Epochs.stepsPerEpoch(f.rows(), sizer.batchSize());
    startValue = f.initialValue(p);
  }

  StopReason minimize() {
    int fixedLength = recipe.fixedLength(stepsPerEpoch);
    int affordable = wholeEpochs(Math.min(MAX_STEPS, WORK_BUDGET / sizer.workPerStep()));
    int needed =
        wholeEpochs(
            Math.max(
                (double) MIN_EPOCHS * stepsPerEpoch,
                Math.min(sizer.stepsForNoise(), (double) MOST_EPOCHS_FOR_NOISE * stepsPerEpoch)));
    StopReason reason = StopReason.BUDGET_SPENT;
    if (fixedLength > 0) {
      runOnce(fixedLength);
      reason = recipe.limit();
    } else if (affordable < MIN_STEPS_FOR_ROUNDS || affordable <= needed) {
      if (sizer.isPreconditioned()) {
        int length =
            Math.max(needed, Math.min(affordable, wholeEpochs(ENOUGH_WHEN_PRECONDITIONED)));
        // With steps to spare, shorter ones get as far and end with less noise.
        caution = length >= STEPS_TO_SPARE * sizer.stepsForNoise() ? 0.5 : 1;
        runOnce(length);
      } else {
        runOnce(Math.max(affordable, needed));
      }
    } else {
      reason = runRounds(affordable);
    }
    epochs.endEpoch();
    return run.stopRequest().orElse(reason);
  }

  private StopReason runRounds(int budget) {

    double best = startValue;
    double lastAccuracy = Vectors.isZero(p.weights()) ? 0 : standing().accuracy;
    int left = budget;
    for (int length = firstRound(); left > 0; length *= 2) {
      // The last round takes all that is left, since a longer round is worth more than two.
      length = left < 3L * length ? left : length;
      left -= length;
      Parameters before = p.copy();
      runRound(length, before);
      if (run.stopRequest().isPresent()) {
        break;
      }
      Standing now = shrunkToFit();

      double gain = best - now.objective();
      if (gain >= 0) {
        best = now.objective();
      } else {
        p.set(before);
        caution /= 2;
      }
      if (Math.abs(gain) <= negligibleGain(best, now.isSeparated(), length)
          && Math.abs(now.accuracy - lastAccuracy) <= SETTLED_ACCURACY + 2.0 / f.rows()) {
        return StopReason.CONVERGED;
      }
      lastAccuracy = now.accuracy;
      sizer.leaveTheStartBehind();
    }
    return StopReason.BUDGET_SPENT;
  }

  /** Long enough for momentum to stop ringing. */
  private int firstRound() {
    double smallness = Math.max(1, (double) Math.min(SMALL_BATCH, f.rows()) / sizer.batchSize());
    return wholeEpochs(
        Math.max(
            FIRST_ROUND * smallness, Math.min(10 * FIRST_ROUND, Math.rint(5 * sizer.memory()))));
  }

  private record Standing(double dataLoss, double accuracy, double penalty) {
    double objective() {
      return dataLoss + penalty;
    }

    boolean isSeparated() {
      return penalty > dataLoss;
    }
  }

  private Standing standing() {
    return new Standing(f.data().value(p), f.data().takeAccuracy(), f.penalty(p));
  }

  /**
   * Weights that separate the rows overshoot, and the penalty alone would take long to bring them
   * back.
   */
  private Standing shrunkToFit() {
    Standing now = standing();
    for (int i = 0; i < MOST_SHRINKS && now.isSeparated(); i++) {
      Parameters before = p.copy();
      p.add(SHRINK - 1, before);
      Standing smaller = standing();
      if (!(smaller.objective() < now.objective())) {
        p.set(before);
        break;
      }
      now = smaller;
    }
    return now;
  }

  private double negligibleGain(double objective, boolean separated, int length) {
    double floor =
        f.rough()
            ? ROUGHLY_NEGLIGIBLE * Math.abs(startValue)
            : NEGLIGIBLE * Math.min(1, Math.abs(startValue));
    // Once the rows are separated only the penalty moves the weights, and one round shows little of
    // what is to come.
    double shown = separated && !f.rough() ? sizer.shareShrunk(caution * length / 2) : 1;
    return shown * recipe.tolerance() * Math.max(Math.abs(objective), floor);
  }

  private void runOnce(int length) {
    runRound(length, Vectors.isZero(p.weights()) && Vectors.isZero(p.bias()) ? null : p.copy());
  }

  /**
   * Runs the schedule once. A step that explodes goes back to {@code before}; null stands for
   * zeros.
   */
  private void runRound(int length, Parameters before) {
    Stepper descent = sizer.newStepper();
    // Momentum at the full rate would overshoot, and a flat loss takes long to bring it back.
    double warmUp =
        sizer.rule() instanceof Rule.Momentum ? Math.min(WARM_UP_STEPS, length / 5.0) : 1;
    Rates rates = null;
    for (int step = 0; step < length && run.stopRequest().isEmpty(); ) {
      // The loss flattens quickly at first, then hardly at all.
      if (rates == null || step >= 4 && Integer.bitCount(step) == 1) {
        rates = sizer.rates();
        run.recordChoices(
            recipe.describe(sizer.rule()), caution * rates.typical(), sizer.batchSize());
      }
      double ceiling =
          retreats < MAX_RETREATS
              ? EXPLODED
                  * Math.max(1, Math.abs(startValue))
                  * Math.max(1, 256.0 / sizer.batchSize())
              : Double.POSITIVE_INFINITY;
      if (epochs.step(
          descent,
          rates,
          caution * Math.min(1, (step + 1) / warmUp) * recipe.factor(step, length),
          true,
          ceiling)) {
        step++;
      } else {
        // Rare rows can be far steeper than the sample that the rates came from.
        p.set(before != null ? before : p.zerosLike());
        descent = sizer.newStepper();
        step = 0;
        rates = null;
        caution /= 4;
        retreats++;
      }
    }
  }

  private int wholeEpochs(double steps) {
    return (int)
        Math.min(Require.MAX_ARRAY_LENGTH, Math.ceil(steps / stepsPerEpoch) * stepsPerEpoch);
  }
}
