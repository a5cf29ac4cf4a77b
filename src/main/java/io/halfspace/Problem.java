package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.design.DesignMatrix;
import io.halfspace.design.LinearScorer;
import io.halfspace.design.PlugInScorer;
import io.halfspace.design.Scaler;
import io.halfspace.design.Scorer;
import io.halfspace.design.UsedColumns;
import io.halfspace.features.FeatureGroup;
import io.halfspace.features.Features;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Objective;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * Training rows as an optimizer sees them: as features, in the columns that are used, and scaled.
 * It translates parameters between those and the user's own features.
 *
 * @param groups the features' groups, numbered by the used columns
 * @param objective the mean loss, with no penalty
 */
record Problem(
    Plan plan,
    Features features,
    UsedColumns columns,
    List<FeatureGroup> groups,
    Scaling scaling,
    DesignMatrix x,
    int[] labels,
    Objective objective) {

  private static final int WEIGHTS_PER_TASK = 1 << 16;

  /**
   * Fits the features, or keeps those of a warm start, and fits the scaling. Features count rows by
   * their own weights, and all else by {@code weights}, which include the class weights.
   */
  static Problem fit(Plan plan, Dataset<?> data, double[] weights) {
    Features features = features(plan, data);
    Storage all = features.apply(data.rows(), plan.context()).storage();
    // Only if nothing that sees the weights depends on which column is where.
    boolean mayDrop =
        plan.parts().score().isLinear()
            && plan.regularizer(2, 1, 1).isElementwise()
            && (plan.parts().start() == Start.DEFAULT || plan.warmStart().isPresent());
    UsedColumns columns =
        mayDrop
            ? UsedColumns.of(all, plan.warmStart().map(Model::rawWeights).orElse(new double[0][]))
            : UsedColumns.all(all.width());
    Team team = new Team(plan.execution().threads());
    return of(plan, features, columns, DesignMatrix.of(columns.select(all), weights, team), data);
  }

  /** Fits the scaling to features that are already computed. */
  static Problem of(
      Plan plan, Features features, UsedColumns columns, DesignMatrix unscaled, Dataset<?> data) {
    List<FeatureGroup> groups = new ArrayList<>();
    for (FeatureGroup group : features.groups()) {
      int from = columns.keptBefore(group.from());
      groups.add(
          new FeatureGroup(group.name(), from, columns.keptBefore(group.to()), group.scaled()));
    }
    ScoreFunction score = plan.parts().score();
    Scaling scaling = plan.inputs().scaling().orElse(Scaling.automatic());
    Scaler scaler;
    if (plan.warmStart().isPresent()
        && plan.warmStart().get().scorer() instanceof PlugInScorer earlier) {
      // Raw parameters mean something only under the scaling that they were learned with.
      scaling = plan.warmStart().get().settings().scaling();
      scaler = earlier.scaler();
    } else {
      // A shift would give a model without a bias one after all.
      scaler = Scalers.fit(scaling, unscaled, groups, score.hasBias());
    }
    DesignMatrix x = unscaled.scaledBy(scaler);
    int[] labels = data.classIndices();
    Objective f = Objective.of(x, labels, data.classes().size(), score, plan.parts().loss());
    return new Problem(plan, features, columns, groups, scaling, x, labels, f);
  }

  /** Refuses a model that is too large before it is allocated. */
  static Features features(Plan plan, Dataset<?> data) {
    List<Transform> transforms = plan.inputs().transforms();
    Features features =
        plan.warmStart().isPresent()
            ? plan.warmStart().get().features()
            : Features.fit(data, plan.context(), transforms.toArray(new Transform[0]));
    Require.modelSize(data.classes().size(), features.width());
    return features;
  }

  /** Other rows, with the same classes, under these features and this scaling. */
  Problem on(Dataset<?> other) {
    Storage rows = columns.select(features.apply(other.rows(), plan.context()).storage());
    return with(x.withRows(rows, other.rowWeights()), other.classIndices());
  }

  /** Some of the rows, with new weights. */
  Problem subset(int[] rows, double[] weights) {
    int[] chosen = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      chosen[i] = labels[rows[i]];
    }
    return with(x.withRows(x.storage().subset(rows), weights), chosen);
  }

  private Problem with(DesignMatrix rows, int[] newLabels) {
    return new Problem(
        plan, features, columns, groups, scaling, rows, newLabels, objective.on(rows, newLabels));
  }

  /**
   * With the named groups' features multiplied by a factor, which divides their λ by its square.
   */
  Problem damped(Map<String, Double> factors) {
    if (factors.isEmpty()) {
      return this;
    }
    double[] scale = x.scaler().scale().clone();
    for (FeatureGroup group : groups) {
      for (int j = group.from(); j < group.to() && factors.containsKey(group.name()); j++) {
        scale[j] *= factors.get(group.name());
      }
    }
    DesignMatrix scaled = x.scaledBy(new Scaler(x.scaler().shift(), scale));
    Objective f =
        Objective.of(
            scaled, labels, objective.classes(), objective.scoreFunction(), objective.loss());
    return new Problem(plan, features, columns, groups, scaling, scaled, labels, f);
  }

  /** The sum of the row weights. */
  double weight() {
    return Vectors.sum(x.weights());
  }

  /** The score function's own initial parameters. */
  Parameters initialParameters(RandomGenerator random) {
    return objective.scoreFunction().initialParameters(objective.classes(), x.width(), random);
  }

  /** The parameters that the plan starts from. */
  Parameters start() {
    if (plan.warmStart().isEmpty()) {
      RandomGenerator random = new SplittableRandom(plan.execution().seed());
      Parameters p = initialParameters(random);
      plan.parts().start().overwrite(p, random);
      return p;
    }
    Model<?> earlier = plan.warmStart().get();
    ScoreFunction score = objective.scoreFunction();
    earlier.requireScoreLike(score);
    return score.isLinear() ? unfolded(earlier) : earlier.scorer().parameters().copy();
  }

  private Parameters unfolded(Model<?> earlier) {
    Scaler scaler = x.scaler();
    double[] bias = earlier.uncalibratedBias();
    Parameters p = Parameters.of(new double[bias.length][], bias);
    for (int c = 0; c < bias.length; c++) {
      double[] w = columns.select(earlier.rawWeights()[c]);
      bias[c] = objective.scoreFunction().hasBias() ? bias[c] + Vectors.dot(w, scaler.shift()) : 0;
      for (int j = 0; j < w.length; j++) {
        w[j] = scaler.scale()[j] == 0 ? 0 : w[j] / scaler.scale()[j];
      }
      p.weights()[c] = w;
    }
    return p;
  }

  /**
   * Takes over the parameters. For a linear score, W·((x − shift)·scale) + b becomes W′·x + b′.
   *
   * @param inFloat whether W was trained in float; W′ then gets no more digits, which halves a file
   */
  Scorer scorer(Parameters p, boolean inFloat) {
    Scaler scaler = x.scaler();
    if (!objective.scoreFunction().isLinear()) {
      return new PlugInScorer(
          objective.scoreFunction(), p, scaler, new double[objective.classes()]);
    }
    x.team()
        .forRanges(
            p.bias().length,
            1 + WEIGHTS_PER_TASK / x.width(),
            (from, to, _) -> {
              for (int c = from; c < to; c++) {
                double[] w = p.weights()[c];
                for (int j = 0; j < w.length; j++) {
                  w[j] = w[j] * scaler.scale()[j] + 0.0; // adding 0.0 turns −0.0 into 0.0
                }
                if (inFloat) {
                  Conversions.keepDigitsOfFloat(w);
                }
                if (plan.warmStart().isPresent()) {
                  keepWeightsOfConstantColumns(w, plan.warmStart().get().rawWeights()[c]);
                }
                p.bias()[c] -= Vectors.dot(w, scaler.shift());
                p.weights()[c] = columns.expand(w);
              }
            });
    return new LinearScorer(p, columns.expand(scaler.shift()));
  }

  /** These rows say nothing about such a column, so its earlier weight stands. */
  private void keepWeightsOfConstantColumns(double[] w, double[] earlier) {
    double[] kept = columns.select(earlier);
    for (int j = 0; j < w.length; j++) {
      w[j] = x.scaler().scale()[j] == 0 ? kept[j] : w[j];
    }
  }
}
