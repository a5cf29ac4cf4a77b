package io.halfspace;

import io.halfspace.data.Rows;
import io.halfspace.design.LinearScorer;
import io.halfspace.features.Features;
import io.halfspace.features.Scaling;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.History;
import io.halfspace.score.Parameters;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** Builds a model from numbers that the user has. */
final class KnownWeights {
  static final String UNKNOWN = "unknown";

  private KnownWeights() {}

  /** See {@link Classifier#of}. */
  static <L> Model<L> model(List<L> classes, double[][] weights, double[] bias) {
    Require.that(classes.size() >= 2, "A classifier needs at least 2 classes, but got %s", classes);
    checkFinite(weights, bias);
    if (classes.size() == 2 && weights.length == 1 && bias.length == 1) {
      // Half to each class, as training would have it; the difference of the scores is unchanged.
      double[][] halves = {weights[0].clone(), weights[0].clone()};
      Vectors.scale(-0.5, halves[0]);
      Vectors.scale(0.5, halves[1]);
      return model(classes, halves, new double[] {-bias[0] / 2, bias[0] / 2});
    }
    Require.that(
        weights.length == classes.size() && bias.length == classes.size(),
        "There are %d classes, %d rows of weights and %d biases; give one row and one bias per class",
        classes.size(),
        weights.length,
        bias.length);
    int width = Rows.of(weights).schema().width();
    Map<L, Integer> given = ClassOrder.places(classes);
    List<L> sorted = ClassOrder.sorted(classes);
    Parameters p = Parameters.of(new double[sorted.size()][], new double[sorted.size()]);
    for (int c = 0; c < sorted.size(); c++) {
      p.weights()[c] = weights[given.get(sorted.get(c))].clone();
      p.bias()[c] = bias[given.get(sorted.get(c))];
    }
    Settings settings =
        new Settings(
            new Settings.Parts(UNKNOWN, "linear", "", Scaling.none(), 0),
            Settings.Penalty.given(UNKNOWN),
            new Settings.Method("none", OptionalDouble.empty(), 0),
            0,
            OptionalLong.empty());
    return Model.trained(
        Plan.of(Loss.softmax()),
        sorted,
        Features.identity(width),
        new LinearScorer(p, new double[width]),
        settings,
        History.empty());
  }

  static void checkFinite(double[][] weights, double[] bias) {
    for (int c = 0; c < weights.length; c++) {
      int j = Vectors.firstNonFinite(weights[c]);
      if (j >= 0) {
        throw Require.failure(
            "The weight in row %d, column %d is %s; weights must be finite", c, j, weights[c][j]);
      }
    }
    int c = Vectors.firstNonFinite(bias);
    if (c >= 0) {
      throw Require.failure("Bias %d is %s; biases must be finite", c, bias[c]);
    }
  }
}
