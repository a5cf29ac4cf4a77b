package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.storage.Storage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An image transform, fitted to one shape of image. */
class ImageEncoder extends Encoder {
  /** Scratch space grows with the image, so a saved model must not name just any size. */
  private static final int MAX_PIXELS = 4096 * 4096;

  private final String name;
  private final int width;
  private final IntFunction<String> featureNames;
  private final Supplier<Extractor> extractors;
  private final State state;

  ImageEncoder(
      Transform recipe,
      Schema input,
      double width,
      IntFunction<String> featureNames,
      Supplier<Extractor> extractors,
      State state) {
    super(input);
    name = recipe.toString();
    ImageShape shape = input.image().orElseThrow();
    Require.that(
        shape.width() * shape.height() <= MAX_PIXELS,
        "%s takes images of up to %d pixels, but these are %s; read them at a smaller shape",
        name,
        MAX_PIXELS,
        shape);
    Require.that(
        width <= Require.MAX_ARRAY_LENGTH,
        "%s would give %.0f features for a %s image, which do not fit one row; use smaller images or coarser settings",
        name,
        width,
        shape);
    this.width = (int) width;
    this.featureNames = featureNames;
    this.extractors = extractors;
    this.state = state;
  }

  /** The rows that training is to learn from: those whose weight is not 0. */
  static Storage countedRows(Dataset<?> training) {
    double[] weights = training.rowWeights();
    return training
        .rows()
        .storage()
        .subset(IntStream.range(0, weights.length).filter(i -> weights[i] > 0).toArray());
  }

  static String pixelName(ImageShape shape, int place) {
    int line = place / shape.width();
    return Text.format(
        "%s at (%d, %d)",
        channelName(shape, line / shape.height()), place % shape.width(), line % shape.height());
  }

  static String channelName(ImageShape shape, int channel) {
    return shape.channels() == 1 ? "grey" : List.of("red", "green", "blue").get(channel);
  }

  /** The ends of one of some equally wide bins, with enough digits to tell it from the next. */
  static String binName(int bin, int bins, double low, double high) {
    MathContext digits = new MathContext(2 + String.valueOf(bins).length());
    return IntStream.of(bin, bin + 1)
        .mapToObj(edge -> new BigDecimal(low + (high - low) / bins * edge, digits))
        .map(edge -> edge.stripTrailingZeros().toPlainString())
        .collect(Collectors.joining(" to "));
  }

  @Override
  public final int width() {
    return width;
  }

  @Override
  final String featureName(int feature) {
    return featureNames.apply(feature);
  }

  @Override
  final Writer newWriter() {
    Extractor extractor = extractors.get();
    double[] features = new double[width];
    return (cells, row) -> {
      extractor.extract(cells.numbers(), features);
      row.setAll(features);
    };
  }

  @Override
  final State state() {
    return state;
  }

  @Override
  public final String toString() {
    return name;
  }
}
