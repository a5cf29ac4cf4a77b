package io.halfspace.features.image;

import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/**
 * Squared distances from points to centres as one matrix product: ‖x − c‖² = (x, ‖x‖², 1)·(−2c, 1,
 * ‖c‖²). A point carries its two extra values.
 */
final class Centres {
  static final int EXTRA = 2;

  /** Points in one product: few enough for their distances to stay in the cache. */
  static final int TILE = 30;

  /** One column for each centre. */
  private final float[][] table;

  Centres(float[][] centres) {
    int dimensions = centres[0].length;
    table = new float[dimensions + EXTRA][centres.length];
    for (int k = 0; k < dimensions; k++) {
      for (int c = 0; c < centres.length; c++) {
        table[k][c] = -2 * centres[c][k];
        table[dimensions + 1][c] += centres[c][k] * centres[c][k];
      }
    }
    Arrays.fill(table[dimensions], 1);
  }

  /** Fills in the extra values that follow a point's coordinates. */
  static void complete(float[] point) {
    int dimensions = point.length - EXTRA;
    float square = 0;
    for (int k = 0; k < dimensions; k++) {
      square += point[k] * point[k];
    }
    point[dimensions] = square;
    point[dimensions + 1] = 1;
  }

  /** Hears the squared distances of one point, which it may overwrite. */
  interface Listener {
    void accept(int point, float[] squaredDistances);
  }

  /** Goes through the first {@code count} points in order; {@code scratch} is TILE × centres. */
  void measure(float[][] points, int count, float[][] scratch, Kernel kernel, Listener listener) {
    for (int from = 0; from < count; from += TILE) {
      int size = Math.min(TILE, count - from);
      kernel.multiply(
          Arrays.copyOfRange(points, from, from + size),
          table,
          scratch,
          size,
          table[0].length,
          table.length);
      for (int i = 0; i < size; i++) {
        listener.accept(from + i, scratch[i]);
      }
    }
  }
}
