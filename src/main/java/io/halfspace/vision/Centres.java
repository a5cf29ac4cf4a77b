package io.halfspace.vision;

import io.halfspace.matrix.kernel.Kernel;
import java.util.Arrays;

/**
 * Distances from points to centres by one matrix product: ‖x − c‖² = ‖x‖² + ‖c‖² − 2·x·c.
 *
 * <p>When the second half of the centres is the first half negated, one product serves c and −c.
 * The halves are then two <em>sides</em>; otherwise all centres are one side.
 */
final class Centres {
  /** Points in one product: few enough for their results to stay in the cache. */
  private static final int TILE = 30;

  private final int sides;

  /** −2c as a column, for each centre of the first side. */
  private final float[][] table;

  private final float[] squaredLengths;

  Centres(float[][] centres) {
    sides = areOppositePairs(centres) ? 2 : 1;
    squaredLengths = new float[centres.length / sides];
    table = new float[centres[0].length][squaredLengths.length];
    for (int k = 0; k < table.length; k++) {
      for (int c = 0; c < squaredLengths.length; c++) {
        table[k][c] = -2 * centres[c][k];
        squaredLengths[c] += centres[c][k] * centres[c][k];
      }
    }
  }

  private static boolean areOppositePairs(float[][] centres) {
    int half = centres.length / 2;
    for (int c = 0; c < half; c++) {
      for (int k = 0; k < centres[c].length; k++) {
        if (centres[half + c][k] != -centres[c][k]) {
          return false;
        }
      }
    }
    return centres.length % 2 == 0;
  }

  int sides() {
    return sides;
  }

  int perSide() {
    return squaredLengths.length;
  }

  /** Hears −2·x·c of one point x, for each centre of the first side. It may overwrite them. */
  interface Listener {
    void accept(int point, float[] products);
  }

  /** Room for {@link #measure}, for one thread. */
  static float[][] newScratch(int perSide) {
    return new float[TILE][perSide];
  }

  /** Goes through the first {@code count} points in order. */
  void measure(float[][] points, int count, float[][] scratch, Kernel kernel, Listener listener) {
    for (int from = 0; from < count; from += TILE) {
      int size = Math.min(TILE, count - from);
      kernel.multiply(
          Arrays.copyOfRange(points, from, from + size),
          table,
          scratch,
          size,
          perSide(),
          table.length);
      for (int i = 0; i < size; i++) {
        listener.accept(from + i, scratch[i]);
      }
    }
  }

  /** The centre that is nearest to the point with these products; {@code spare} is overwritten. */
  int nearest(float[] products, float[] spare) {
    if (sides == 1) {
      Floats.add(squaredLengths, products, perSide());
      return Floats.argMin(products, perSide());
    }
    nearerOfPairs(squaredLengths, products, spare);
    int pair = Floats.argMin(spare, perSide());
    return products[pair] <= 0 ? pair : perSide() + pair;
  }

  private static void nearerOfPairs(float[] squaredLengths, float[] products, float[] out) {
    for (int c = 0; c < squaredLengths.length; c++) {
      out[c] = squaredLengths[c] - Math.abs(products[c]);
    }
  }

  /** Overwrites {@code out} with the distances from a point x to the centres of one side. */
  void distances(float squaredLengthOfX, float[] products, int side, float[] out) {
    float sign = side == 0 ? 1 : -1;
    float[] squares = squaredLengths;
    for (int c = 0; c < squares.length; c++) {
      // Rounding can leave a squared distance just below 0.
      out[c] = (float) Math.sqrt(Math.abs(squaredLengthOfX + squares[c] + sign * products[c]));
    }
  }
}
