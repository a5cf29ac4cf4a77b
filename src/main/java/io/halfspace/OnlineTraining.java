package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.design.DesignMatrix;
import io.halfspace.design.Scorer;
import io.halfspace.design.UsedColumns;
import io.halfspace.features.Features;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.score.Parameters;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The one implementation of {@link OnlineLearner}. The weights of the scaled features carry over
 * from batch to batch while the scaling settles.
 *
 * @param <L> the type of the labels
 */
final class OnlineTraining<L> implements OnlineLearner<L> {
  /** A classifier does not know its number of training rows, so it counts as this many. */
  private static final int WARM_START_ROWS = 1000;

  private final Plan plan;
  private final List<L> classes;
  private Optimizer optimizer;
  private State state;

  private record State(Problem problem, Parameters p, Settings settings, History history) {}

  /** Refuses choices that need all the rows at once. */
  OnlineTraining(Plan plan, Collection<L> classes) {
    optimizer = plan.parts().optimizer().online();
    Require.that(
        plan.checks().equals(Plan.of(plan.parts().loss()).checks()),
        "Online learning holds no rows out; evaluate or calibrate a snapshot instead");
    Require.that(
        plan.inputs().classWeights().filter(ClassWeights::isBalanced).isEmpty(),
        "Balanced class weights need all the rows at once; give the weights with withClassWeights");
    this.plan = plan;
    this.classes = ClassOrder.sorted(ClassOrder.places(new ArrayList<>(classes)).keySet());
    Require.that(classes.size() >= 2, "Training needs at least 2 classes, but got %s", classes);
    Require.that(
        plan.warmStart().isEmpty() || plan.warmStart().get().classes().equals(this.classes),
        "The warm start has other classes than %s; declare the same ones",
        Text.list(classes));
    plan.inputs().classWeights().ifPresent(weights -> weights.checkAgainst(this.classes));
  }

  @Override
  public synchronized void learn(Dataset<L> batch) {
    Dataset<L> weighed =
        TrainingRows.weighed(
            plan, TrainingRows.counted(plan, TrainingRows.matched(batch, classes)));
    Dataset<L> data = plan.inputs().mirroring() ? Mirroring.addTo(weighed) : weighed;
    Features features = state == null ? firstFeatures(data) : state.problem.features();
    requireRoom(data, features);
    Storage rows = features.apply(data.rows(), plan.context()).storage();
    DesignMatrix x = DesignMatrix.of(rows, data.rowWeights(), new Team(plan.execution().threads()));
    if (state != null) {
      x.include(state.problem.x().statistics());
    }
    Problem problem = Problem.of(plan, features, UsedColumns.all(features.width()), x, data);
    Parameters p = state == null ? problem.start() : state.p.copy();
    int earlierRows = plan.warmStart().isEmpty() ? 0 : WARM_START_ROWS;
    if (state != null && plan.warmStart().isPresent()) {
      // What was learned since the warm start carries over; the start itself is translated anew.
      Parameters change = problem.start();
      change.add(-1, state.problem.start());
      p.add(1, change);
    }
    double seen = x.statistics().weight() + earlierRows;
    Objective f =
        problem.objective().withRegularizer(plan.regularizer(classes.size(), seen, x.size()));
    Settings.Method[] method = new Settings.Method[1];
    Run.Host host =
        new Run.Host() {
          @Override
          public long seed() {
            return plan.execution().seed();
          }

          @Override
          public Optional<Listener> listener() {
            return plan.execution().listener();
          }

          @Override
          public void describe(String name, OptionalDouble learningRate, int batchSize) {
            method[0] = new Settings.Method(name, learningRate, batchSize);
          }
        };
    Run run = Run.start(f, p, host);
    Optimizer running = optimizer;
    optimizer = plan.parts().optimizer().online(); // a failure forgets the gradients that led to it
    History history = run.finish(running.minimize(f, p, run));
    optimizer = running;
    long steps = (state == null ? 0L : state.settings.steps()) + history.steps();
    Settings settings =
        new Settings(
            Settings.Parts.of(plan, problem.scaling()),
            plan.describePenalty(classes.size(), seen, x.size()),
            method[0],
            (int) Math.min(steps, Integer.MAX_VALUE));
    state = new State(problem, p, settings, history);
  }

  private Features firstFeatures(Dataset<L> data) {
    Require.that(
        data.size() > 1 || plan.warmStart().isPresent() || data.rows().schema().columns().isEmpty(),
        "A table's encoding is fitted on the first batch, which has only 1 row; start with a batch that shows every category");
    return Problem.features(plan, data);
  }

  /** Prediction ignores sparse columns beyond the model's; learning would lose them for good. */
  private void requireRoom(Dataset<L> data, Features pipeline) {
    int width = data.rows().schema().width();
    if (data.rows().storage() instanceof SparseStorage
        && plan.warmStart().isEmpty()
        && width > pipeline.input().width()) {
      throw Require.failure(
          "This batch reaches index %d, but the first batch fixed the model's columns at 0 to %d; name the largest index that can occur in a row of the first batch, if need be with the value 0",
          width - 1, pipeline.input().width() - 1);
    }
  }

  @Override
  public synchronized Classifier<L> snapshot() {
    if (state == null) {
      throw new IllegalStateException("There is no model yet; call learn with a first batch");
    }
    Scorer scorer = state.problem.scorer(state.p.copy());
    return Model.trained(
        plan, classes, state.problem.features(), scorer, state.settings, state.history);
  }
}
