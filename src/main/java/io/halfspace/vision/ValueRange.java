package io.halfspace.vision;

import io.halfspace.internal.Require;
import io.halfspace.state.State;
import io.halfspace.storage.Storage;

/**
 * The values that pixels take, which may be 0 to 255, 0 to 1 or anything else.
 *
 * @param low the least value, or 0 if that is less
 * @param high the greatest value; above {@code low}
 */
public record ValueRange(double low, double high) {
  /** Checks the span. */
  public ValueRange {
    Require.that(
        high - low >= Double.MIN_NORMAL && Double.isFinite(high - low),
        "Pixel values must span a finite range, but reach from %s to %s",
        low,
        high);
  }

  /** The range of some images. */
  public static ValueRange of(Storage images) {
    double[] image = new double[images.width()];
    double low = 0;
    double high = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < images.size(); i++) {
      images.read(i, 0, image.length, image);
      for (double value : image) {
        if (value > high) {
          high = value;
        }
        if (value < low) {
          low = value;
        }
      }
    }
    return new ValueRange(low, high > low ? high : low + Math.max(1, -low));
  }

  /** The range that a state holds. */
  public static ValueRange restore(State saved) {
    return new ValueRange(saved.number("low"), saved.number("high"));
  }

  /** Adds the range to a state. */
  public State addTo(State state) {
    return state.put("low", low).put("high", high);
  }

  /** high − low. */
  public double span() {
    return high - low;
  }
}
