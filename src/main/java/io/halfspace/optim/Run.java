package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.score.Parameters;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;

/** What an optimizer reports to. It keeps the history, validates, and tells the listener. */
public final class Run {

  /**
   * What the trainer gives a run; for the library's own packages.
   *
   * @hidden
   */
  public interface Host {
    /** The seed of all randomness. */
    default long seed() {
      return 0;
    }

    /** Who hears of each step. */
    default Optional<Listener> listener() {
      return Optional.empty();
    }

    /** The mean loss of the validation rows, under the scaling in force. */
    default Optional<Objective> validation() {
      return Optional.empty();
    }

    /** Whether it keeps the epoch with the least validation loss, and may stop after it. */
    default boolean stopsEarly() {
      return false;
    }

    /** Whether the last epoch is so long after the best that training should stop. */
    default boolean hasWaitedEnough(History.Epoch best, History.Epoch last) {
      return false;
    }

    /** See {@link Run#chooseLambda}. */
    default Objective chooseLambda(Objective f) {
      return f;
    }

    /** See {@link Run#takeEstimate}. */
    default Optional<Parameters> takeEstimate() {
      return Optional.empty();
    }

    /** Hears what the optimizer uses, for the classifier's settings. */
    default void describe(String method, OptionalDouble learningRate, int batchSize) {}

    /** Hands over the history and the {@link Run#save}d state to go on from, if any; only once. */
    @SuppressWarnings("exports")
    default void resume(BiConsumer<History, State> load) {}
  }

  /** As a share of the loss where all scores are zero. */
  private static final double NEGLIGIBLE = 0.2;

  private static final Host NOBODY = new Host() {};

  private final Host host;
  private final Parameters p;
  private final Objective first;
  private final Outcome outcome;
  private final RandomGenerator random;
  private final List<History.Epoch> epochs = new ArrayList<>();
  private Objective f;
  private double[] batchLosses = new double[64];
  private int steps;
  private boolean weightsInFloat;
  private Optional<StopReason> stopRequest = Optional.empty();
  private History.Epoch bestEpoch;
  private Parameters best;

  /** Those of the last epoch; a solver's are up to date only once it has published them. */
  private Parameters latest;

  // The solver that is being driven, and whether it may have more steps.
  private Solver solver;
  private boolean more;

  private Run(Objective f, Parameters p, Host host) {
    this.f = f;
    this.p = p;
    this.host = host;
    first = f;
    outcome = new Outcome(f, p);
    random = new SplittableRandom(host.seed());
  }

  /**
   * A run from {@code p}; for the library's own packages.
   *
   * @hidden
   */
  public static Run start(Objective f, Parameters p, Host host) {
    Run run = new Run(f, p, host);
    run.outcome.initialLoss();
    return run;
  }

  /** A run from {@code p} with seed 0 and no listener, to call an optimizer outside a trainer. */
  public static Run silent(Objective f, Parameters p) {
    return new Run(f, p, NOBODY);
  }

  /** A run whose solver holds the weights itself; it ends with {@link #history}. */
  static Run unchecked(Objective f, Host host) {
    return new Run(f, Parameters.zeros(0, 0), host);
  }

  /** The seeded source of the optimizer's randomness. */
  public RandomGenerator random() {
    return random;
  }

  /** Randomness that depends only on the seed and on the number of epochs so far. */
  public RandomGenerator randomOfEpoch() {
    return new SplittableRandom(new SplittableRandom(host.seed()).nextLong() + epochs.size());
  }

  /**
   * The objective to minimise in place of the trainer's {@code f}. If the trainer was given no
   * regularizer, f has the plain λ = 1/(2n), and this call chooses λ by the loss on held-out rows.
   * Otherwise it returns f. Every built-in optimizer but {@code sgd(rate)} starts with it.
   */
  public Objective chooseLambda(Objective given) {
    if (given != first) {
      return given;
    }
    f = host.chooseLambda(given);
    return f;
  }

  /** The parameters that choosing λ came to, if they are a better start; given only once. */
  public Optional<Parameters> takeEstimate() {
    return host.takeEstimate();
  }

  /**
   * Reports one step, with the objective of its batch.
   *
   * @throws DivergenceException if the objective has exploded
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public void recordStep(double objective) {
    Team.stopIfInterrupted();
    if (steps == batchLosses.length) {
      batchLosses =
          Arrays.copyOf(batchLosses, (int) Math.min(2L * steps, Require.MAX_ARRAY_LENGTH));
    }
    batchLosses[steps++] = objective;
    if (outcome.hasExploded(objective)) {
      throw diverged(objective);
    }
    if (host.listener().isPresent()) {
      obey(host.listener().get().afterStep(steps, objective));
    }
  }

  /** Reports the end of an epoch, with the parameters as they now are and its mean objective. */
  public void recordEpoch(Parameters now, double objective) {
    Team.stopIfInterrupted();
    Objective validation = host.validation().orElse(null);
    History.Epoch epoch =
        new History.Epoch(
            epochs.size() + 1,
            steps,
            objective,
            f.data().tally.takeAccuracy(),
            validation == null ? OptionalDouble.empty() : OptionalDouble.of(validation.value(now)),
            validation == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(validation.data().tally.takeAccuracy()));
    epochs.add(epoch);
    latest = now;
    if (host.stopsEarly()) {
      if (best == null
          || epoch.validationLoss().orElseThrow() < bestEpoch.validationLoss().orElseThrow()) {
        bestEpoch = epoch;
        best = now.copy();
      } else if (host.hasWaitedEnough(bestEpoch, epoch)) {
        stopRequest = Optional.of(StopReason.EARLY_STOPPING);
      }
    }
    if (host.listener().isPresent()) {
      obey(host.listener().get().afterEpoch(epoch));
    }
  }

