package io.halfspace.features.image;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.storage.Storage;
import java.util.stream.IntStream;

/**
 * The values that pixels take, which may be 0 to 255, 0 to 1 or anything else.
 *
 * @param low the least value, or 0 if that is less
 * @param high the greatest value; above {@code low}
 */
record ValueRange(double low, double high) {
  ValueRange {
    Require.that(
        high - low >= Double.MIN_NORMAL && Double.isFinite(high - low),
        "Pixel values must span a finite range, but reach from %s to %s",
        low,
        high);
  }

  /** The rows that training is to learn from: those whose weight is not 0. */
  static Storage countedRows(Dataset<?> training) {
    double[] weights = training.rowWeights();
    return training
        .rows()
        .storage()
        .subset(IntStream.range(0, weights.length).filter(i -> weights[i] > 0).toArray());
  }

  static ValueRange of(Storage images) {
    Kernel kernel = KernelChoice.forWork(0);
    double[] image = new double[images.width()];
    double low = 0;
    double high = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < images.size(); i++) {
      images.read(i, 0, image.length, image, kernel);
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

  static ValueRange restore(SavedState saved) {
    return new ValueRange(saved.number("low"), saved.number("high"));
  }

  double span() {
    return high - low;
  }
}
