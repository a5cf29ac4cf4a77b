package io.halfspace;

import io.halfspace.design.Compactor;
import io.halfspace.design.Compactor.Compact;
import io.halfspace.design.DesignMatrix;
import io.halfspace.design.LinearScorer;
import io.halfspace.design.PlugInScorer;
import io.halfspace.design.Scaler;
import io.halfspace.design.Scorer;
import io.halfspace.features.Growth;
import io.halfspace.features.Scaling;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Objective;
import io.halfspace.optim.OnlineDescent;
import io.halfspace.optim.Run;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.state.State;
import io.halfspace.storage.Storage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The numbers of an online learner: its scaling and its weights, by the slots of a {@link Growth}.
 *
 * <p>What is learned applies to the scaled features, so that it shrinks as they prove larger than
 * the first rows made them seem. The weights of a warm start apply to the features as they are, and
 * are translated whenever the scaling changes.
 */
final class OnlineWeights implements Run.Host {
  private final Plan plan;
  private final ScoreFunction score;
  private final OnlineDescent descent;
  private final RunningScaling scaling;
  private final Team team;
  private final Compactor compactor = new Compactor();

  /** The weights of a warm start, for the slots whose scaling changes. */
  private final Map<Integer, double[]> inherited = new HashMap<>();

  /** A score that is not linear keeps the scaling of its warm start. */
  private Optional<Scaler> fixedScaler = Optional.empty();

  private int classes;
  private Settings.Method method;

  /** Refuses what the optimizer cannot do. */
  OnlineWeights(Plan plan, int classes) {
    this.plan = plan;
    this.classes = classes;
    score = plan.parts().score();
    descent = plan.parts().optimizer().online();
    descent.requireSuitable(score, regularizer(0, 1));
    Scaling kind = plan.inputs().scaling().orElse(Scaling.automatic());
    boolean tames = !descent.isTextbook() || kind.equals(Scaling.automatic());
    scaling = new RunningScaling(kind, score.hasBias(), tames);
    team = new Team(plan.execution().threads());
    method = new Settings.Method(descent.toString(), OptionalDouble.empty(), 1);
  }

  /** Starts on these features, from where the start says. */
  void start(Start start, Growth features) {
    if (start.model().isEmpty()) {
      SplittableRandom random = new SplittableRandom(plan.execution().seed());
      Parameters p = score.initialParameters(classes, features.width(), random);
      start.overwrite(p, random);
      descent.start(p, 0);
      return;
    }
    Model<?> earlier = start.model().get();
    earlier.requireScoreLike(score);
    long rows = earlier.settings().rows().orElse(Long.MAX_VALUE);
    if (earlier.scorer() instanceof PlugInScorer plugIn) {
      fixedScaler = Optional.of(plugIn.scaler());
      descent.start(plugIn.parameters(), rows);
      return;
    }
    double[][] w = earlier.rawWeights();
    descent.start(
        Parameters.of(w, score.hasBias() ? earlier.uncalibratedBias() : new double[classes]), rows);
    for (int slot = 0; slot < features.width(); slot++) {
      int j = slot;
      if (scaling.applies(features.isScaled(j)) && Arrays.stream(w).anyMatch(row -> row[j] != 0)) {
        inherited.put(j, Arrays.stream(w).mapToDouble(row -> row[j]).toArray());
      }
    }
  }

  /** The rows with only the columns that a step on them changes. */
  Compact compact(Storage rows) {
    return descent.isTextbook() ? Compact.whole(rows) : compactor.compact(rows, shifted());
  }

  private int[] shifted() {
    return scaling.shifted().stream().mapToInt(slot -> slot).toArray();
  }

  /** The model on the features of these slots, which include all that are shifted. */
  Scorer scorer(int[] slots) {
    Scaler scaler = scaler(slots);
    if (!score.isLinear()) {
      return new PlugInScorer(score, descent.rawParameters(), scaler, new double[classes]);
    }
    Parameters p = descent.parameters(slots, regularizer(0, 1));
    for (int c = 0; c < classes; c++) {
      double[] w = p.weights()[c];
      for (int j = 0; j < w.length; j++) {
        w[j] *= scaler.scale()[j];
      }
      p.bias()[c] -= Vectors.dot(w, scaler.shift());
    }
    return new LinearScorer(p, scaler.shift());
  }

  private Scaler scaler(int[] slots) {
    return fixedScaler.orElseGet(() -> scaling.scaler(slots));
  }

