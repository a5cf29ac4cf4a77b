package io.halfspace.vision;

import io.halfspace.data.ImageShape;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/** The SIFT descriptors of one image after another, for upright windows on a grid. */
public final class Sift {
  /** Cells along a side of a window. */
  public static final int CELLS = 4;

  /** Bins in the histogram of a cell. */
  public static final int DIRECTIONS = 8;

  /** Values in a descriptor. */
  public static final int LENGTH = CELLS * CELLS * DIRECTIONS;

  private final Windows windows;
  private final int cellSize;
  private final Gradients gradients;

  /** A pixel's share in a cell, by its distance from the cell's first pixel plus half a cell. */
  private final double[] tent;

  private final double[] gaussian = new double[CELLS * CELLS];

  /** For each line of pixels, the histogram of a cell's width that starts at each column. */
  private final double[][] strips;

  /** The histogram of the cell that starts at each line and column. */
  private final double[][] cells;

  /** Scratch space for one thread. */
  public Sift(Windows windows) {
    this.windows = windows;
    ImageShape shape = windows.image();
    cellSize = windows.size() / CELLS;
    gradients = new Gradients(shape);
    tent = new double[cellSize + cellSize / 2 * 2];
    Arrays.setAll(tent, t -> 1 - Math.abs(t - (tent.length - 1) / 2.0) / cellSize);
    for (int cell = 0; cell < gaussian.length; cell++) {
      double x = cell % CELLS - 1.5;
      double y = cell / CELLS - 1.5;
      gaussian[cell] = StrictMath.exp(-(x * x + y * y) / 8); // σ is half the window
    }
    strips = new double[shape.height()][(shape.width() - cellSize + 1) * DIRECTIONS];
    cells = new double[shape.height() - cellSize + 1][strips[0].length];
  }

  /** Overwrites the features with the descriptors of all the image's windows, end to end. */
  public void extract(double[] image, double[] features) {
    load(image);
    double[] descriptor = new double[LENGTH];
    for (int window = 0; window < windows.count(); window++) {
      describe(window, descriptor);
      System.arraycopy(descriptor, 0, features, window * LENGTH, LENGTH);
    }
  }

  void load(double[] image) {
    gradients.compute(image);
    int width = windows.image().width();
    for (int y = 0; y < strips.length; y++) {
      Arrays.fill(strips[y], 0);
      for (int x = 0; x < width; x++) {
        vote(gradients.dx[y * width + x], gradients.dy[y * width + x], x, strips[y]);
      }
    }
    for (int top = 0; top < cells.length; top++) {
      Arrays.fill(cells[top], 0);
      for (int t = 0; t < tent.length; t++) {
        int y = top - cellSize / 2 + t;
        if (y >= 0 && y < strips.length) {
          Vectors.addScaled(tent[t], strips[y], cells[top]);
        }
      }
    }
  }

  private void vote(double dx, double dy, int x, double[] strip) {
    double magnitude = Math.sqrt(dx * dx + dy * dy);
    double direction = StrictMath.atan2(dy, dx) * (DIRECTIONS / (2 * Math.PI)) + DIRECTIONS;
    int below = (int) direction;
    double upper = magnitude * (direction - below);
    for (int t = 0; t < tent.length; t++) {
      int start = (x + cellSize / 2 - t) * DIRECTIONS;
      if (start >= 0 && start < strip.length) {
        strip[start + (below & DIRECTIONS - 1)] += tent[t] * (magnitude - upper);
        strip[start + (below + 1 & DIRECTIONS - 1)] += tent[t] * upper;
      }
    }
  }

  /** Overwrites {@code descriptor} with that of a window of the image last loaded. */
  void describe(int window, double[] descriptor) {
    int left = windows.left(window);
    int top = windows.top(window);
    for (int cell = 0; cell < gaussian.length; cell++) {
      double[] line = cells[top + cell / CELLS * cellSize];
      int start = (left + cell % CELLS * cellSize) * DIRECTIONS;
      for (int d = 0; d < DIRECTIONS; d++) {
        descriptor[cell * DIRECTIONS + d] = gaussian[cell] * line[start + d];
      }
    }
    BlockNorm.L2_HYS.apply(descriptor);
  }
}
