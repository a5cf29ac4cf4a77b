package io.halfspace.design;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Team;

/** A copy of W in float, with the features' scales moved into it. */
final class FloatWeights {
  private final Narrowing narrowing;
  private float[][] rows = new float[0][];

  /** The weights that it stands for; null once they may have changed. */
  private double[][] source;

  FloatWeights(Narrowing narrowing) {
    this.narrowing = narrowing;
  }

  /** Becomes a copy of these weights, and returns its rows. */
  float[][] copy(double[][] weights, Team team) {
    int width = weights[0].length;
    if (rows.length < weights.length) {
      rows = new float[weights.length][width];
    }
    team.forRanges(
        weights.length,
        DesignMatrix.weightRowsPerTask(weights),
        (from, to, _) -> {
          for (int c = from; c < to; c++) {
            Conversions.convert(weights[c], 0, rows[c], width);
            narrowing.scale(rows[c]);
          }
        });
    source = weights;
    return rows;
  }

  /** Its rows if it stands for this very array, or else null. */
  float[][] rowsOf(double[][] weights) {
    return weights == source ? rows : null;
  }

  void forget() {
    source = null;
  }
}
