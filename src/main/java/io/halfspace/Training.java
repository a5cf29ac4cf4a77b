package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Run;
import io.halfspace.optim.StopReason;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.state.State;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** One call of {@code fit}: hold rows out, fit the features and the scaling, then minimise. */
final class Training<L> implements Run.Host {
  private static final int DEFAULT_PATIENCE_EPOCHS = 5;

  /** An epoch of small data is a single step, too short to judge by. */
  private static final int DEFAULT_PATIENCE_STEPS = 100;

  private final Plan plan;
  private final TrainingRows<L> rows;
  private final Optional<Listener> listener;

  /** The problem before λ is chosen, which may damp some of its columns. */
  private final Problem first;

  private Problem problem;
  private Optional<Objective> validation = Optional.empty();
  private Optional<LambdaChoice> choice = Optional.empty();
  private Optional<Parameters> estimate = Optional.empty();
  private Objective f;
  private boolean lambdaIsOpen;
  private Settings.Method method;
  private Run run;
  private Optional<Saved> resumed = Optional.empty();

  /** Null until a checkpoint needs them, since they take a pass over the rows. */
  private Choices choices;

  /** A checkpoint to go on from, and what makes the exception if its parts do not agree. */
  record Saved(State state, Function<RuntimeException, RuntimeException> damaged) {
    <T> T read(Supplier<T> reader) {
      try {
        return reader.get();
      } catch (IllegalArgumentException e) {
        throw damaged.apply(e);
      }
    }
  }

  Training(Plan plan, TrainingRows<L> rows, Problem problem) {
    this.plan = plan;
    this.rows = rows;
    this.problem = problem;
    first = problem;
    listener =
        plan.execution()
            .listener()
            .map(given -> given instanceof Checkpoint.Watcher watcher ? watcher.of(this) : given);
    int classes = rows.train().classes().size();
    f =
        problem
            .objective()
            .withRegularizer(plan.regularizer(classes, problem.weight(), problem.x().size()));
    lambdaIsOpen = plan.parts().penalty().isEmpty();
    method =
        new Settings.Method(
            Text.describe(plan.parts().optimizer()), OptionalDouble.empty(), f.rows());
  }

  /** See {@link Trainer#fit}. */
  static <L> Model<L> fit(Plan chosen, Dataset<L> given) {
    return prepare(chosen, given).minimize();
  }

  /** All before the first step is computed again, and the solver then takes up the saved state. */
  static <L> Model<L> resume(Plan chosen, Dataset<L> given, Saved saved) {
    Training<L> training = prepare(chosen, given);
    Choices own = training.choices();
    Choices.requireNone(
        saved.read(() -> own.differences(saved.state.part("fit.trainer"))), "trainer and rows");
    training.resumed = Optional.of(saved);
    return training.minimize();
  }

  private static <L> Training<L> prepare(Plan chosen, Dataset<L> given) {
    Team.stopIfInterrupted();
    chosen.parts().optimizer().requireSuitable(chosen.parts().loss());
    TrainingRows<L> rows = TrainingRows.split(chosen, given);
    Plan plan = WarmStarts.grown(chosen, rows.train());
    return new Training<>(
        plan,
        rows,
        Problem.fit(plan, rows.train(), TrainingRows.weighed(plan, rows.train()).rowWeights()));
  }

  private Model<L> minimize() {
    Parameters p = problem.start();
    run = Run.start(f, p, this);
    StopReason reason = plan.parts().optimizer().minimize(f, p, run);
    return model(p, run.finish(reason));
  }

  /** The model after the last epoch. */
  Model<L> snapshot() {
    return model(run.parameters(), run.history());
  }

  /** The state of its snapshot and, under "fit", all else; it borrows the solver's arrays. */
  SavedModel.Contents checkpoint() {
    State state = SavedModel.state(snapshot());
    choices().save(state.part("fit.trainer"));
    run.save(state.part("fit.run"));
    return new SavedModel.Contents(state, rows.train().classes());
  }

  private Choices choices() {
    choices = choices == null ? Choices.ofFit(first, rows) : choices;
    return choices;
  }

  @Override
  public void resume(BiConsumer<History, State> load) {
    if (resumed.isEmpty()) {
      return;
    }
    Saved saved = resumed.get();
    resumed = Optional.empty();
    Settings earlier = saved.read(() -> Settings.restore(saved.state.part("settings")));
    // Other hardware rounds otherwise, and so may choose another λ.
    String theirs = earlier.regularizer() + " damping " + earlier.dampedColumns();
    String own = penalty().name() + " damping " + penalty().damped();
    Choices.requireNone(
        theirs.equals(own) ? List.of() : List.of(theirs + ", not " + own), "machine and JVM flags");
    saved.read(() -> {
      load.accept(History.restore(saved.state.part("history")), saved.state.part("fit.run"));
      return null;
    });
  }

  private Settings.Penalty penalty() {
    return choice.isPresent()
        ? Settings.Penalty.chosen(
            choice.get().lambda(), choice.get().candidates(), choice.get().damping().keySet())
        : plan.describePenalty(f.classes(), problem.weight(), f.rows());
  }

  private Model<L> model(Parameters p, History history) {
    Settings settings =
        new Settings(
            Settings.Parts.of(plan, problem.scaling()),
            penalty(),
            method,
            history.steps(),
            OptionalLong.of(f.rows()));
    Model<L> model =
        Model.trained(
            plan,
            rows.train().classes(),
            problem.features(),
            problem.scorer(p, run.hasWeightsInFloat()),
            settings,
            history);
    return rows.calibration().isPresent() ? model.calibrate(rows.calibration().get()) : model;
  }

  @Override
  public Objective chooseLambda(Objective given) {
    if (lambdaIsOpen) {
      lambdaIsOpen = false;
      choice = LambdaChoice.measure(problem, Trials.of(problem, rows.train(), rows.originals()));
      if (choice.isPresent()) {
        problem = problem.damped(choice.get().damping());
        f = problem.objective().withRegularizer(Regularizer.l2(choice.get().lambda()));
        validation = Optional.empty();
        // Early stopping needs the whole way down, and a given start is where the user wants it.
        boolean mayJump = !plan.stopsEarly() && plan.parts().start() == Start.DEFAULT;
        estimate = mayJump ? choice.get().estimate() : Optional.empty();
      }
    }
    return f;
  }

  @Override
  public Optional<Parameters> takeEstimate() {
    Optional<Parameters> taken = estimate;
    estimate = Optional.empty();
    return taken;
  }

  @Override
  public long seed() {
    return plan.execution().seed();
  }

  @Override
  public Optional<Listener> listener() {
    return listener;
  }

  @Override
  public Optional<Objective> validation() {
    if (validation.isEmpty() && rows.validation().isPresent()) {
      validation = Optional.of(problem.on(rows.validation().get()).objective());
    }
    return validation;
  }

  @Override
  public boolean stopsEarly() {
    return plan.stopsEarly();
  }

  @Override
  public boolean hasWaitedEnough(History.Epoch best, History.Epoch last) {
    OptionalInt patience = plan.checks().patience();
    return last.number() - best.number() >= patience.orElse(DEFAULT_PATIENCE_EPOCHS)
        && (patience.isPresent() || last.steps() - best.steps() >= DEFAULT_PATIENCE_STEPS);
  }

  @Override
  public void describe(String name, OptionalDouble learningRate, int batchSize) {
    method = new Settings.Method(name, learningRate, batchSize);
  }
}
