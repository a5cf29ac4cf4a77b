package io.halfspace.engine;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;

/**
 * The mean of the parameters over the recent steps. A stream has no end at which the rate could
 * fall to zero, so the last step is always noisy; the mean is not.
 */
final class RunningAverage {
  /** Step t weighs t to this power, so the mean is mostly of the last tenth of the rows. */
  private static final int RECENCY = 8;

  private final Parameters mean;
  private double rows;

  /** Starts at {@code p}, which counts as having been learned from so many rows. */
  RunningAverage(Parameters p, double rows) {
    mean = p.copy();
    this.rows = rows;
  }

  RunningAverage copy() {
    return new RunningAverage(mean, rows);
  }

  /** Counts in the parameters after a step on {@code newRows}. */
  void include(Parameters p, int newRows) {
    double kept = Math.pow(rows / (rows + newRows), RECENCY + 1);
    rows += newRows;
    for (double[] row : mean.weights()) {
      Vectors.scale(kept, row);
    }
    Vectors.scale(kept, mean.bias());
    mean.add(1 - kept, p);
  }

  void move(Parameters by) {
    mean.add(1, by);
  }

  /** A copy of the mean, with the exact zeros that L1 has left in the last weights. */
  Parameters withZerosOf(Parameters last) {
    Parameters result = mean.copy();
    for (int c = 0; c < last.weights().length; c++) {
      for (int j = 0; j < last.weights()[c].length; j++) {
        if (last.weights()[c][j] == 0) {
          result.weights()[c][j] = 0;
        }
      }
    }
    return result;
  }
}
