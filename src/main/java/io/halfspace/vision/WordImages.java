package io.halfspace.vision;

import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import java.util.Arrays;

/** Draws visual words. */
final class WordImages {
  private static final int RAY = 3;
  private static final int STAR = 2 * RAY + 2;

  private WordImages() {}

  /** The least value as 0 and the greatest as 255. */
  static Image stretched(double[] values, ImageShape shape) {
    double low = Arrays.stream(values).min().orElseThrow();
    double span = Arrays.stream(values).max().orElseThrow() - low;
    byte[] pixels = new byte[values.length];
    for (int i = 0; span > 0 && i < pixels.length; i++) {
      pixels[i] = (byte) Math.round(255 * (values[i] - low) / span);
    }
    return Image.of(shape, pixels);
  }

  /**
   * A star for each cell of a SIFT descriptor, with each ray as bright as its direction is strong.
   */
  static Image stars(double[] descriptor) {
    int side = Sift.CELLS * STAR + 1;
    double[] values = new double[side * side];
    for (int j = 0; j < descriptor.length; j++) {
      int cell = j / Sift.DIRECTIONS;
      int centre =
          (cell / Sift.CELLS * STAR + STAR / 2) * side + cell % Sift.CELLS * STAR + STAR / 2;
      double angle = 2 * Math.PI * j / Sift.DIRECTIONS;
      int step = (int) (Math.round(Math.sin(angle)) * side + Math.round(Math.cos(angle)));
      for (int r = 1; r <= RAY; r++) {
        values[centre + r * step] = Math.max(0, descriptor[j]);
      }
    }
    return stretched(values, ImageShape.grey(side, side));
  }
}
