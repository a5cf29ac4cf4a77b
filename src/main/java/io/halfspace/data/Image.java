package io.halfspace.data;

import io.halfspace.internal.Require;
import java.util.Arrays;
import java.util.List;

/** One image with values from 0 to 255, to classify or to collect into a data set. Immutable. */
public final class Image implements Row {
  private final ImageShape shape;
  private final byte[] pixels;

  private Image(ImageShape shape, byte[] pixels) {
    this.shape = shape;
    this.pixels = pixels;
  }

  /** Copies unsigned bytes that are in the order that {@link ImageShape} describes. */
  public static Image of(ImageShape shape, byte[] pixels) {
    Require.that(
        pixels.length == shape.size(),
        "A %s image has %d values, but %d are given; give one byte per pixel and channel",
        shape,
        shape.size(),
        pixels.length);
    return new Image(shape, pixels.clone());
  }

  /** The images as rows, each {@linkplain #resized resized} to the shape. */
  public static Rows rows(List<Image> images, ImageShape shape) {
    return Rows.ofImages(
        images.stream().map(image -> image.resized(shape).pixels).toArray(byte[][]::new), shape);
  }

  /** The size, and whether it has colour. */
  public ImageShape shape() {
    return shape;
  }

  /** A copy of the unsigned bytes, in the order that {@link ImageShape} describes. */
  public byte[] pixels() {
    return pixels.clone();
  }

  /**
   * This image stretched to another shape, by bilinear interpolation that averages when it shrinks.
   * Colour becomes grey as 0.299·R + 0.587·G + 0.114·B, and grey becomes three equal channels.
   */
  public Image resized(ImageShape newShape) {
    return newShape.equals(shape)
        ? this
        : new Image(newShape, new Resizer(shape, newShape).resize(pixels));
  }

  @Override
  public Rows asRows() {
    return Rows.ofImages(new byte[][] {pixels}, shape);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Image image
        && shape.equals(image.shape)
        && Arrays.equals(pixels, image.pixels);
  }

  @Override
  public int hashCode() {
    return 31 * shape.hashCode() + Arrays.hashCode(pixels);
  }

  @Override
  public String toString() {
    return shape + " image";
  }
}
