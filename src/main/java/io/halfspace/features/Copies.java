package io.halfspace.features;

import java.util.stream.IntStream;

/** Counts weighted rows: a row of weight 3 is three rows, and one of weight 0 is none. */
final class Copies {
  /** In a table of up to so many rows, even a single row is a fair share of the evidence. */
  private static final int FEW_ROWS = 32;

  private final double[] weights;
  private final double total;

  Copies(double[] weights) {
    this.weights = weights;
    total = IntStream.range(0, weights.length).mapToDouble(this::of).sum();
  }

  double weight(int row) {
    return weights[row];
  }

  /** A light row is still a row, so that weights which add up to 1 do not make every value rare. */
  double of(int row) {
    return weights[row] == 0 ? 0 : Math.max(1, weights[row]);
  }

  /** Whether so many rows deserve an indicator. That of a single row would learn its label. */
  boolean suffice(double copies) {
    return copies >= 2 || (copies > 0 && total <= FEW_ROWS);
  }
}
