package io.halfspace.io;

import io.halfspace.Settings;
import io.halfspace.data.Column;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.engine.LinearScorer;
import io.halfspace.engine.Model;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.Scaling;
import io.halfspace.features.TransformState;
import io.halfspace.features.pipeline.Pipeline;
import io.halfspace.features.pipeline.TableEncoding;
import io.halfspace.features.pipeline.TransformStates;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.io.npy.LabelType;
import io.halfspace.loss.Link;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.History;
import io.halfspace.optim.StopReason;
import io.halfspace.score.Parameters;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rebuilds a model from the entries of a model file, and checks that they agree. */
final class ModelReader {
  private static final int EPOCH_FIGURES = 6;

  private final ModelArchive archive;
  private final Manifest manifest;
  private final Limits limits;

  private ModelReader(ModelArchive archive, Limits limits) {
    this.archive = archive;
    this.limits = limits;
    manifest = archive.text(ModelArchive.MANIFEST);
  }

  /** The model, with labels of the type that {@code choice} picks, given the saved type. */
  static <L> Model<L> read(
      InputStream in, Limits limits, Function<LabelType, Class<? extends L>> choice)
      throws IOException {
    ModelReader reader = new ModelReader(ModelArchive.read(in, limits), limits);
    try {
      return reader.model(reader.labels(choice));
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw limits.error("it is damaged (%s); get a new copy of the file", e.getMessage());
    }
  }

  private <L> List<L> labels(Function<LabelType, Class<? extends L>> choice) throws IOException {
    LabelType saved = manifest.constant("labels", LabelType.class);
    Class<? extends L> type = choice.apply(saved);
    if (LabelType.of(type).plainType() != saved.plainType()) {
      throw limits.error(
          "its labels %s are not of type %s; load it with %s.class%s",
          Text.list(archive.classes()),
          type.getSimpleName(),
          saved.plainType().getSimpleName(),
          saved == LabelType.ENUM ? " or with their enum" : "");
    }
    List<L> labels = new ArrayList<>();
    for (Object value : archive.classes()) {
      labels.add(LabelType.convert(value, type, limits));
    }
    return labels;
  }

  private <L> Model<L> model(List<L> labels) throws IOException {
    int features = manifest.integer("features");
    double[][] weights = archive.matrix("weights");
    double[] bias = archive.vector("bias");
    double[] centre = archive.vector("centre");
    Require.that(
        labels.size() >= 2 && weights.length == labels.size() && bias.length == labels.size(),
        "it has %d classes, %d rows of weights and %d biases",
        labels.size(),
        weights.length,
        bias.length);
    Pipeline pipeline = pipeline();
    Require.that(
        weights[0].length == features && centre.length == features && pipeline.width() == features,
        "it claims %d features, but its weights have %d, its centre %d and its input gives %d",
        features,
        weights[0].length,
        centre.length,
        pipeline.width());
    double lead = manifest.number("threshold");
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
        new Link(manifest.number("calibration")),
        classes.equals(labels) ? lead : 0 - lead,
        settings(),
        history());
  }

  private Pipeline pipeline() throws IOException {
    int width = manifest.integer("input.width");
    Pipeline bare;
    if (manifest.text("input.table").equals("true")) {
      Manifest saved = archive.text(ModelArchive.COLUMNS);
      List<Column> columns = SavedColumns.columns(saved, width);
      TableEncoding encoding = SavedColumns.encoding(saved, columns, limits);
      bare = new Pipeline(Schema.of(columns), Optional.of(encoding), List.of());
    } else {
      bare = new Pipeline(new Schema(width, imageShape(), List.of()), Optional.empty(), List.of());
    }
    List<FittedTransform> transforms = new ArrayList<>();
    for (int count = manifest.integer("transforms"); transforms.size() < count; ) {
      String key = "transform." + transforms.size() + ".";
      Map<String, double[][]> arrays = new HashMap<>();
      manifest
          .under(key + "array.")
          .forEach((name, entry) -> arrays.put(name, archive.matrix(entry)));
      TransformState state =
          new TransformState(manifest.text(key + "kind"), manifest.under(key + "setting."), arrays);
      transforms.add(TransformStates.restore(state, bare.transformInput()));
    }
    return new Pipeline(bare.input(), bare.encoding(), transforms);
  }

  private Optional<ImageShape> imageShape() {
    return manifest.has("input.image.width")
        ? Optional.of(
            new ImageShape(
                manifest.integer("input.image.width"),
                manifest.integer("input.image.height"),
                manifest.integer("input.image.channels")))
        : Optional.empty();
  }

  private Settings settings() {
    return new Settings(
        manifest.text("settings.loss"),
        manifest.text("settings.scoreFunction"),
        manifest.text("settings.regularizer"),
        manifest.optionalNumber("settings.lambda"),
        new Scaling(
            manifest.constant("settings.scaling", Scaling.Kind.class),
            manifest.number("settings.scaling.min"),
            manifest.number("settings.scaling.max")),
        manifest.text("settings.optimizer"),
        manifest.optionalNumber("settings.learningRate"),
        manifest.integer("settings.batchSize"),
        manifest.integer("settings.steps"),
        manifest.longInteger("settings.seed"));
  }

  private History history() {
    List<History.Epoch> epochs = new ArrayList<>();
    for (double[] figures : archive.matrix("history.epochs")) {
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
        manifest.number("history.initialLoss"),
        archive.vector("history.batchLosses"),
        epochs,
        manifest.constant("history.stopReason", StopReason.class));
  }
}
