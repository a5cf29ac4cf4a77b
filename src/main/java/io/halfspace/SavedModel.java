package io.halfspace;

import io.halfspace.design.LinearScorer;
import io.halfspace.features.Features;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.History;
import io.halfspace.score.Parameters;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A model as a state and back, for the model file. The labels travel beside the state.
 *
 * @hidden
 */
@SuppressWarnings("exports")
public final class SavedModel {
  private SavedModel() {}

  /** The state of a model. Whatever cannot be saved is refused. */
  public static State state(Classifier<?> classifier) {
    Model<?> model = Model.of(classifier, "Saving");
    if (!(model.scorer() instanceof LinearScorer scorer)) {
      throw Require.failure(
          "The score function %s is not linear, and a model file holds no code; keep weights() and bias() yourself. If your own score function is W·x + b, have its isLinear() return true",
          model.settings().scoreFunction());
    }
    return new State()
        .put("features", model.features().width())
        .put("features", model.features().state())
        .put("weights", scorer.parameters().weights())
        .put("bias", scorer.parameters().bias())
        .put("centre", scorer.centre())
        .put("calibration", model.decision().calibration().scale())
        .put("offsets", model.decision().calibration().offsets())
        .put("threshold", model.decision().lead())
        .put("settings", model.settings().state())
        .put("history", model.history().state());
  }

  /**
   * The model that gave this state, with its labels in the order in which they were saved.
   *
   * @throws IllegalArgumentException if the parts of the state do not agree
   */
  public static <L> Classifier<L> restore(State saved, List<L> labels) {
    int width = saved.integer("features");
    double[][] weights = saved.matrix("weights");
    double[] bias = saved.vector("bias");
    double[] centre = saved.vector("centre");
    Require.that(
        labels.size() >= 2 && weights.length == labels.size() && bias.length == labels.size(),
        "it has %d classes, %d rows of weights and %d biases",
        labels.size(),
        weights.length,
        bias.length);
    Features features = Features.restore(saved.part("features"));
    Require.that(
        weights[0].length == width && centre.length == width && features.width() == width,
        "it claims %d features, but its weights have %d, its centre %d and its input gives %d",
        width,
        weights[0].length,
        centre.length,
        features.width());
    double lead = saved.number("threshold");
    Require.that(
        Double.isFinite(lead)
            && Stream.concat(Stream.of(bias, centre), Arrays.stream(weights))
                .allMatch(values -> Vectors.firstNonFinite(values) < 0),
        "a weight or the threshold is not finite");

    // The constants of an enum may have changed places since the model was saved.
    Map<L, Integer> savedPlaces = ClassOrder.places(labels);
    List<L> classes = ClassOrder.sorted(labels);
    Parameters p = Parameters.of(new double[classes.size()][], new double[classes.size()]);
    Arrays.setAll(p.weights(), c -> weights[savedPlaces.get(classes.get(c))]);
    Arrays.setAll(p.bias(), c -> bias[savedPlaces.get(classes.get(c))]);
    double[] offsets = saved.has("offsets") ? saved.vector("offsets") : new double[bias.length];
    Require.that(
        offsets.length == bias.length && Vectors.firstNonFinite(offsets) < 0,
        "it has no finite offset for each of its %d classes",
        bias.length);
    Calibration calibration =
        new Calibration(
            Require.nonNegative("calibration", saved.number("calibration")),
            classes.stream().mapToDouble(label -> offsets[savedPlaces.get(label)]).toArray());
    return new Model<>(
        new Classes<>(classes),
        features,
        new LinearScorer(p, centre),
        new Decision(calibration, classes.equals(labels) ? lead : 0 - lead),
        Settings.restore(saved.part("settings")),
        History.restore(saved.part("history")),
        Integer.MAX_VALUE);
  }
}