  /** One pass over a batch. If that fails, nothing has changed. */
  History learn(Compact batch, Growth features, int[] labels, double[] weights, double loss) {
    int[] slots = batch.slots();
    Runnable undoScaling = scaling.backUp(slots);
    Runnable undoSteps = descent.backUp(slots);
    Settings.Method before = method;
    try {
      Scaler old = scaler(slots);
      Storage rows = scaling.include(batch.rows(), slots, features::isScaled);
      Scaler scaler = scaler(slots);
      translateInherited(slots, old, scaler);
      DesignMatrix x = DesignMatrix.of(rows, weights, team).scaledBy(scaler);
      Objective f = Objective.of(x, labels, classes, score, plan.parts().loss());
      Regularizer regularizer = regularizer(Vectors.sum(weights), rows.size());
      return descent.learn(f.withRegularizer(regularizer), slots, loss, this);
    } catch (RuntimeException | Error e) {
      undoScaling.run();
      undoSteps.run();
      method = before;
      throw e;
    }
  }

  /** Keeps a warm start's share of every score as it was: w·x = w/scale·x′ + w·shift. */
  private void translateInherited(int[] slots, Scaler from, Scaler to) {
    for (int j = 0; j < slots.length && !inherited.isEmpty(); j++) {
      double[] w = inherited.get(slots[j]);
      if (w != null && from.scale()[j] != to.scale()[j]) {
        descent.add(slots[j], -1 / from.scale()[j], w);
        descent.add(slots[j], 1 / to.scale()[j], w);
      }
      if (w != null && score.hasBias()) {
        descent.add(OnlineDescent.BIAS, to.shift()[j] - from.shift()[j], w);
      }
    }
  }

  /** One pass is hard to overfit, so only the textbook has a penalty without being given one. */
  private boolean isPenalised() {
    return descent.isTextbook() || plan.parts().penalty().isPresent();
  }

  private Regularizer regularizer(double moreWeight, int rows) {
    return isPenalised()
        ? plan.regularizer(classes, Math.max(1, descent.weight() + moreWeight), rows)
        : Regularizer.none();
  }

  Settings settings(Settings.Parts parts) {
    return new Settings(
        parts,
        isPenalised()
            ? plan.describePenalty(classes, Math.max(1, descent.weight()), 1)
            : Settings.Penalty.given(Regularizer.none().toString()),
        method,
        (int) Math.min(descent.steps(), Integer.MAX_VALUE),
        OptionalLong.of(descent.earlierRows() + scaling.rows()));
  }

  /** Replaces every array that has a number for each class, to add a class or to reorder them. */
  void mapClasses(UnaryOperator<double[]> function) {
    descent.mapClasses(function);
    inherited.replaceAll((slot, weights) -> function.apply(weights));
    classes = function.apply(new double[classes]).length;
  }

  /**
   * A {@link SplittableRandom} cannot be saved, so each batch is seeded from the rows before it.
   */
  @Override
  public long seed() {
    return new SplittableRandom(plan.execution().seed()).nextLong() + scaling.rows();
  }

  @Override
  public Optional<Listener> listener() {
    return plan.execution().listener();
  }

  @Override
  public void describe(String name, OptionalDouble learningRate, int batchSize) {
    method = new Settings.Method(name, learningRate, batchSize);
  }

  /** The optimizer, with all that decides its steps. */
  String describeOptimizer() {
    return descent.describe();
  }

  State state(int width) {
    int[] slots = inherited.keySet().stream().mapToInt(slot -> slot).sorted().toArray();
    return new State()
        .put("descent", descent.state(width))
        .put("scaling", scaling.state())
        .put("inherited.slots", slots)
        .put(
            "inherited.weights",
            Arrays.stream(slots).mapToObj(inherited::get).toArray(double[][]::new));
  }

  /** Goes on from the {@link #state} of so many features, and the settings that it had. */
  void restore(State saved, int width, Settings settings) {
    Require.that(score.isLinear(), "a score that is not linear has no checkpoint");
    descent.restore(saved.part("descent"), classes, width);
    scaling.restore(saved.part("scaling"), width);
    int[] slots = saved.slots("inherited.slots", 0, width);
    double[][] weights = saved.finiteMatrix("inherited.weights", slots.length, classes);
    for (int k = 0; k < slots.length; k++) {
      inherited.put(slots[k], weights[k]);
    }
    describe(settings.optimizer(), settings.learningRate(), settings.batchSize());
  }
}