  private void obey(Listener.Decision decision) {
    if (decision == Listener.Decision.STOP) {
      stopRequest = Optional.of(StopReason.LISTENER);
    }
  }

  /** Present once the listener or early stopping wants the optimizer to return this reason. */
  public Optional<StopReason> stopRequest() {
    return stopRequest;
  }

  /**
   * Puts back the best weights, if early stopping kept any, and refuses a result that is no model.
   *
   * @hidden
   */
  public History finish(StopReason reason) {
    if (best != null) {
      p.set(best);
    }
    outcome
        .divergedTo(f, p)
        .ifPresent(objective -> {
          throw diverged(objective);
        });
    outcome.refuseWrongGradient(f, p, reason);
    return history(outcome.initialLoss(), reason);
  }

  /**
   * For the listener of an epoch: a copy of the parameters.
   *
   * @hidden
   */
  public Parameters parameters() {
    if (solver != null) {
      solver.publish();
    }
    return latest.copy();
  }

  /**
   * The history so far.
   *
   * @hidden
   */
  public History history() {
    return history(outcome.initialLoss(), StopReason.NONE);
  }

  /**
   * For the listener of an epoch: adds what a built-in optimizer needs besides the history to go
   * on.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public void save(State state) {
    exchange(new Exchange(state, false));
  }

  private void load(History history, State state) {
    steps = Require.atLeast("The number of steps", history.steps(), 1);
    batchLosses = history.batchLosses();
    epochs.addAll(history.epochs());
    exchange(new Exchange(state, true));
    state.requireAllRead();
  }

  private void exchange(Exchange with) {
    more = with.flag("more", more);
    if (host.stopsEarly()) {
      best = best == null ? p.zerosLike() : best;
      with.parameters("best", best);
      bestEpoch = epochs.get(with.count("bestEpoch", epochs.indexOf(bestEpoch), epochs.size() - 1));
      if (with.flag("stopped", stopRequest.isPresent())) {
        stopRequest = Optional.of(StopReason.EARLY_STOPPING);
      }
    }
    solver.exchange(with.part("solver"));
  }

  History history(double initialLoss, StopReason reason) {
    return new History(initialLoss, Arrays.copyOf(batchLosses, steps), epochs, reason);
  }

  /** The one loop: it asks for steps, and records them and their epochs until someone stops. */
  StopReason drive(Solver driven) {
    solver = driven;
    more = true;
    host.resume(this::load);
    double sum = 0;
    int rows = 0;
    while (more) {
      Optional<Solver.Step> step = stopRequest.isEmpty() ? solver.step() : Optional.empty();
      more = step.isPresent();
      if (more) {
        recordStep(step.get().objective());
        sum += step.get().objective() * step.get().rows();
        rows += step.get().rows();
      }
      if (rows >= f.rows() || !more && rows > 0) {
        if (host.validation().isPresent()) {
          solver.publish();
        }
        recordEpoch(p, solver.epochLoss(sum / rows));
        sum = 0;
        rows = 0;
      }
    }
    solver.publish();
    solver = null; // its memory is not needed for the classifier
    return stopRequest.orElse(driven.reason());
  }

  /** It holds until the next solver is described. */
  void setWeightsInFloat(boolean inFloat) {
    weightsInFloat = inFloat;
  }

  /**
   * Whether the weights are no more exact than floats.
   *
   * @hidden
   */
  public boolean hasWeightsInFloat() {
    return weightsInFloat;
  }

  void describe(String method, OptionalDouble learningRate, int batchSize) {
    weightsInFloat = false;
    host.describe(method, learningRate, batchSize);
  }

  /** A stochastic method judges a smaller objective than this as if it were this large. */
  double negligibleLoss() {
    return NEGLIGIBLE * Math.min(1, outcome.lossAtZero) / f.data().unevenness();
  }

  /** The size of an objective that is in no trouble. */
  double usualLoss() {
    return outcome.usualLoss();
  }

  private DivergenceException diverged(double objective) {
    f.data().x.storage().checkFinite();
    boolean epochHasEnded = !epochs.isEmpty() && epochs.getLast().steps() == steps;
    return new DivergenceException(steps, epochs.size() + (epochHasEnded ? 0 : 1), objective);
  }
}
