package io.halfspace.vision;

import io.halfspace.data.ImageShape;

/**
 * The gradient of an image by central differences, which are 0 where they would reach past the
 * border. At each pixel the channel with the strongest gradient counts, the first of equals.
 *
 * <p>Long loops that ignore where lines end are quickest, so the border is put right after each.
 */
final class Gradients {
  /** Rightward and downward parts, for each pixel. */
  final double[] dx;

  final double[] dy;

  private final int width;
  private final int area;

  /** From a pixel's value in one channel to that in the next; a grey image is its own next. */
  private final int plane;

  /** The bits of each value's squared gradient, which are in the same order as the numbers. */
  private final long[] strengths;

  Gradients(ImageShape shape) {
    width = shape.width();
    area = width * shape.height();
    plane = shape.channels() == 1 ? 0 : area;
    dx = new double[area];
    dy = new double[area];
    strengths = new long[shape.size()];
  }

  void compute(double[] image) {
    if (plane > 0) {
      measure(image);
      for (int start = 0; start < strengths.length; start += area) {
        measureSide(image, start, start + width - 1, 1);
        measureSide(image, start + area - width, start + area - 1, 1);
        measureSide(image, start, start + area - width, width);
        measureSide(image, start + width - 1, start + area - 1, width);
      }
    }
    takeInnerLines(image);
    takeOuterLines(image);
    for (int start = 0; start < area; start += width) {
      dx[start] = 0;
      dx[start + width - 1] = 0;
    }
  }

  private void measure(double[] image) {
    for (int at = width; at < strengths.length - width; at++) {
      double x = image[at + 1] - image[at - 1];
      double y = image[at + width] - image[at - width];
      strengths[at] = Double.doubleToRawLongBits(x * x + y * y);
    }
  }

  /** Between two corners only the difference along the side counts. */
  private void measureSide(double[] image, int corner, int nextCorner, int step) {
    for (int at = corner + step; at < nextCorner; at += step) {
      double along = image[at + step] - image[at - step];
      strengths[at] = Double.doubleToRawLongBits(along * along);
    }
  }

  private void takeInnerLines(double[] image) {
    for (int pixel = width; pixel < area - width; pixel++) {
      int at = strongest(pixel);
      dx[pixel] = image[at + 1] - image[at - 1];
      dy[pixel] = image[at + width] - image[at - width];
    }
  }

  private void takeOuterLines(double[] image) {
    for (int top = 1; top < width - 1; top++) {
      int at = strongest(top);
      dx[top] = image[at + 1] - image[at - 1];
      int bottom = area - width + top;
      at = strongest(bottom);
      dx[bottom] = image[at + 1] - image[at - 1];
    }
  }

  /** The pixel's place in its strongest channel, by masks: a branch would often be mispredicted. */
  private int strongest(int pixel) {
    long red = strengths[pixel];
    long green = strengths[pixel + plane];
    long blue = strengths[pixel + 2 * plane];
    int greenWins = (int) (red - green >> 63);
    int blueWins = (int) ((red - blue & green - blue) >> 63);
    return pixel + (plane & greenWins & ~blueWins | 2 * plane & blueWins);
  }
}
