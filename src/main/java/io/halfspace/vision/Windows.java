package io.halfspace.vision;

import io.halfspace.data.ImageShape;
import io.halfspace.internal.Require;

/**
 * Square windows on a regular grid from the top left of an image, numbered line by line.
 *
 * @param image the shape of the image
 * @param size the side of a window, in pixels
 * @param stride pixels from one window to the next
 */
public record Windows(ImageShape image, int size, int stride) {
  /** Checks that a window fits. */
  public Windows {
    Require.atLeast("windowSize", size, 2);
    Require.atLeast("stride", stride, 1);
    Require.that(
        size <= Math.min(image.width(), image.height()),
        "A window of %d x %d pixels does not fit a %s image; choose a smaller one with withWindowSize, or use larger images",
        size,
        size,
        image);
  }

  int across() {
    return (image.width() - size) / stride + 1;
  }

  int down() {
    return (image.height() - size) / stride + 1;
  }

  /** How many there are. */
  public int count() {
    return across() * down();
  }

  /** The first column of a window. */
  public int left(int window) {
    return window % across() * stride;
  }

  /** The first line of a window. */
  public int top(int window) {
    return window / across() * stride;
  }
}
