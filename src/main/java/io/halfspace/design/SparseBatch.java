package io.halfspace.design;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;

/**
 * Products over the non-zeros alone, in double. The shift would fill in the zeros, so it is applied
 * algebraically. Threads take a row of W each, which then stays in that core's cache.
 */
final class SparseBatch extends StoredBatch {
  /** So many non-zeros stay in the second-level cache from one class to the next. */
  private static final int ENTRIES_IN_CACHE = 1 << 15;

  private final Team team;
  private final SparseStorage sparse;
  private final Offsets offsets;

  // The scaled rows, end to end: row i is starts[i] up to starts[i + 1].
  private final int[] starts;
  private int[] columns = new int[0];
  private double[] values = new double[0];

  SparseBatch(SparseStorage storage, Scaler scaler, Offsets offsets, int classes, Team team) {
    super(storage, scaler, capacity(storage, classes));
    this.team = team;
    this.offsets = offsets;
    sparse = storage;
    starts = new int[capacity() + 1];
  }

  /** A batch reads most of W, so it holds at least as many non-zeros as there are columns. */
  private static int capacity(SparseStorage storage, int classes) {
    long entriesPerRow = storage.entries() / storage.size() + 1;
    long rows = Math.max(ENTRIES_IN_CACHE, 2L * storage.width()) / entriesPerRow;
    return (int) Math.max(1, Math.min((1 << 19) / (classes + 16), Math.max(256, rows)));
  }

  @Override
  void selected() {
    for (int i = 0; i < size; i++) {
      starts[i + 1] = Math.addExact(starts[i], sparse.indices(rows[i]).length);
    }
    if (columns.length < starts[size]) {
      columns = new int[starts[size] + starts[size] / 8];
      values = new double[columns.length];
    }
    double[] scale = scaler.scale();
    for (int i = 0; i < size; i++) {
      System.arraycopy(sparse.indices(rows[i]), 0, columns, starts[i], starts[i + 1] - starts[i]);
      sparse.copyValues(rows[i], values, starts[i]);
    }
    for (int k = 0; k < starts[size]; k++) {
      values[k] *= scale[columns[k]];
    }
  }

  @Override
  public void multiply(double[][] weights, double[][] scores) {
    team.forRanges(
        (weights.length + 1) / 2,
        grain(8.0 * starts[size]),
        (from, to, _) -> {
          for (int c = 2 * from; c < 2 * to; c += 2) {
            int d = Math.min(c + 1, weights.length - 1);
            for (int i = 0; i < size; i++) {
              twoDots(i, weights[c], weights[d], scores[i], c, d);
            }
          }
        });
    offsets.addToScores(weights, scores, size);
  }

  /** Two classes share the loads of the row, and hide each other's latency. */
  private void twoDots(int i, double[] first, double[] second, double[] scores, int c, int d) {
    double firstSum = 0;
    double secondSum = 0;
    for (int k = starts[i], end = starts[i + 1]; k < end; k++) {
      firstSum += values[k] * first[columns[k]];
      secondSum += values[k] * second[columns[k]];
    }
    scores[c] = firstSum;
    scores[d] = secondSum;
  }

  @Override
  public void addWeightGradient(double[][] dScores, double[][] gradient) {
    team.forRanges(
        gradient.length,
        grain(4.0 * starts[size]),
        (from, to, _) -> {
          for (int c = from; c < to; c++) {
            for (int i = 0; i < size; i++) {
              if (dScores[i][c] != 0) {
                addRow(dScores[i][c], i, gradient[c]);
              }
            }
          }
        });
    offsets.addToGradient(dScores, size, gradient);
  }

  private void addRow(double factor, int i, double[] sum) {
    for (int k = starts[i], end = starts[i + 1]; k < end; k++) {
      sum[columns[k]] += factor * values[k];
    }
  }
}
