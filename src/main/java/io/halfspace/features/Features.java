package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Row;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.features.pipeline.Concatenation;
import io.halfspace.features.pipeline.Pipeline;
import io.halfspace.internal.Require;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Transforms fitted once and laid side by side, for features that are computed once and reused.
 *
 * <pre>{@code
 * Features features = Features.fit(train, Hog.defaults(), HueHistogram.of(10));
 * Dataset<String> described = features.apply(train);   // train on this as often as you like
 * }</pre>
 *
 * <p>It is a transform itself, so a trainer that is given it makes a classifier of images without
 * fitting the features again. Immutable.
 */
public final class Features implements FittedTransform {
  private final Pipeline pipeline;
  private final FitContext context;

  private Features(Pipeline pipeline, FitContext context) {
    this.pipeline = pipeline;
    this.context = context;
  }

  /**
   * Your own features, as a function of one row: {@code Features.from(x -> new double[] {x[0] *
   * x[1]})}. It is called from several threads and must always give the same number of values. A
   * model file cannot hold a function, so a classifier that uses one cannot be saved.
   */
  public static Transform from(UnaryOperator<double[]> function) {
    return new FunctionTransform(Objects.requireNonNull(function, "function"));
  }

  /** Fits the transforms on training rows, with seed 0 and all cores. */
  public static Features fit(Dataset<?> training, Transform... transforms) {
    return fit(training, FitContext.of(0), transforms);
  }

  /** Fits the transforms on training rows. {@code apply} uses the same threads and listener. */
  public static Features fit(Dataset<?> training, FitContext context, Transform... transforms) {
    Require.that(
        transforms.length > 0, "There are 0 transforms; give at least one, such as Hog.defaults()");
    return new Features(Pipeline.fit(training, List.of(transforms), context), context);
  }

  /** The same labels and weights on the features of the rows. */
  public <L> Dataset<L> apply(Dataset<L> data) {
    return data.withRows(apply(data.rows()));
  }

  /** The features of the rows. Images are first brought to the shape of the training images. */
  public Rows apply(Rows rows) {
    return Rows.of(pipeline.apply(rows, context));
  }

  /** The features of one row, such as an image. */
  public double[] apply(Row row) {
    return apply(row.asRows()).row(0);
  }

  /** The fitted transforms, in the order of their features. */
  public List<FittedTransform> transforms() {
    return pipeline.transforms();
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext fitContext) {
    Schema given = training.rows().schema();
    Schema input = pipeline.input();
    Require.that(
        pipeline.encoding().isEmpty(),
        "These features were fitted on a table, which a trainer encodes anew; give it the transforms themselves, or train on apply(data)");
    Require.that(
        given.width() == input.width() && given.image().equals(input.image()),
        "These features were fitted on %s, but the rows are %s; give rows of the same kind, or fit them anew",
        describe(input),
        describe(given));
    return this;
  }

  private static String describe(Schema schema) {
    return schema.image().map(shape -> shape + " images").orElse(schema.width() + " values");
  }

  @Override
  public int width() {
    return pipeline.width();
  }

  @Override
  public Extractor newExtractor() {
    return new Concatenation(transforms()).newExtractor();
  }

  @Override
  public Optional<TransformState> state() {
    return new Concatenation(transforms()).state();
  }

  @Override
  public String toString() {
    return new Concatenation(transforms()).toString();
  }
}
