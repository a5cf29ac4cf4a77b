package io.halfspace;

import io.halfspace.data.Dataset;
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
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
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
    return model(saved, labels);
  }

  /** A checkpoint's state and its labels, as they were at one moment. */
  public record Contents(State state, List<?> labels) {}

  /** That of a fit. Whatever cannot be saved is refused. */
  public static Contents checkpoint(Checkpoint now) {
    return now.training().checkpoint();
  }

  /**
   * Finishes the fit that gave this state.
   *
   * @param damaged makes the exception for a state whose parts do not agree
   * @throws IllegalArgumentException if the trainer or the rows are not those of that fit
   */
  public static <L> Classifier<L> finish(
      State saved,
      Trainer trainer,
      Dataset<L> data,
      Function<RuntimeException, RuntimeException> damaged) {
    return Training.resume(trainer.plan(), data, new Training.Saved(saved, damaged));
  }

  /** The checkpoint of a learner. Whatever cannot be saved is refused. */
  public static Contents checkpoint(OnlineLearner<?> learner) {
    if (Objects.requireNonNull(learner, "learner") instanceof OnlineTraining<?> training) {
      return training.checkpoint();
    }
    throw Require.failure(
        "Saving needs a learner from Trainer.online, but this is a %s",
        learner.getClass().getName());
  }

  /**
   * The learner that gave this state.
   *
   * @param damaged makes the exception for a state whose parts do not agree
   * @throws IllegalArgumentException if the trainer is not like the one that the learner had
   */
  public static <L, E extends Exception> OnlineLearner<L> resume(
      State saved, List<L> labels, Trainer trainer, Function<RuntimeException, E> damaged)
      throws E {
    Plan plan = trainer.plan();
    OnlineTraining<L> learner =
        new OnlineTraining<>(plan.withStart(Start.DEFAULT), labels, OptionalInt.empty());
    Model<L> model;
    List<String> differences;
    try {
      model = model(saved, labels);
      differences = learner.choices(labels).differences(saved.part("learner.trainer"));
      if (differences.isEmpty()) {
        learner.restore(saved, model, labels);
      }
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw damaged.apply(e);
    }
    Choices.requireNone(differences, "trainer");
    WarmStarts.features(plan.withStart(Start.warm(model)));
    return learner;
  }

  private static <L> Model<L> model(State saved, List<L> labels) {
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
