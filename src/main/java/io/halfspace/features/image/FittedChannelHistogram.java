package io.halfspace.features.image;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.TransformState;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** {@link ChannelHistogram} for images of one shape and range of values. */
public final class FittedChannelHistogram extends ImageTransform {
  /** Its name in a model file. */
  public static final String KIND = "channel-histogram";

  private final int bins;
  private final ValueRange range;

  private FittedChannelHistogram(ChannelHistogram histogram, ImageShape shape, ValueRange range) {
    super(histogram.toString(), shape, (double) histogram.bins() * shape.channels());
    this.bins = histogram.bins();
    this.range = range;
  }

  /** Takes the range of the bins from the training images. */
  public static FittedTransform learn(ChannelHistogram histogram, Dataset<?> training) {
    ImageShape shape = shapeOf(training.rows().schema(), "ChannelHistogram");
    return new FittedChannelHistogram(
        histogram, shape, ValueRange.of(ValueRange.countedRows(training)));
  }

  /** The transform that gave this state. */
  public static FittedTransform restore(SavedState saved) {
    return new FittedChannelHistogram(
        ChannelHistogram.of(saved.integer("bins")), saved.shape(), ValueRange.restore(saved));
  }

  @Override
  public Optional<TransformState> state() {
    return SavedState.of(
        KIND, Map.of("bins", bins, "low", range.low(), "high", range.high()), Map.of());
  }

  @Override
  public Extractor newExtractor() {
    int area = shape().width() * shape().height();
    double low = range.low();
    double span = range.span();
    return (image, features) -> {
      Arrays.fill(features, 0);
      for (int c = 0; c < shape().channels(); c++) {
        for (int i = c * area; i < (c + 1) * area; i++) {
          int bin = (int) ((image[i] - low) * bins / span);
          features[c * bins + Math.max(0, Math.min(bins - 1, bin))]++;
        }
      }
      Vectors.scale(1.0 / area, features);
    };
  }
}
