package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.features.image.FittedHueHistogram;
import io.halfspace.features.image.ImageTransform;
import io.halfspace.internal.Require;

/**
 * h[b] = the share of an RGB image's pixels whose hue lies in [b, b + 1)·360°/bins. Hue is that of
 * HSV: red is 0°, green 120° and blue 240°. A grey pixel has hue 0, as in Matplotlib and CS231n.
 *
 * @param bins the number of features
 */
public record HueHistogram(int bins) implements Transform {
  /** Checks the number of bins. */
  public HueHistogram {
    Require.atLeast("bins", bins, 1);
  }

  /** A histogram with this many equal bins. */
  public static HueHistogram of(int bins) {
    return new HueHistogram(bins);
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    return new FittedHueHistogram(
        this, ImageTransform.shapeOf(training.rows().schema(), "HueHistogram"));
  }
}
