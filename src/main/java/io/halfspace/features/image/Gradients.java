package io.halfspace.features.image;

import io.halfspace.data.ImageShape;
import java.util.Arrays;

/**
 * The gradient of an image by central differences, which are 0 where they would reach past the
 * border. At each pixel the channel with the strongest gradient counts, the first of equals.
 */
final class Gradients {
  /** Rightward and downward parts, for each pixel. */
  final double[] dx;

  final double[] dy;

  private final int width;
  private final int area;
  private final int channels;
  private final double[] otherDx;
  private final double[] otherDy;
  private final double[] before;
  private final double[] stronger;

  Gradients(ImageShape shape) {
    width = shape.width();
    area = width * shape.height();
    channels = shape.channels();
    dx = new double[area];
    dy = new double[area];
    before = new double[area];
    otherDx = new double[channels > 1 ? area : 0];
    otherDy = new double[otherDx.length];
    stronger = new double[otherDx.length];
  }

  void compute(double[] image) {
    differences(image, 0, dx, dy);
    for (int c = 1; c < channels; c++) {
      differences(image, c * area, otherDx, otherDy);
      compare(dx, dy, otherDx, otherDy, stronger);
      choose(stronger, otherDx, dx);
      choose(stronger, otherDy, dy);
    }
  }

  private void differences(double[] image, int start, double[] across, double[] down) {
    difference(image, start, 1, across);
    for (int i = 0; i < area; i += width) {
      across[i] = 0;
      across[i + width - 1] = 0;
    }
    difference(image, start, width, down);
    Arrays.fill(down, 0, width, 0);
    Arrays.fill(down, area - width, area, 0);
  }

  /** Shifted copies turn x[i + step] − x[i − step] into a loop that HotSpot vectorises. */
  private void difference(double[] image, int start, int step, double[] out) {
    if (area > 2 * step) {
      System.arraycopy(image, start + 2 * step, out, step, area - 2 * step);
      System.arraycopy(image, start, before, step, area - 2 * step);
      subtract(before, out);
    }
  }

  private static void subtract(double[] x, double[] from) {
    for (int i = 0; i < x.length; i++) {
      from[i] -= x[i];
    }
  }

  /** 1 where the second gradient is stronger and 0 elsewhere, with no branch to mispredict. */
  private static void compare(double[] x1, double[] y1, double[] x2, double[] y2, double[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = (x2[i] * x2[i] + y2[i] * y2[i]) - (x1[i] * x1[i] + y1[i] * y1[i]);
    }
    for (int i = 0; i < out.length; i++) {
      double size = Math.abs(out[i]);
      out[i] = (out[i] + size) / (size + size + Double.MIN_NORMAL);
    }
  }

  private static void choose(double[] chosen, double[] candidate, double[] best) {
    for (int i = 0; i < best.length; i++) {
      best[i] += chosen[i] * (candidate[i] - best[i]);
    }
  }
}
