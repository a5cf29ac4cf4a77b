package io.halfspace.io.image;

import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.util.Arrays;

/** Converts between the JDK's pictures and the library's images. */
public final class Pixels {
  private Pixels() {}

  /** A copy of a picture: grey if its colour model is, otherwise RGB. */
  public static Image toImage(BufferedImage picture) {
    ColorModel model = picture.getColorModel();
    boolean grey =
        model instanceof ComponentColorModel
            && model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    ImageShape shape = new ImageShape(picture.getWidth(), picture.getHeight(), grey ? 1 : 3);
    byte[] pixels = new byte[shape.size()];
    if (grey) {
      copyGrey(picture, pixels);
    } else if (model.getColorSpace().getType() == ColorSpace.TYPE_CMYK
        && !(model.getColorSpace() instanceof ICC_ColorSpace)) {
      copyInks(picture, pixels);
    } else if (picture.getType() == BufferedImage.TYPE_3BYTE_BGR) {
      copyBytes(picture, pixels);
    } else {
      copyColours(picture, pixels);
    }
    return Image.of(shape, pixels);
  }

  /** Takes the stored values: getRGB would treat them as linear light, and turn 128 into 188. */
  private static void copyGrey(BufferedImage picture, byte[] pixels) {
    ColorModel model = picture.getColorModel();
    int width = picture.getWidth();
    float[] components = new float[model.getNumComponents()];
    Object stored = null;
    for (int y = 0; y < picture.getHeight(); y++) {
      for (int x = 0; x < width; x++) {
        stored = picture.getRaster().getDataElements(x, y, stored);
        model.getNormalizedComponents(stored, components, 0);
        int alpha = model.hasAlpha() ? toByte(components[1]) : 255;
        pixels[y * width + x] = overWhite(toByte(components[0]), alpha);
      }
    }
  }

  /** CMYK with no colour profile, as viewers show it; getRGB would make it far too light. */
  private static void copyInks(BufferedImage picture, byte[] pixels) {
    ColorModel model = picture.getColorModel();
    int width = picture.getWidth();
    int area = pixels.length / 3;
    float[] inks = new float[model.getNumComponents()];
    Object stored = null;
    for (int i = 0; i < area; i++) {
      stored = picture.getRaster().getDataElements(i % width, i / width, stored);
      model.getNormalizedComponents(stored, inks, 0);
      int alpha = model.hasAlpha() ? toByte(inks[4]) : 255;
      for (int c = 0; c < 3; c++) {
        pixels[c * area + i] = overWhite(toByte((1 - inks[c]) * (1 - inks[3])), alpha);
      }
    }
  }

  private static int toByte(float share) {
    return Math.clamp(Math.round(255 * share), 0, 255);
  }

  /** The form in which photographs are decoded, where getRGB would take longer than decoding. */
  private static void copyBytes(BufferedImage picture, byte[] pixels) {
    int width = picture.getWidth();
    int area = pixels.length / 3;
    int[] line = new int[3 * width];
    for (int y = 0; y < picture.getHeight(); y++) {
      picture.getRaster().getPixels(0, y, width, 1, line);
      for (int c = 0; c < 3; c++) {
        for (int x = 0; x < width; x++) {
          pixels[c * area + y * width + x] = (byte) line[3 * x + c];
        }
      }
    }
  }

  private static void copyColours(BufferedImage picture, byte[] pixels) {
    int width = picture.getWidth();
    int area = pixels.length / 3;
    int[] line = new int[width];
    for (int y = 0; y < picture.getHeight(); y++) {
      picture.getRGB(0, y, width, 1, line, 0, width);
      for (int c = 0; c < 3; c++) {
        for (int x = 0; x < width; x++) {
          pixels[c * area + y * width + x] =
              overWhite(line[x] >> 16 - 8 * c & 0xFF, line[x] >>> 24);
        }
      }
    }
  }

  private static byte overWhite(int value, int alpha) {
    return (byte) ((value * alpha + 255 * (255 - alpha) + 127) / 255);
  }

  /** A copy of an image. */
  public static BufferedImage toPicture(Image image) {
    ImageShape shape = image.shape();
    byte[] pixels = image.pixels();
    BufferedImage picture =
        new BufferedImage(
            shape.width(),
            shape.height(),
            shape.channels() == 1 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_INT_RGB);
    int[] plane = new int[shape.width() * shape.height()];
    for (int c = 0; c < shape.channels(); c++) {
      int start = c * plane.length;
      Arrays.setAll(plane, i -> pixels[start + i] & 0xFF);
      picture.getRaster().setSamples(0, 0, shape.width(), shape.height(), c, plane);
    }
    return picture;
  }
}
