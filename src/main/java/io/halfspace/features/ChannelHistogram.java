package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.features.image.FittedChannelHistogram;
import io.halfspace.internal.Require;

/**
 * h[c][b] = the share of an image's pixels whose value in channel c lies in bin b. The bins are
 * equally wide and reach from 0 (or the least training value, if that is negative) to the greatest
 * training value, which is 255 for photographs. Values outside count in the nearest bin.
 *
 * @param bins the number of features for each channel
 */
public record ChannelHistogram(int bins) implements Transform {
  /** Checks the number of bins. */
  public ChannelHistogram {
    Require.atLeast("bins", bins, 1);
  }

  /** A histogram with this many bins for red, then green, then blue; or just for grey. */
  public static ChannelHistogram of(int bins) {
    return new ChannelHistogram(bins);
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    return FittedChannelHistogram.learn(this, training);
  }
}
