package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.StringJoiner;

/**
 * Mini-batch stochastic gradient descent, with the rows shuffled each epoch. The L1 part of a
 * penalty is applied by soft-thresholding, which gives exact zeros. Immutable.
 */
public final class Sgd implements Optimizer {
  static final int BATCH_SIZE = 256;

  private static final Length DEFAULT_LENGTH = new Length(10, StopReason.EPOCH_LIMIT);

  static final Sgd SELF_TUNING =
      new Sgd(
          OptionalDouble.empty(),
          OptionalInt.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          5e-3);

  // What is empty is chosen from the data.
  final OptionalDouble rate;
  final OptionalInt batchSize;
  final Optional<Length> length;
  final Optional<UpdateRule> rule;
  final Optional<Schedule> schedule;
  final double tolerance;

  /** A number of epochs or of steps, and the reason for stopping that goes with it. */
  record Length(int count, StopReason limit) {
    int steps(int stepsPerEpoch) {
      long steps = limit == StopReason.EPOCH_LIMIT ? (long) count * stepsPerEpoch : count;
      return (int) Math.min(steps, Require.MAX_ARRAY_LENGTH);
    }
  }

  private Sgd(
      OptionalDouble rate,
      OptionalInt batchSize,
      Optional<Length> length,
      Optional<UpdateRule> rule,
      Optional<Schedule> schedule,
      double tolerance) {
    this.rate = rate;
    this.batchSize = batchSize;
    this.length = length;
    this.rule = rule;
    this.schedule = schedule;
    this.tolerance = tolerance;
  }

  static Sgd textbook(double rate) {
    return new Sgd(
        OptionalDouble.of(rate),
        OptionalInt.of(BATCH_SIZE),
        Optional.of(DEFAULT_LENGTH),
        Optional.of(UpdateRule.plain()),
        Optional.of(Schedule.constant()),
        0);
  }

  /** Rows per step; a size beyond the number of rows means all of them. */
  public Sgd withBatchSize(int rows) {
    OptionalInt size = OptionalInt.of(Require.atLeast("The batch size", rows, 1));
    return new Sgd(rate, size, length, rule, schedule, tolerance);
  }

  /**
   * Runs this many passes over the rows, in place of any number of steps. Self-tuning SGD starts
   * them again if the objective explodes.
   */
  public Sgd withEpochs(int epochs) {
    return lasting(Require.atLeast("The number of epochs", epochs, 1), StopReason.EPOCH_LIMIT);
  }

  /** Runs this many steps, in place of any number of epochs, and likewise may start again. */
  public Sgd withSteps(int steps) {
    return lasting(Require.atLeast("The number of steps", steps, 1), StopReason.STEP_LIMIT);
  }

  private Sgd lasting(int count, StopReason limit) {
    return new Sgd(
        rate, batchSize, Optional.of(new Length(count, limit)), rule, schedule, tolerance);
  }

  /** How a gradient becomes a step. */
  public Sgd withUpdateRule(UpdateRule newRule) {
    return new Sgd(rate, batchSize, length, Optional.of(newRule), schedule, tolerance);
  }

  /** How the learning rate changes over the run. */
  public Sgd withSchedule(Schedule newSchedule) {
    return new Sgd(rate, batchSize, length, rule, Optional.of(newSchedule), tolerance);
  }

  /**
   * For self-tuning SGD with no fixed length: it has converged when doubling the number of steps
   * changes the objective by less than this share.
   */
  public Sgd withTolerance(double share) {
    Require.that(
        rate.isEmpty(),
        "%s runs for a fixed length and has no tolerance; use Optimizer.sgd() or Optimizer.lbfgs()",
        this);
    return new Sgd(rate, batchSize, length, rule, schedule, Require.positive("tolerance", share));
  }

  @Override
  public StopReason minimize(Objective f, Parameters p, Run run) {
    if (rate.isEmpty()) {
      Require.that(
          length.isEmpty() || tolerance == SELF_TUNING.tolerance,
          "A tolerance has no effect on a run of a fixed length; leave out withTolerance, or withEpochs and withSteps");
      return tuneItself(run.chooseLambda(f), p, run);
    }
    int rows = Math.min(batchSize.orElseThrow(), f.rows());
    int steps = length.orElseThrow().steps(Batches.perEpoch(f.rows(), rows));
    run.describe(describe(rule.orElseThrow()), rate, rows);
    Batches batches = new Batches(run, f.rows(), rows, false);
    Descent descent =
        new Descent(
            f, p, batches, new Update(rule.orElseThrow(), p), fixedPace(p, 0, steps), steps);
    run.drive(descent);
    return run.stopRequest().orElse(length.orElseThrow().limit());
  }

