package io.halfspace.io;

import io.halfspace.Checkpoint;
import io.halfspace.Classifier;
import io.halfspace.OnlineLearner;
import io.halfspace.SavedModel;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.internal.Text;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.io.model.ModelArchive;
import io.halfspace.io.npy.LabelType;
import io.halfspace.state.State;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A classifier as one file: its labels, columns, fitted features, weights with the scaling folded
 * in, calibration, threshold, settings and history. A loaded model gives the same bits.
 *
 * <p>The file is a zip of {@code .npy} arrays and text, which {@code numpy.load} opens. It holds no
 * code and names no class. Labels may be strings, integers, longs, booleans or enums.
 */
public final class ModelFile {
  private ModelFile() {}

  /**
   * Saves atomically: after a crash or on a full disk, an existing file is still whole.
   *
   * @throws IllegalArgumentException before anything is written, if the model has labels of another
   *     type, a score function that is not linear, or a transform that is not the library's
   */
  public static void save(Classifier<?> classifier, Path file) throws IOException {
    AtomicFile.write(file, content(classifier));
  }

  /** Writes the same bytes to a stream, and leaves it open. */
  public static void save(Classifier<?> classifier, OutputStream out) throws IOException {
    content(classifier).writeTo(out);
  }

  /**
   * Loads a model whose labels have this type. Enums are matched by name, so they also load as
   * strings.
   *
   * @throws FileFormatException if the file is damaged, of a newer version, or has other labels
   */
  public static <L> Classifier<L> load(Path file, Class<L> labelType) throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return load(in, limits, labelType);
    }
  }

  /** Loads a model from the rest of a stream, such as a resource, and leaves it open. */
  public static <L> Classifier<L> load(InputStream in, Class<L> labelType) throws IOException {
    Objects.requireNonNull(in, "The stream is null; if it is a resource, check its name");
    return load(in, FileFormatException.limits("the model"), labelType);
  }

  /** Loads a model whatever its labels are; enums arrive as their names. */
  public static Classifier<?> load(Path file) throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return ModelFile.<Object>read(in, limits, LabelType::plainType);
    }
  }

  /**
   * Saves a checkpoint atomically: the learner's {@linkplain OnlineLearner#snapshot snapshot},
   * which {@code load} gives, and all else that {@code resume} needs. The learner waits only while
   * it is copied, and not while the file is written.
   */
  public static void save(OnlineLearner<?> learner, Path file) throws IOException {
    AtomicFile.write(file, content(SavedModel.checkpoint(learner)));
  }

  /** Writes the same bytes to a stream, and leaves it open. */
  public static void save(OnlineLearner<?> learner, OutputStream out) throws IOException {
    content(SavedModel.checkpoint(learner)).writeTo(out);
  }

  /**
   * Goes on from a checkpoint, to the same bits as if the learner had never stopped. A file holds
   * no code, so give a trainer with the same choices; the checkpoint takes the place of its start.
   *
   * @throws IllegalArgumentException if the trainer has other choices, which the message names
   * @throws FileFormatException if the file is no checkpoint, or as {@code load} does
   */
  public static <L> OnlineLearner<L> resume(Path file, Trainer trainer, Class<L> labelType)
      throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return resume(in, limits, trainer, labelType);
    }
  }

  /** The same from the rest of a stream, which it leaves open. */
  public static <L> OnlineLearner<L> resume(InputStream in, Trainer trainer, Class<L> labelType)
      throws IOException {
    return resume(
        Objects.requireNonNull(in, "in"),
        FileFormatException.limits("the checkpoint"),
        trainer,
        labelType);
  }

  private static <L> OnlineLearner<L> resume(
      InputStream in, Limits limits, Trainer trainer, Class<L> labelType) throws IOException {
    LabelType.of(labelType);
    ModelArchive archive = ModelArchive.read(in, limits);
    State state;
    List<L> labels;
    try {
      state = archive.state();
      labels = labels(archive, labelType, limits);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw damaged(limits, e);
    }
    if (!state.has("learner.slots")) {
      throw limits.error(
          "it holds a classifier and no learner; load it, and go on with Trainer.withWarmStart(model).online(classes)");
    }
    return SavedModel.resume(state, labels, trainer, e -> damaged(limits, e));
  }

  /**
   * Saves a fit atomically, from its listener: the classifier as it is now, which {@code load}
   * gives, and all else that {@code resume} needs.
   *
   * @throws IllegalArgumentException before anything is written, if the optimizer is your own or
   *     the classifier cannot be saved
   */
  public static void save(Checkpoint now, Path file) throws IOException {
    AtomicFile.write(file, content(SavedModel.checkpoint(now)));
  }

  /**
   * Finishes a fit from its checkpoint, to the same bits as if it had never stopped. Give the rows
   * of that fit, and a trainer with the same choices; its listener and threads may differ.
   *
   * @throws IllegalArgumentException if the rows or the choices differ, which the message names
   * @throws FileFormatException if the file is damaged, or no checkpoint of a fit
   */
  public static <L> Classifier<L> resume(Path file, Trainer trainer, Dataset<L> data)
      throws IOException {
    Objects.requireNonNull(data, "data");
    Limits limits = FileFormatException.limits(file);
    State state;
    try (InputStream in = Streams.open(file, limits)) {
      state = ModelArchive.read(in, limits).state();
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw damaged(limits, e);
    }
    if (!state.has("fit.trainer.rows")) {
      throw limits.error(
          "it is no checkpoint of a fit; load it, and go on with Trainer.withWarmStart(model).fit(data)");
    }
    try {
      return SavedModel.finish(
          state, trainer, data, e -> new UncheckedIOException(damaged(limits, e)));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static IOException damaged(Limits limits, RuntimeException cause) {
    return limits.error("it is damaged (%s); get a new copy of the file", cause.getMessage());
  }

  private static AtomicFile.Content content(SavedModel.Contents checkpoint) {
    return ModelArchive.content(checkpoint.state(), checkpoint.labels());
  }

  private static <L> Classifier<L> load(InputStream in, Limits limits, Class<L> labelType)
      throws IOException {
    LabelType.of(labelType); // an unknown type is the caller's fault, not the file's
    return read(in, limits, saved -> labelType);
  }

  private static AtomicFile.Content content(Classifier<?> classifier) {
    return ModelArchive.content(SavedModel.state(classifier), classifier.classes());
  }

  /** The model, with labels of the type that {@code choice} picks, given the saved type. */
  private static <L> Classifier<L> read(
      InputStream in, Limits limits, Function<LabelType, Class<? extends L>> choice)
      throws IOException {
    ModelArchive archive = ModelArchive.read(in, limits);
    try {
      return SavedModel.restore(
          archive.state(), labels(archive, choice.apply(archive.labelType()), limits));
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw damaged(limits, e);
    }
  }

  private static <L> List<L> labels(ModelArchive archive, Class<? extends L> type, Limits limits)
      throws IOException {
    LabelType saved = archive.labelType();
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
}
