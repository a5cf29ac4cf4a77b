package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.state.State;
import io.halfspace.vision.ColourHistograms;
import io.halfspace.vision.Shapes;
import io.halfspace.vision.ValueRange;

/**
 * h[c][b] = the share of an image's pixels whose value in channel c lies in bin b. The bins are
 * equally wide and reach from 0 (or the least training value, if that is negative) to the greatest
 * training value, which is 255 for photographs. Values outside count in the nearest bin.
 *
 * @param bins the number of features for each channel
 */
public record ChannelHistogram(int bins) implements Transform {
  static final String KIND = "channel-histogram";

  /** Checks the number of bins. */
  public ChannelHistogram {
    Require.atLeast("bins", bins, 1);
  }

  /** A histogram with this many bins for red, then green, then blue; or just for grey. */
  public static ChannelHistogram of(int bins) {
    return new ChannelHistogram(bins);
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    ImageShape shape = Shapes.of(training.rows().schema(), "ChannelHistogram");
    return encoder(shape, ValueRange.of(ImageEncoder.countedRows(training)));
  }

  static Encoder restore(State saved, Schema input) {
    return of(saved.integer("bins")).encoder(Shapes.of(input, KIND), ValueRange.restore(saved));
  }

  private Encoder encoder(ImageShape shape, ValueRange range) {
    return new ImageEncoder(
        this,
        Schema.of(shape),
        (double) bins * shape.channels(),
        feature ->
            ImageEncoder.channelName(shape, feature / bins)
                + " "
                + ImageEncoder.binName(feature % bins, bins, range.low(), range.high()),
        () -> (image, features) -> ColourHistograms.ofChannels(image, range, bins, features),
        range.addTo(Encoder.stateOf(KIND).put("bins", bins)));
  }
}
