package io.halfspace.features;

import io.halfspace.internal.Require;
import java.util.Arrays;
import java.util.List;

/** Lays the features of several encoders side by side, for one row after another on one thread. */
final class RowWriter {
  private final List<Encoder> encoders;
  private final Encoder.Writer[] writers;
  private final int[] starts;
  private final double largest;
  private final FeatureRow row;

  RowWriter(List<Encoder> encoders, boolean sparse) {
    this.encoders = encoders;
    writers = new Encoder.Writer[encoders.size()];
    Arrays.setAll(writers, e -> encoders.get(e).newWriter());
    starts = starts(encoders);
    largest = fitFloats(encoders) ? Float.MAX_VALUE : Double.MAX_VALUE;
    row = new FeatureRow(starts[writers.length], sparse);
  }

  /** The first feature of each encoder, and then the width of them all. */
  static int[] starts(List<Encoder> encoders) {
    int[] starts = new int[encoders.size() + 1];
    for (int e = 0; e < encoders.size(); e++) {
      long end = (long) starts[e] + encoders.get(e).width();
      if (end > Require.MAX_ARRAY_LENGTH) {
        throw Require.failure("%d features do not fit one row; use fewer", end);
      }
      starts[e + 1] = (int) end;
    }
    return starts;
  }

  /** The place of the encoder that gives a feature: the last that starts at or before it. */
  static int owner(int[] starts, int feature) {
    int found = Arrays.binarySearch(starts, feature);
    int e = found < 0 ? -found - 2 : found;
    while (starts[e + 1] == feature) {
      e++;
    }
    return e;
  }

  static boolean fitFloats(List<Encoder> encoders) {
    for (Encoder encoder : encoders) {
      if (!encoder.fitsFloats()) {
        return false;
      }
    }
    return true;
  }

  /** The features of a row, whose number is for messages, in a buffer that the next call reuses. */
  FeatureRow write(Cells cells, int number) {
    row.clear();
    for (int e = 0; e < writers.length; e++) {
      row.startAt(starts[e]);
      writers[e].write(cells, row);
    }
    double[] values = row.values();
    for (int k = 0; k < row.count(); k++) {
      if (!(Math.abs(values[k]) <= largest)) {
        int e = owner(starts, row.feature(k));
        throw Require.failure(
            "Transform %d (%s) gave %s as feature %d of row %d; it must give finite numbers of at most %.1e",
            e, encoders.get(e), values[k], row.feature(k) - starts[e], number, largest);
      }
    }
    return row;
  }
}
