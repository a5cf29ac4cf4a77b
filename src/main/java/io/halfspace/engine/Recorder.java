package io.halfspace.engine;

import io.halfspace.Settings;
import io.halfspace.features.Scaling;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Run;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;

/** The state of one run: its history, its listener, early stopping and the divergence check. */
final class Recorder implements Run {
  private static final int DEFAULT_PATIENCE_EPOCHS = 5;

  /** An epoch of small data is a single step, too short to judge by. */
  private static final int DEFAULT_PATIENCE_STEPS = 100;

  /** No useful run has an objective this many times the one that it started with. */
  private static final double EXPLODED = 1e15;

  private static final int LAST_LOOK_ROWS = 32;

  private final Plan plan;
  private final DataObjective f;
  private final Parameters p;
  private final DataTerm validation;
  private final RandomGenerator random;
  private final double initialLoss;
  private final List<History.Epoch> epochs = new ArrayList<>();
  private double[] batchLosses = new double[64];
  private int steps;
  private Optional<StopReason> stopRequest = Optional.empty();
  private History.Epoch bestEpoch;
  private Parameters best;
  private String optimizer;
  private OptionalDouble learningRate = OptionalDouble.empty();
  private int batchSize;
  private IntConsumer afterEachStep = rows -> {};

  /** A run that starts from {@code p}; {@code validation} may be null. */
  Recorder(Plan plan, DataObjective f, Parameters p, DataTerm validation, RandomGenerator random) {
    this.plan = plan;
    this.f = f;
    this.p = p;
    this.validation = validation;
    this.random = random;
    optimizer = Text.describe(plan.optimizer);
    batchSize = f.rows();
    initialLoss = f.initialValue(p);
    if (!Double.isFinite(initialLoss)) {
      f.data().examples().features().checkFinite();
      throw Require.failure(
          "The objective is %s before the first step; check that the score function, loss and regularizer give finite numbers at the initial weights",
          initialLoss);
    }
  }

  /** Tells {@code action} of each step, with the batch size. */
  void afterEachStep(IntConsumer action) {
    afterEachStep = action;
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  public void recordChoices(String description, double rate, int rows) {
    optimizer = description;
    learningRate = OptionalDouble.of(rate);
    batchSize = rows;
  }

  @Override
  public void recordStep(double objective) {
    Team.stopIfInterrupted();
    if (steps == batchLosses.length) {
      batchLosses =
          Arrays.copyOf(batchLosses, (int) Math.min(2L * steps, Require.MAX_ARRAY_LENGTH));
    }
    batchLosses[steps++] = objective;
    refuseIfExploded(objective);
    afterEachStep.accept(batchSize);
    if (plan.listener != null) {
      obey(plan.listener.afterStep(steps, objective));
    }
  }

  @Override
  public void recordEpoch(Parameters now, double objective) {
    Team.stopIfInterrupted();
    OptionalDouble validationLoss =
        validation == null ? OptionalDouble.empty() : OptionalDouble.of(validation.value(now));
    OptionalDouble validationAccuracy =
        validation == null ? OptionalDouble.empty() : OptionalDouble.of(validation.takeAccuracy());
    History.Epoch epoch =
        new History.Epoch(
            epochs.size() + 1,
            steps,
            objective,
            f.data().takeAccuracy(),
            validationLoss,
            validationAccuracy);
    epochs.add(epoch);
    if (plan.stopEarly) {
      keepIfBest(epoch, now);
    }
    if (plan.listener != null) {
      obey(plan.listener.afterEpoch(epoch));
    }
  }

  private void keepIfBest(History.Epoch epoch, Parameters now) {
    if (bestEpoch == null
        || epoch.validationLoss().orElseThrow() < bestEpoch.validationLoss().orElseThrow()) {
      bestEpoch = epoch;
      best = now.copy();
      return;
    }
    int waited = epoch.number() - bestEpoch.number();
    if (plan.patience > 0
        ? waited >= plan.patience
        : waited >= DEFAULT_PATIENCE_EPOCHS
            && steps - bestEpoch.steps() >= DEFAULT_PATIENCE_STEPS) {
      stopRequest = Optional.of(StopReason.EARLY_STOPPING);
    }
  }

  private void obey(Listener.Decision decision) {
    if (decision == Listener.Decision.STOP) {
      stopRequest = Optional.of(StopReason.LISTENER);
    }
  }

  @Override
  public Optional<StopReason> stopRequest() {
    return stopRequest;
  }

  /** Puts back the best weights, if early stopping kept any, and refuses weights that exploded. */
  History finish(StopReason reason) {
    if (best != null) {
      p.set(best);
    }
    double size =
        Vectors.dot(p.bias(), p.bias())
            + f.data().sumOverWeightRows(p, row -> Vectors.dot(row, row));
    if (!Double.isFinite(size)) {
      throw diverged(size);
    }
    // Each step reports the objective before it, so nothing has looked at the last step's result.
    int[] sample = Shuffle.sample(f.rows(), LAST_LOOK_ROWS);
    refuseIfExploded(f.data().overBatch(p, sample, 0, sample.length, null) + f.penalty(p));
    return new History(initialLoss, Arrays.copyOf(batchLosses, steps), epochs, reason);
  }

  Settings settings(Penalty penalty, Scaling scaling, int stepsInAll) {
    return new Settings(
        Text.describe(plan.loss),
        Text.describe(plan.score),
        Text.describe(penalty.regularizer()),
        penalty.lambda(),
        scaling,
        optimizer,
        learningRate,
        batchSize,
        stepsInAll,
        plan.seed);
  }

  private void refuseIfExploded(double objective) {
    if (!(Math.abs(objective) <= EXPLODED * Math.max(1, Math.abs(initialLoss)))) {
      throw diverged(objective);
    }
  }

  private DivergenceException diverged(double objective) {
    f.data().examples().features().checkFinite();
    boolean epochHasEnded = !epochs.isEmpty() && epochs.get(epochs.size() - 1).steps() == steps;
    return new DivergenceException(steps, epochs.size() + (epochHasEnded ? 0 : 1), objective);
  }
}
