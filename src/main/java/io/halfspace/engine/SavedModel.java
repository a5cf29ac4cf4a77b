package io.halfspace.engine;

import io.halfspace.Classifier;
import io.halfspace.Settings;
import io.halfspace.features.Features;
import io.halfspace.features.Scaling;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.loss.Link;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.History;
import io.halfspace.optim.StopReason;
import io.halfspace.score.Parameters;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** A model as a {@link State} and back. The labels travel beside the state. */
public final class SavedModel {
  private static final int EPOCH_FIGURES = 6;

  private SavedModel() {}

  /** The state of a model. Whatever cannot be saved is refused. */
  public static State state(Classifier<?> classifier) {
    Model<?> model = (Model<?>) classifier;
    if (!(model.scorer() instanceof LinearScorer scorer)) {
      throw Require.failure(
          "The score function %s is not linear, and a model file holds no code; keep weights() and bias() yourself",
          model.settings().scoreFunction());
    }
    return new State()
        .put("features", model.pipeline().width())
        .put("features", model.pipeline().state())
        .put("weights", scorer.parameters().weights())
        .put("bias", scorer.parameters().bias())
        .put("centre", scorer.centre())
        .put("calibration", model.link().scale())
        .put("threshold", model.lead())
        .put("settings", state(model.settings()))
        .put("history", state(model.history()));
  }

  private static State state(Settings settings) {
    return new State()
        .put("loss", settings.loss())
        .put("scoreFunction", settings.scoreFunction())
        .put("regularizer", settings.regularizer())
        .put("lambda", settings.chosenLambda())
        .put("scaling", settings.scaling().kind())
        .put("scaling.min", settings.scaling().min())
        .put("scaling.max", settings.scaling().max())
        .put("optimizer", settings.optimizer())
        .put("learningRate", settings.learningRate())
        .put("batchSize", settings.batchSize())
        .put("steps", settings.steps())
        .put("seed", settings.seed());
  }

  private static State state(History history) {
    return new State()
        .put("initialLoss", history.initialLoss())
        .put("stopReason", history.stopReason())
        .put("batchLosses", history.batchLosses())
        .put("epochs", history.epochs().stream().map(SavedModel::figures).toArray(double[][]::new));
  }

  private static double[] figures(History.Epoch epoch) {
    return new double[] {
      epoch.number(),
      epoch.steps(),
      epoch.loss(),
      epoch.accuracy(),
      epoch.validationLoss().orElse(Double.NaN),
      epoch.validationAccuracy().orElse(Double.NaN)
    };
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
    Features pipeline = Features.restore(saved.part("features"));
    Require.that(
        weights[0].length == width && centre.length == width && pipeline.width() == width,
        "it claims %d features, but its weights have %d, its centre %d and its input gives %d",
        width,
        weights[0].length,
        centre.length,
        pipeline.width());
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
    return new Model<>(
        classes,
        pipeline,
        new LinearScorer(p, centre),
        new Link(saved.number("calibration")),
        classes.equals(labels) ? lead : 0 - lead,
        settings(saved.part("settings")),
        history(saved.part("history")));
  }

  private static Settings settings(State saved) {
    return new Settings(
        saved.text("loss"),
        saved.text("scoreFunction"),
        saved.text("regularizer"),
        saved.optionalNumber("lambda"),
        new Scaling(
            saved.constant("scaling", Scaling.Kind.class),
            saved.number("scaling.min"),
            saved.number("scaling.max")),
        saved.text("optimizer"),
        saved.optionalNumber("learningRate"),
        saved.integer("batchSize"),
        saved.integer("steps"),
        saved.longInteger("seed"));
  }

  private static History history(State saved) {
    List<History.Epoch> epochs = new ArrayList<>();
    for (double[] figures : saved.matrix("epochs")) {
      Require.that(figures.length == EPOCH_FIGURES, "an epoch has %d figures", figures.length);
      boolean validated = !Double.isNaN(figures[5]);
      epochs.add(
          new History.Epoch(
              (int) figures[0],
              (int) figures[1],
              figures[2],
              figures[3],
              validated ? OptionalDouble.of(figures[4]) : OptionalDouble.empty(),
              validated ? OptionalDouble.of(figures[5]) : OptionalDouble.empty()));
    }
    return new History(
        saved.number("initialLoss"),
        saved.vector("batchLosses"),
        epochs,
        saved.constant("stopReason", StopReason.class));
  }
}
