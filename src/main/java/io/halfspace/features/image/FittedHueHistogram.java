package io.halfspace.features.image;

import io.halfspace.data.ImageShape;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.HueHistogram;
import io.halfspace.features.TransformState;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** {@link HueHistogram} for images of one shape. */
public final class FittedHueHistogram extends ImageTransform {
  /** Its name in a model file. */
  public static final String KIND = "hue-histogram";

  /** Checks that the images have colour. */
  public FittedHueHistogram(HueHistogram histogram, ImageShape shape) {
    super(histogram.toString(), shape, histogram.bins());
    Require.that(
        shape.channels() == 3,
        "HueHistogram needs RGB images, but these are %s and have no hue; leave it out, or use ChannelHistogram",
        shape);
  }

  /** The transform that gave this state. */
  public static FittedTransform restore(SavedState saved) {
    return new FittedHueHistogram(HueHistogram.of(saved.integer("bins")), saved.shape());
  }

  @Override
  public Optional<TransformState> state() {
    return SavedState.of(KIND, Map.of("bins", width()), Map.of());
  }

  @Override
  public Extractor newExtractor() {
    int area = shape().width() * shape().height();
    return (image, features) -> {
      Arrays.fill(features, 0);
      for (int i = 0; i < area; i++) {
        features[bin(image[i], image[area + i], image[2 * area + i])]++;
      }
      Vectors.scale(1.0 / area, features);
    };
  }

  /** Divides last, so that whole pixel values on the edge of a bin land in the upper one. */
  private int bin(double red, double green, double blue) {
    double max = Math.max(red, Math.max(green, blue));
    double chroma = max - Math.min(red, Math.min(green, blue));
    double sixths; // of the circle, times the chroma
    if (chroma == 0) {
      return 0;
    } else if (max == red) {
      sixths = green - blue + (green < blue ? 6 * chroma : 0);
    } else if (max == green) {
      sixths = blue - red + 2 * chroma;
    } else {
      sixths = red - green + 4 * chroma;
    }
    return Math.min(width() - 1, (int) (sixths * width() / (6 * chroma)));
  }
}