  /**
   * Refuses every setting that could not act on a stream.
   *
   * @hidden
   */
  @Override
  public OnlineDescent online() {
    Require.that(
        length
                .filter(
                    l -> l != DEFAULT_LENGTH && !l.equals(new Length(1, StopReason.EPOCH_LIMIT)))
                .isEmpty()
            && tolerance == (rate.isEmpty() ? SELF_TUNING.tolerance : 0),
        "Online learning makes one pass over each batch; leave out withEpochs, withSteps and withTolerance");
    Require.that(
        schedule.isEmpty()
            || factor(1, 2) == factor(1, Integer.MAX_VALUE)
                && factor(999, 1000) == factor(999, Integer.MAX_VALUE),
        "The schedule %s depends on the length of the run, and a stream has none; use Schedule.step, or a function of the step alone",
        schedule.map(Text::describe).orElse(""));
    Require.that(
        rate.isPresent() || rule.isEmpty() && batchSize.orElse(1) == 1,
        "Online, sgd() has an update rule of its own and steps row by row; leave out withUpdateRule and withBatchSize, or give a rate, with Optimizer.sgd(rate)");
    return rate.isPresent() ? new StreamDescent(this) : new AveragedAdaGrad(this);
  }

  private StopReason tuneItself(Objective f, Parameters p, Run run) {
    boolean freeToChoose = batchSize.isEmpty() && rule.isEmpty() && schedule.isEmpty();
    // Dual ascent starts from zero, which matters unless it may run to the optimum.
    if (freeToChoose && DualAscent.suits(f, p) && (length.isEmpty() || p.isZero())) {
      int steps = length.map(l -> l.steps(Batches.perEpoch(f.rows(), BATCH_SIZE))).orElse(0);
      StopReason reason = DualAscent.minimize(f, p, run, tolerance, steps);
      return run.stopRequest().orElse(length.map(Length::limit).orElse(reason));
    }
    return new SelfTuning(this, f, p, run).minimize();
  }

  /** The given rate under the schedule, for a run that has taken {@code first} of its steps. */
  Descent.Pace fixedPace(Parameters p, int first, int steps) {
    Preconditioner rates =
        new Preconditioner(Vectors.filled(p.longestRow(), rate.orElseThrow()), rate.orElseThrow());
    return new Descent.Pace() {
      @Override
      public Preconditioner rates(int step) {
        return rates;
      }

      @Override
      public double factor(int step) {
        return Sgd.this.factor(first + step, steps);
      }
    };
  }

  /** The schedule's factor; unless one is given, the rate falls linearly. */
  double factor(int step, int steps) {
    double factor = schedule.orElse(NamedSchedule.LINEAR).factor(step, steps);
    if (!(factor >= 0 && Double.isFinite(factor))) {
      throw Require.failure(
          "The schedule gave the factor %s at step %d; it must be finite and at least 0",
          factor, step);
    }
    return factor;
  }

  String describe(UpdateRule ruleInUse) {
    return (rate.isEmpty() ? "self-tuning sgd, " : "sgd, ")
        + Text.describe(ruleInUse)
        + ", "
        + Text.describe(schedule.orElse(NamedSchedule.LINEAR))
        + " schedule";
  }

  @Override
  public String toString() {
    return rate.isEmpty() ? "sgd()" : "sgd(" + rate.getAsDouble() + ")";
  }

  /**
   * All its settings as text.
   *
   * @hidden
   */
  @Override
  public String choices() {
    StringJoiner text = new StringJoiner(", ", this + " [", "]");
    batchSize.ifPresent(rows -> text.add("batches of " + rows));
    length.ifPresent(
        l -> text.add(l.count + (l.limit == StopReason.EPOCH_LIMIT ? " epochs" : " steps")));
    rule.ifPresent(given -> text.add(Text.describe(given)));
    schedule.ifPresent(given -> text.add(Text.describe(given) + " schedule"));
    return (rate.isEmpty() ? text.add("tolerance " + tolerance) : text).toString();
  }
}
