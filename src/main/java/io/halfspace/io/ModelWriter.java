package io.halfspace.io;

import io.halfspace.Settings;
import io.halfspace.data.Schema;
import io.halfspace.engine.LinearScorer;
import io.halfspace.engine.Model;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.TransformState;
import io.halfspace.features.pipeline.Pipeline;
import io.halfspace.features.pipeline.TransformStates;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.io.file.Limits;
import io.halfspace.io.npy.LabelType;
import io.halfspace.io.npy.NpyArrays;
import io.halfspace.io.npy.NpyHeader;
import io.halfspace.optim.History;
import java.util.LinkedHashMap;
import java.util.Map;

/** Lays a model out as the entries of a model file. Whatever cannot be saved is refused first. */
final class ModelWriter {
  private final Manifest manifest = new Manifest();
  private final Map<String, ModelArchive.Entry> entries = new LinkedHashMap<>();

  private ModelWriter() {}

  /** The content of the model's file. */
  static AtomicFile.Content content(Model<?> model) {
    if (!(model.scorer() instanceof LinearScorer scorer)) {
      throw Require.failure(
          "The score function %s is not linear, and a model file holds no code; keep weights() and bias() yourself",
          model.settings().scoreFunction());
    }
    ModelWriter writer = new ModelWriter();
    writer.putModel(model, scorer);
    writer.putPipeline(model.pipeline());
    writer.putSettings(model.settings());
    writer.putHistory(model.history());
    return out -> ModelArchive.write(writer.entries, out);
  }

  private void putModel(Model<?> model, LinearScorer scorer) {
    Require.that(
        model.classes().size() <= Limits.CLASSES,
        "The model has %d classes, but a file holds at most %d",
        model.classes().size(),
        Limits.CLASSES);
    LabelType labels = LabelType.of(model.classes());
    manifest.put("format", ModelArchive.FORMAT);
    manifest.put("version", ModelArchive.VERSION);
    manifest.put("labels", labels);
    manifest.put("features", model.pipeline().width());
    manifest.put("calibration", model.link().scale());
    manifest.put("threshold", model.lead());
    putText(ModelArchive.MANIFEST, out -> out.write(manifest.toBytes()));
    putText(ModelArchive.CLASSES, out -> labels.write(model.classes(), out));
    putMatrix("weights", scorer.parameters().weights());
    putVector("bias", scorer.parameters().bias());
    putVector("centre", scorer.centre());
  }

  private void putPipeline(Pipeline pipeline) {
    Schema input = pipeline.input();
    manifest.put("input.width", input.width());
    manifest.put("input.table", pipeline.encoding().isPresent());
    if (input.image().isPresent()) {
      manifest.put("input.image.width", input.image().get().width());
      manifest.put("input.image.height", input.image().get().height());
      manifest.put("input.image.channels", input.image().get().channels());
    }
    if (pipeline.encoding().isPresent()) {
      Manifest columns = SavedColumns.write(input.columns(), pipeline.encoding().get());
      putText(ModelArchive.COLUMNS, out -> out.write(columns.toBytes()));
    }
    manifest.put("transforms", pipeline.transforms().size());
    for (int t = 0; t < pipeline.transforms().size(); t++) {
      TransformState state = restorableState(pipeline, t);
      String key = "transform." + t + ".";
      manifest.put(key + "kind", state.kind());
      state.settings().forEach((name, value) -> manifest.put(key + "setting." + name, value));
      state
          .arrays()
          .forEach(
              (name, array) -> {
                manifest.put(key + "array." + name, key + name);
                putMatrix(key + name, array);
              });
    }
  }

  private static TransformState restorableState(Pipeline pipeline, int t) {
    FittedTransform transform = pipeline.transforms().get(t);
    try {
      TransformState state =
          transform.state().orElseThrow(() -> Require.failure("it is your own code"));
      TransformStates.restore(state, pipeline.transformInput());
      return state;
    } catch (IllegalArgumentException e) {
      throw Require.failure(
          "Transform %d, %s, cannot be saved (%s). A model file holds only the library's transforms; compute these features before training",
          t, Text.describe(transform), e.getMessage());
    }
  }

  private void putSettings(Settings settings) {
    manifest.put("settings.loss", settings.loss());
    manifest.put("settings.scoreFunction", settings.scoreFunction());
    manifest.put("settings.regularizer", settings.regularizer());
    manifest.put("settings.lambda", settings.chosenLambda());
    manifest.put("settings.scaling", settings.scaling().kind());
    manifest.put("settings.scaling.min", settings.scaling().min());
    manifest.put("settings.scaling.max", settings.scaling().max());
    manifest.put("settings.optimizer", settings.optimizer());
    manifest.put("settings.learningRate", settings.learningRate());
    manifest.put("settings.batchSize", settings.batchSize());
    manifest.put("settings.steps", settings.steps());
    manifest.put("settings.seed", settings.seed());
  }

  private void putHistory(History history) {
    manifest.put("history.initialLoss", history.initialLoss());
    manifest.put("history.stopReason", history.stopReason());
    putVector("history.batchLosses", history.batchLosses());
    putMatrix(
        "history.epochs",
        history.epochs().stream()
            .map(
                epoch ->
                    new double[] {
                      epoch.number(),
                      epoch.steps(),
                      epoch.loss(),
                      epoch.accuracy(),
                      epoch.validationLoss().orElse(Double.NaN),
                      epoch.validationAccuracy().orElse(Double.NaN)
                    })
            .toArray(double[][]::new));
  }

  private void putVector(String name, double[] values) {
    putArray(name, NpyHeader.of(NpyArrays.DOUBLES, values.length), values);
  }

  private void putMatrix(String name, double[][] rows) {
    putArray(
        name,
        NpyHeader.of(NpyArrays.DOUBLES, rows.length, rows.length == 0 ? 0 : rows[0].length),
        rows);
  }

  private void putText(String name, AtomicFile.Content content) {
    entries.put(name, new ModelArchive.Entry(content, true));
  }

  private void putArray(String name, NpyHeader header, double[]... rows) {
    AtomicFile.Content content =
        out -> {
          header.write(out);
          for (double[] row : rows) {
            NpyArrays.writeValues(row, out);
          }
        };
    // Trained weights are as good as random bits: only zeros shrink, and deflating is slow.
    entries.put(name + ".npy", new ModelArchive.Entry(content, isMostlyZero(rows)));
  }

  private static boolean isMostlyZero(double[][] rows) {
    long lead = 0;
    for (double[] row : rows) {
      for (double value : row) {
        lead += value == 0 ? 1 : -1;
      }
    }
    return lead > 0;
  }
}
