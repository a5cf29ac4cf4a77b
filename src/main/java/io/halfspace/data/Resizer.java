package io.halfspace.data;

import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * Brings images from one shape to another with a triangle filter, which is widened when an image
 * shrinks so that every pixel counts. This is Pillow's bilinear resizing. Thread-safe.
 */
final class Resizer {
  /** ITU-R BT.601. */
  private static final double[] LUMA = {0.299, 0.587, 0.114};

  private final ImageShape from;
  private final ImageShape to;
  private final Taps[] across;
  private final Taps[] down;

  /** Overwrites {@code line} with the image's values from {@code start} on. */
  private interface Lines {
    void read(int start, double[] line);
  }

  /** The weights of consecutive old pixels in one new pixel. */
  private record Taps(int first, double[] weights) {}

  /** A resizer between two shapes. */
  Resizer(ImageShape from, ImageShape to) {
    this.from = from;
    this.to = to;
    across = taps(from.width(), to.width());
    down = taps(from.height(), to.height());
  }

  private static Taps[] taps(int oldSize, int newSize) {
    double step = (double) oldSize / newSize;
    double reach = Math.max(1, step);
    Taps[] taps = new Taps[newSize];
    for (int i = 0; i < newSize; i++) {
      double centre = (i + 0.5) * step - 0.5;
      int first = Math.max(0, (int) Math.floor(centre - reach) + 1);
      int end = Math.min(oldSize, (int) Math.ceil(centre + reach));
      double[] weights = new double[end - first];
      Arrays.setAll(weights, t -> 1 - Math.abs(first + t - centre) / reach);
      Vectors.scale(1 / Vectors.sum(weights), weights);
      taps[i] = new Taps(first, weights);
    }
    return taps;
  }

  /** The new image, rounded to unsigned bytes. */
  byte[] resize(byte[] image) {
    double[] values =
        resize((start, line) -> {
          for (int x = 0; x < line.length; x++) {
            line[x] = image[start + x] & 0xFF;
          }
        });
    byte[] rounded = new byte[values.length];
    for (int i = 0; i < values.length; i++) {
      // The nudge rounds an exact half the same way whether it came from one channel or three.
      rounded[i] = (byte) (int) (values[i] + 0.500001);
    }
    return rounded;
  }

  /** The new image. */
  double[] resize(double[] image) {
    return resize((start, line) -> System.arraycopy(image, start, line, 0, line.length));
  }

  private double[] resize(Lines image) {
    int area = to.width() * to.height();
    boolean toGrey = from.channels() > to.channels();
    double[] result = new double[to.size()];
    double[] line = new double[from.width()];
    double[] blend = new double[from.width()];
    for (int c = 0; c < from.channels(); c++) {
      for (int y = 0; y < to.height(); y++) {
        Arrays.fill(blend, 0);
        for (int t = 0; t < down[y].weights.length; t++) {
          image.read((c * from.height() + down[y].first + t) * from.width(), line);
          Vectors.addScaled(down[y].weights[t], line, blend);
        }
        addLine(blend, toGrey ? LUMA[c] : 1, result, (toGrey ? 0 : c * area) + y * to.width());
      }
    }
    for (int c = from.channels(); c < to.channels(); c++) {
      System.arraycopy(result, 0, result, c * area, area);
    }
    return result;
  }

  private void addLine(double[] line, double share, double[] result, int start) {
    for (int x = 0; x < across.length; x++) {
      double[] weights = across[x].weights;
      double sum = 0;
      for (int t = 0; t < weights.length; t++) {
        sum += weights[t] * line[across[x].first + t];
      }
      result[start + x] += share * sum;
    }
  }
}
