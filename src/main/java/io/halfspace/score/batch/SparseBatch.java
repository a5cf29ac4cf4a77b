package io.halfspace.score.batch;

import io.halfspace.features.scaling.Scaler;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;

/**
 * Products over the non-zeros alone, in double. The shift would fill in the zeros, so it is applied
 * algebraically. Threads take a row of W each, which then stays in that core's cache. The rows may
 * be {@link Interleaved}.
 */
final class SparseBatch extends StoredBatch {
  private static final int MAX_ENTRIES = 1 << 24;
  private static final int MAX_SCORES = 1 << 19;

  private final Team team;
  private final SparseStorage sparse;
  private final Offsets offsets;

  // The scaled rows, end to end: row i is starts[i] up to starts[i + 1].
  private final int[] starts;
  private int[] columns = new int[0];
  private double[] values = new double[0];

  SparseBatch(SparseStorage storage, Scaler scaler, int classes, Team team) {
    super(storage, scaler, capacity(storage, classes));
    this.team = team;
    sparse = storage;
    offsets = new Offsets(new double[storage.width()], scaler);
    starts = new int[capacity() + 1];
  }

  private static int capacity(SparseStorage storage, int classes) {
    long entriesPerRow = storage.entries() / storage.size() + 1;
    return (int) Math.max(1, Math.min(MAX_SCORES / (classes + 16), MAX_ENTRIES / entriesPerRow));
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
    team.forRanges(
        size,
        grain(8.0 * starts[size] / size),
        (from, to, worker) -> {
          double[] scale = scaler.scale();
          for (int i = from; i < to; i++) {
            int[] rowColumns = sparse.indices(rows[i]);
            double[] rowValues = sparse.values(rows[i]);
            System.arraycopy(rowColumns, 0, columns, starts[i], rowColumns.length);
            for (int k = 0; k < rowColumns.length; k++) {
              values[starts[i] + k] = rowValues[k] * scale[rowColumns[k]];
            }
          }
        });
  }

  @Override
  public void multiply(double[][] weights, double[][] scores) {
    int group = Interleaved.group(weights, features());
    team.forRanges(
        weights.length,
        grain(4.0 * group * starts[size]),
        (from, to, worker) -> {
          for (int g = from; g < to; g++) {
            for (int i = 0; i < size; i++) {
              if (group == 1) {
                scores[i][g] = dot(i, weights[g]);
              } else {
                fiveDots(i, weights[g], scores[i], g * group);
              }
            }
          }
        });
    offsets.addToScores(weights, group, scores, size);
  }

  private void fiveDots(int i, double[] w, double[] scores, int firstClass) {
    double s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0;
    for (int k = starts[i], end = starts[i + 1]; k < end; k++) {
      int at = Interleaved.GROUP * columns[k];
      double value = values[k];
      s0 += value * w[at];
      s1 += value * w[at + 1];
      s2 += value * w[at + 2];
      s3 += value * w[at + 3];
      s4 += value * w[at + 4];
    }
    // Downwards, so that a class to spare is overwritten by the last real one.
    int last = scores.length - 1;
    scores[Math.min(firstClass + 4, last)] = s4;
    scores[Math.min(firstClass + 3, last)] = s3;
    scores[Math.min(firstClass + 2, last)] = s2;
    scores[Math.min(firstClass + 1, last)] = s1;
    scores[firstClass] = s0;
  }

  private double dot(int i, double[] w) {
    double even = 0;
    double odd = 0;
    int k = starts[i];
    int end = starts[i + 1];
    for (; k < end - 1; k += 2) {
      even += values[k] * w[columns[k]];
      odd += values[k + 1] * w[columns[k + 1]];
    }
    return even + odd + (k < end ? values[k] * w[columns[k]] : 0);
  }

  @Override
  public void addWeightGradient(double[][] dScores, double[][] gradient) {
    int group = Interleaved.group(gradient, features());
    team.forRanges(
        gradient.length,
        grain(4.0 * group * starts[size]),
        (from, to, worker) -> {
          for (int g = from; g < to; g++) {
            for (int i = 0; i < size; i++) {
              for (int c = g * group; c < Math.min(dScores[i].length, (g + 1) * group); c++) {
                if (dScores[i][c] != 0) {
                  addRow(dScores[i][c], i, gradient[g], group, c - g * group);
                }
              }
            }
          }
        });
    offsets.addToGradient(dScores, size, gradient, group);
  }

  private void addRow(double factor, int i, double[] sum, int stride, int offset) {
    int end = starts[i + 1];
    for (int k = starts[i]; k < end; k++) {
      sum[stride * columns[k] + offset] += factor * values[k];
    }
  }
}
