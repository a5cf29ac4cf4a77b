package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.state.State;
import io.halfspace.vision.ColourHistograms;
import io.halfspace.vision.Shapes;

/**
 * h[b] = the share of an RGB image's pixels whose hue lies in [b, b + 1)·360°/bins. Hue is that of
 * HSV: red is 0°, green 120° and blue 240°. A grey pixel has hue 0, as in Matplotlib and CS231n.
 *
 * @param bins the number of features
 */
public record HueHistogram(int bins) implements Transform {
  static final String KIND = "hue-histogram";

  /** Checks the number of bins. */
  public HueHistogram {
    Require.atLeast("bins", bins, 1);
  }

  /** A histogram with this many equal bins. */
  public static HueHistogram of(int bins) {
    return new HueHistogram(bins);
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    return encoder(training.rows().schema());
  }

  static Encoder restore(State saved, Schema input) {
    return of(saved.integer("bins")).encoder(input);
  }

  private Encoder encoder(Schema input) {
    ImageShape shape = Shapes.of(input, "HueHistogram");
    Require.that(
        shape.channels() == 3,
        "HueHistogram needs RGB images, but these are %s and have no hue; leave it out, or use ChannelHistogram",
        shape);
    return new ImageEncoder(
        this,
        input,
        bins,
        bin -> "hue " + ImageEncoder.binName(bin, bins, 0, 360) + "°",
        () -> ColourHistograms::ofHue,
        Encoder.stateOf(KIND).put("bins", bins));
  }
}
