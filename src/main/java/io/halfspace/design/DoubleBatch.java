package io.halfspace.design;

import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.Storage;

/** Dense products in double: exact, and for a few rows quicker than narrowing the weights. */
final class DoubleBatch extends StoredBatch {
  private final Team team;
  private final Kernel kernel;
  private final double[][] x;

  DoubleBatch(Storage storage, Scaler scaler, int classes, Team team) {
    super(storage, scaler, denseCapacity(2 * storage.width(), classes));
    this.team = team;
    kernel = KernelChoice.forWork((double) storage.size() * storage.width() * classes);
    x = new double[capacity()][];
  }

  @Override
  void selected() {
    team.forRanges(
        size,
        grain(4.0 * features()),
        (from, to, _) -> {
          for (int i = from; i < to; i++) {
            if (x[i] == null) {
              x[i] = new double[features()];
            }
            storage.read(rows[i], 0, features(), x[i]);
            scaler.apply(x[i]);
          }
        });
  }

  @Override
  public void multiply(double[][] weights, double[][] scores) {
    team.forRanges(
        size,
        Math.max(grain((double) features() * weights.length), Math.ceilDiv(size, team.size())),
        (from, to, _) -> kernel.multiplyEach(weights, x, scores, from, to));
  }

  @Override
  public void addWeightGradient(double[][] dScores, double[][] gradient) {
    team.forRanges(
        gradient.length,
        grain((double) features() * size),
        (from, to, _) -> {
          for (int c = from; c < to; c++) {
            for (int i = 0; i < size; i++) {
              if (dScores[i][c] != 0) {
                Vectors.addScaled(dScores[i][c], x[i], gradient[c]);
              }
            }
          }
        });
  }
}
