package io.halfspace.features;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import java.util.List;
import java.util.stream.IntStream;

/** A user's own transform. It takes a row as numbers, so a table is encoded for it first. */
final class UserEncoder extends Encoder {
  private final Transform recipe;
  private final FittedTransform transform;

  /** From the input to what the transform takes. */
  private final Features encoding;

  UserEncoder(Transform recipe, FittedTransform transform, Features encoding) {
    super(encoding.input(), Shuffle.range(0, encoding.input().columns().size()));
    this.recipe = recipe;
    this.transform = transform;
    this.encoding = encoding;
  }

  @Override
  public int width() {
    return transform.width();
  }

  @Override
  Writer newWriter() {
    Extractor extractor = transform.newExtractor();
    RowWriter encoded =
        encoding.encoders().isEmpty() ? null : new RowWriter(encoding.encoders(), false);
    double[] features = new double[width()];
    return (cells, row) -> {
      extractor.extract(
          encoded == null ? cells.numbers() : encoded.write(cells, 0).values(), features);
      row.setAll(features);
    };
  }

  @Override
  String featureName(int feature) {
    return "feature " + feature;
  }

  @Override
  IntStream neededColumns() {
    return encoding.encoders().stream().flatMapToInt(Encoder::neededColumns);
  }

  @Override
  String describe(int column) {
    return encoding.encoders().get(column).describe(column);
  }

  /** Code cannot be compared, so only the same object or an equal one will do. */
  boolean isAmong(List<Transform> given) {
    return given.contains(recipe) || given.contains(transform);
  }

  @Override
  boolean continues(Encoder other) {
    return this == other;
  }

  @Override
  FittedTransform transform() {
    return transform;
  }

  @Override
  State state() {
    throw Require.failure("it is your own code");
  }

  @Override
  public String toString() {
    return Text.describe(transform);
  }
}
