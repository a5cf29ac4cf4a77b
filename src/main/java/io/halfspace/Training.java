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
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** One call of {@code fit}: hold rows out, fit the features and the scaling, then minimise. */
final class Training<L> implements Run.Host {
  private static final int DEFAULT_PATIENCE_EPOCHS = 5;

  /** An epoch of small data is a single step, too short to judge by. */
  private static final int DEFAULT_PATIENCE_STEPS = 100;

  private final Plan plan;
  private final TrainingRows<L> rows;
  private Problem problem;
  private Optional<Objective> validation = Optional.empty();
  private Optional<LambdaChoice> choice = Optional.empty();
  private Optional<Parameters> estimate = Optional.empty();
  private Objective f;
  private boolean lambdaIsOpen;
  private Settings.Method method;

  Training(Plan plan, TrainingRows<L> rows, Problem problem) {
    this.plan = plan;
    this.rows = rows;
    this.problem = problem;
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
    Team.stopIfInterrupted();
    chosen.parts().optimizer().requireSuitable(chosen.parts().loss());
    TrainingRows<L> rows = TrainingRows.split(chosen, given);
    Plan plan = WarmStarts.grown(chosen, rows.train());
    Training<L> training =
        new Training<>(
            plan,
            rows,
            Problem.fit(plan, rows.train(), TrainingRows.weighed(plan, rows.train()).rowWeights()));
    Parameters p = training.problem.start();
    Run run = Run.start(training.f, p, training);
    StopReason reason = plan.parts().optimizer().minimize(training.f, p, run);
    Model<L> model = training.model(p, run.finish(reason));
    return rows.calibration().isPresent() ? model.calibrate(rows.calibration().get()) : model;
  }

  private Model<L> model(Parameters p, History history) {
    Settings.Penalty penalty =
        choice.isPresent()
            ? Settings.Penalty.chosen(
                choice.get().lambda(), choice.get().candidates(), choice.get().damping().keySet())
            : plan.describePenalty(f.classes(), problem.weight(), f.rows());
    Settings settings =
        new Settings(
            Settings.Parts.of(plan, problem.scaling()),
            penalty,
            method,
            history.steps(),
            OptionalLong.of(f.rows()));
    return Model.trained(
        plan, rows.train().classes(), problem.features(), problem.scorer(p), settings, history);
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
    return plan.execution().listener();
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
