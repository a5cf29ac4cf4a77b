package io.halfspace.engine;

import io.halfspace.Classifier;
import io.halfspace.OnlineLearner;
import io.halfspace.Settings;
import io.halfspace.data.Dataset;
import io.halfspace.data.storage.ClassOrder;
import io.halfspace.features.pipeline.Mirroring;
import io.halfspace.features.pipeline.Pipeline;
import io.halfspace.features.scaling.Profile;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.History;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.sgd.OnlineDescent;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The one implementation of {@link OnlineLearner}. The weights of the scaled features carry over
 * from batch to batch while the scaling settles.
 *
 * @param <L> the type of the labels
 */
public final class OnlineTraining<L> implements OnlineLearner<L> {
  private final Plan plan;
  private final List<L> classes;
  private final SplittableRandom random;
  private State state;

  private record State(
      Pipeline pipeline,
      Profile profile,
      Coordinates coordinates,
      Parameters p,
      OnlineDescent descent,
      Settings settings,
      History history) {}

  /** Refuses choices that need all the rows at once. */
  public OnlineTraining(Plan plan, Collection<L> classes) {
    OnlineDescent.check(plan.optimizer);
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
    Dataset<L> weighed = TrainingRows.weighed(plan, batch.withClasses(classes));
    Dataset<L> data = plan.mirroring ? Mirroring.addTo(weighed) : weighed;
    Pipeline pipeline = state == null ? Training.pipeline(plan, data) : state.pipeline;
    Examples unscaled =
        Examples.unscaled(
            data.withRows(pipeline.apply(data.rows(), plan.context())), new Team(plan.threads));
    Profile profile = unscaled.profile();
    if (state != null) {
      profile.include(state.profile);
    }
    // A warm start's weights are exact only under the scaling that they were translated to.
    Coordinates coordinates =
        state != null && plan.warmStart() != null
            ? state.coordinates
            : Coordinates.fit(
                plan,
                state == null ? plan.scaling : state.coordinates.scaling(),
                profile,
                UsedColumns.all(pipeline.width()));
    Examples examples = unscaled.scaledBy(coordinates.scaler());
    Parameters p = state == null ? coordinates.start(classes.size(), random) : state.p;
    OnlineDescent descent = state == null ? new OnlineDescent(plan.optimizer, p) : state.descent;
    Penalty penalty = Penalty.withoutPilot(plan, examples);
    DataObjective f =
        new DataObjective(
            new DataTerm(examples, plan.score, plan.loss, false), penalty.regularizer());
    Parameters before = p.copy();
    try {
      Recorder run = new Recorder(plan, f, p, null, random);
      descent.learn(f, run);
      History history = run.finish(StopReason.NONE);
      long steps = (state == null ? 0L : state.settings.steps()) + history.steps();
      Settings settings =
          run.settings(penalty, coordinates.scaling(), (int) Math.min(steps, Integer.MAX_VALUE));
      state = new State(pipeline, profile, coordinates, p, descent, settings, history);
    } catch (RuntimeException | Error e) {
      p.set(before);
      descent.forget();
      throw e;
    }
  }

  @Override
  public synchronized Classifier<L> snapshot() {
    if (state == null) {
      throw new IllegalStateException("There is no model yet; call learn with a first batch");
    }
    return new Model<>(
        classes,
        state.pipeline,
        state.coordinates.scorer(state.p.copy(), classes.size()),
        plan.loss.link(),
        0,
        state.settings,
        state.history);
  }
}
