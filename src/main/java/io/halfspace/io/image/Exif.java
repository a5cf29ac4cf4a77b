package io.halfspace.io.image;

import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import java.util.List;

/** Cameras store a photograph as the sensor saw it, with a tag that says which way is up. */
final class Exif {
  private static final int UPRIGHT = 1;

  private Exif() {}

  /** The image as a viewer shows it. */
  static Image upright(Image stored, int orientation) {
    if (orientation == UPRIGHT) {
      return stored;
    }
    int width = stored.shape().width();
    int height = stored.shape().height();
    boolean transposed = orientation >= 5;
    boolean fromRight = List.of(2, 3, 7, 8).contains(orientation);
    boolean fromBottom = List.of(3, 4, 6, 7).contains(orientation);
    byte[] pixels = stored.pixels();
    byte[] turned = new byte[pixels.length];
    for (int start = 0; start < pixels.length; start += width * height) {
      for (int y = 0; y < height; y++) {
        int v = fromBottom ? height - 1 - y : y;
        for (int x = 0; x < width; x++) {
          int u = fromRight ? width - 1 - x : x;
          turned[start + (transposed ? u * height + v : v * width + u)] =
              pixels[start + y * width + x];
        }
      }
    }
    return Image.of(
        transposed ? new ImageShape(height, width, stored.shape().channels()) : stored.shape(),
        turned);
  }
}
