package io.halfspace.check;

import io.halfspace.score.Parameters;
import java.util.Arrays;

/** Parameters and matrices as one array of numbers, and back. */
final class Flat {
  private Flat() {}

  /** The weights row by row, then the bias. */
  static double[] of(Parameters p) {
    return of(of(p.weights()), p.bias());
  }

  static double[] of(double[]... rows) {
    double[] flat = new double[Arrays.stream(rows).mapToInt(row -> row.length).sum()];
    int next = 0;
    for (double[] row : rows) {
      System.arraycopy(row, 0, flat, next, row.length);
      next += row.length;
    }
    return flat;
  }

  /** Fills the rows from {@code flat}, starting at {@code from}, and returns where it stopped. */
  static int read(double[] flat, int from, double[]... rows) {
    int next = from;
    for (double[] row : rows) {
      System.arraycopy(flat, next, row, 0, row.length);
      next += row.length;
    }
    return next;
  }

  static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElse(0);
  }
}
