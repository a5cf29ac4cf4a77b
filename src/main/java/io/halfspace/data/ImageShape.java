package io.halfspace.data;

import io.halfspace.internal.Require;

/**
 * The size of an image. As a row, an image is its channels one after another, each line by line
 * from the top, with values from 0 to 255.
 *
 * @param width pixels in a line
 * @param height lines
 * @param channels 1 for grey; 3 for red, green and blue
 */
public record ImageShape(int width, int height, int channels) {
  /** Checks the size. */
  public ImageShape {
    Require.atLeast("width", width, 1);
    Require.atLeast("height", height, 1);
    Require.that(
        channels == 1 || channels == 3,
        "channels must be 1 (grey) or 3 (RGB), but is %d",
        channels);
    Require.that(
        (long) width * height <= Require.MAX_ARRAY_LENGTH / channels,
        "An image of %d x %d pixels does not fit one array; use a smaller shape",
        width,
        height);
  }

  /** One channel. */
  public static ImageShape grey(int width, int height) {
    return new ImageShape(width, height, 1);
  }

  /** Red, green and blue. */
  public static ImageShape rgb(int width, int height) {
    return new ImageShape(width, height, 3);
  }

  /** The number of values in one image. */
  public int size() {
    return width * height * channels;
  }

  @Override
  public String toString() {
    return width + " x " + height + (channels == 1 ? " grey" : " RGB");
  }
}
