package io.halfspace.engine;

import io.halfspace.Classifier;
import io.halfspace.OnlineLearner;
import io.halfspace.Settings;
import io.halfspace.data.Dataset;
import io.halfspace.features.Features;
import io.halfspace.features.pipeline.Mirroring;
import io.halfspace.features.scaling.Profile;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.History;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.sgd.OnlineDescent;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.storage.SparseStorage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * The one implementation of {@link OnlineLearner}. The weights of the scaled features carry over
 * from batch to batch while the scaling settles.
 *
 * @param <L> the type of the labels
 */
public final class OnlineTraining<L> implements OnlineLearner<L> {
  /** A classifier does not know its number of training rows, so it counts as this many. */
  private static final int WARM_START_ROWS = 1000;

  private final Plan plan;
  private final List<L> classes;
  private final SplittableRandom random;
  private final boolean averages;
  private State state;

  private record State(
      Features pipeline,
      Profile profile,
      Coordinates coordinates,
      Parameters p,
      RunningAverage average,
      OnlineDescent descent,
      Settings settings,
      History history) {}

  /** Refuses choices that need all the rows at once. */
  public OnlineTraining(Plan plan, Collection<L> classes) {
    // The textbook's SGD does nothing automatic.
    averages = OnlineDescent.check(plan.optimizer).rate() == 0;
    Require.that(
        plan.validation == null && !plan.stopEarly && plan.calibrationFraction == 0,
        "Online learning holds no rows out; evaluate or calibrate a snapshot instead");
    Require.that(
        plan.classWeights == null || !plan.classWeights.isBalanced(),
        "Balanced class weights need all the rows at once; give the weights with withClassWeights");
    this.plan = plan;
    this.classes = ClassOrder.sorted(ClassOrder.places(new ArrayList<>(classes)).keySet());
    Require.that(classes.size() >= 2, "Training needs at least 2 classes, but got %s", classes);
    Require.that(
        plan.warmStart() == null || plan.warmStart().classes().equals(this.classes),
        "The warm start has other classes than %s; declare the same ones",
        Text.list(classes));
    if (plan.classWeights != null) {
      plan.classWeights.checkAgainst(this.classes);
    }
    random = new SplittableRandom(plan.seed);
  }

  @Override
  public synchronized void learn(Dataset<L> batch) {
    Dataset<L> weighed = TrainingRows.weighed(plan, TrainingRows.matched(batch, classes));
    Dataset<L> data = plan.mirroring ? Mirroring.addTo(weighed) : weighed;
    Features pipeline = state == null ? firstPipeline(data) : state.pipeline;
    requireRoom(data, pipeline);
    Examples unscaled =
        Examples.unscaled(
            data.withRows(pipeline.apply(data.rows(), plan.context())), new Team(plan.threads));
    Profile profile = unscaled.profile();
    if (state != null) {
      profile.include(state.profile);
    }
    Coordinates coordinates =
        Coordinates.fit(plan, plan.scaling, profile, UsedColumns.all(pipeline.width()));
    Examples examples = unscaled.scaledBy(coordinates.scaler());
    Parameters p = state == null ? coordinates.start(classes.size(), random) : state.p;
    RunningAverage average =
        state == null
            ? new RunningAverage(p, plan.warmStart() == null ? 0 : WARM_START_ROWS)
            : state.average.copy();
    OnlineDescent descent = state == null ? new OnlineDescent(plan.optimizer, p) : state.descent;
    Penalty penalty = penalty(examples);
    DataObjective f =
        new DataObjective(
            new DataTerm(examples, plan.score, plan.loss, false), penalty.regularizer());
    Parameters before = p.copy();
    try {
      if (state != null && plan.warmStart() != null) {
        // What was learned since the warm start carries over; the start itself is translated anew.
        Parameters change = coordinates.start(classes.size(), random);
        change.add(-1, state.coordinates.start(classes.size(), random));
        p.add(1, change);
        average.move(change);
      }
      Recorder run = new Recorder(plan, f, p, null, random);
      if (averages) {
        run.afterEachStep(rows -> average.include(p, rows));
      }
      descent.learn(f, run);
      History history = run.finish(run.stopRequest().orElse(StopReason.NONE));
      long steps = (state == null ? 0L : state.settings.steps()) + history.steps();
      Settings settings =
          run.settings(penalty, coordinates.scaling(), (int) Math.min(steps, Integer.MAX_VALUE));
      state = new State(pipeline, profile, coordinates, p, average, descent, settings, history);
    } catch (RuntimeException | Error e) {
      p.set(before);
      descent.forget();
      throw e;
    }
  }

  private Features firstPipeline(Dataset<L> data) {
    Require.that(
        data.size() > 1 || plan.warmStart() != null || data.rows().schema().columns().isEmpty(),
        "A table's encoding is fitted on the first batch, which has only 1 row; start with a batch that shows every category");
    return Training.pipeline(plan, data);
  }

  /** Prediction ignores sparse columns beyond the model's; learning would lose them for good. */
  private void requireRoom(Dataset<L> data, Features pipeline) {
    int width = data.rows().schema().width();
    if (data.rows().storage() instanceof SparseStorage
        && plan.warmStart() == null
        && width > pipeline.input().width()) {
      throw Require.failure(
          "This batch reaches index %d, but the first batch fixed the model's columns at 0 to %d; name the largest index that can occur in a row of the first batch, if need be with the value 0",
          width - 1, pipeline.input().width() - 1);
    }
  }

  /** The default penalty is strong while rows are few, which would wipe out a warm start. */
  private Penalty penalty(Examples examples) {
    Penalty penalty = Penalty.withoutPilot(plan, examples);
    if (plan.warmStart() == null || penalty.lambda().isEmpty()) {
      return penalty;
    }
    double rows = examples.profile().statistics().weight();
    double lambda = penalty.lambda().getAsDouble() * rows / (rows + WARM_START_ROWS);
    return new Penalty(Regularizer.l2(lambda), OptionalDouble.of(lambda));
  }

  @Override
  public synchronized Classifier<L> snapshot() {
    if (state == null) {
      throw new IllegalStateException("There is no model yet; call learn with a first batch");
    }
    return new Model<>(
        classes,
        state.pipeline,
        state.coordinates.scorer(
            averages ? state.average.withZerosOf(state.p) : state.p.copy(),
            classes.size(),
            new Team(plan.threads)),
        plan.loss.link(),
        0,
        state.settings,
        state.history);
  }
}
