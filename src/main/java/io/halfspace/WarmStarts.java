package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.design.LinearScorer;
import io.halfspace.features.Features;
import io.halfspace.features.Growth;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.storage.SparseStorage;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Makes room in a model for more classes and features, and leaves its predictions as they were. */
final class WarmStarts {
  private WarmStarts() {}

  /** The features of a plan's warm start. Refuses a choice that the warm start would overrule. */
  static Features features(Plan plan) {
    Model<?> earlier = plan.warmStart().orElseThrow();
    List<Transform> given = plan.inputs().transforms();
    Require.that(
        given.isEmpty() || earlier.wasGiven(given),
        "A warm start keeps its own features, %s, and not %s; leave out withFeatures, or the warm start",
        earlier.features(),
        Settings.describe(given));
    String loss = earlier.settings().loss();
    Require.that(
        !earlier.decision().calibration().wasFitted()
            || List.of(KnownWeights.UNKNOWN, Text.describe(plan.parts().loss())).contains(loss)
            || plan.checks().calibration().isPresent(),
        "The warm start was calibrated for the loss %s, which says nothing of another's scores; use the same loss, or add withCalibration",
        loss);
    Scaling own = earlier.settings().scaling();
    Require.that(
        earlier.scorer() instanceof LinearScorer || plan.inputs().scaling().orElse(own).equals(own),
        "A score that is not linear keeps the scaling of its warm start, %s; leave out withScaling",
        own);
    return earlier.features();
  }

  /** The plan with a warm start that has features for whatever is new in the training rows. */
  static Plan grown(Plan plan, Dataset<?> training) {
    if (plan.warmStart().isEmpty()) {
      return plan;
    }
    Model<?> earlier = plan.warmStart().get();
    Features before = features(plan);
    if (!(earlier.scorer() instanceof LinearScorer linear)) {
      Growth.of(before, before.width()).takeUp(training);
      return plan;
    }
    Growth growth = Growth.of(before, Math.max(before.width(), SparseStorage.MAX_COLUMNS));
    growth.takeUp(training);
    if (growth.width() == before.width()) {
      return plan;
    }
    Require.modelSize(earlier.classes().size(), growth.width());
    int[] slots = growth.slots();
    UnaryOperator<double[]> widen =
        old -> Arrays.stream(slots).mapToDouble(j -> j < old.length ? old[j] : 0).toArray();
    double[][] weights = Arrays.stream(earlier.rawWeights()).map(widen).toArray(double[][]::new);
    LinearScorer scorer =
        new LinearScorer(Parameters.of(weights, earlier.bias()), widen.apply(linear.centre()));
    return plan.withStart(Start.warm(earlier.with(growth.features(), scorer)));
  }

  /** The model with these classes, which include its own. */
  static Model<?> withClasses(Model<?> earlier, Collection<?> all) {
    List<Object> classes = ClassOrder.sorted(List.<Object>copyOf(all));
    if (classes.equals(earlier.classes())) {
      return earlier;
    }
    requireRoomForClasses(earlier.decision(), earlier.scorer() instanceof LinearScorer);
    UnaryOperator<double[]> mapping = mapping(earlier.classes(), classes);
    double[][] old = earlier.rawWeights();
    Parameters p = Parameters.zeros(classes.size(), earlier.features().width());
    for (int j = 0; j < old[0].length; j++) {
      int feature = j;
      double[] mapped = mapping.apply(Arrays.stream(old).mapToDouble(w -> w[feature]).toArray());
      for (int c = 0; c < mapped.length; c++) {
        p.weights()[c][j] = mapped[c];
      }
    }
    return new Model<>(
        new Classes<>(classes),
        earlier.features(),
        new LinearScorer(
            Parameters.of(p.weights(), mapping.apply(earlier.bias())),
            ((LinearScorer) earlier.scorer()).centre()),
        mapped(earlier.decision(), mapping),
        earlier.settings(),
        earlier.history(),
        earlier.threads());
  }

  static void requireRoomForClasses(Decision decision, boolean linear) {
    Require.that(linear, "Only a linear score can take another class; train a new model");
    Require.that(
        decision.lead() == 0,
        "A threshold decides between two classes, so this model can take no third; start from model.withScoreThreshold(label, 0)");
  }

  /**
   * Lays out a number for each class by other classes. A new one gets the mean, which never wins.
   */
  static UnaryOperator<double[]> mapping(List<?> from, List<?> to) {
    Map<?, Integer> places = ClassOrder.places(from);
    int[] sources = to.stream().mapToInt(label -> places.getOrDefault(label, -1)).toArray();
    return old -> {
      double mean = Vectors.sum(old) / old.length;
      double[] mapped = new double[sources.length];
      Arrays.setAll(mapped, c -> sources[c] < 0 ? mean : old[sources[c]]);
      return mapped;
    };
  }

  static Decision mapped(Decision decision, UnaryOperator<double[]> mapping) {
    Calibration old = decision.calibration();
    return new Decision(
        new Calibration(old.scale(), mapping.apply(old.offsets())), decision.lead());
  }
}
