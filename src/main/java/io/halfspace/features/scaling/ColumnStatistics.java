package io.halfspace.features.scaling;

import io.halfspace.data.storage.SparseStorage;
import io.halfspace.data.storage.Storage;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;

/**
 * Weighted summaries of each column.
 *
 * @param weight the sum of the row weights
 * @param mean each column's mean; exactly its value if it is constant
 * @param variance each column's population variance; exactly 0 if it is constant
 * @param presence the share of rows in which each column is not zero; null for dense storage
 */
public record ColumnStatistics(double weight, double[] mean, double[] variance, double[] presence) {
  /** Sums go over this many fixed stretches of rows, so that threads do not change the bits. */
  private static final int CHUNKS = 8;

  private static final int MIN_VALUES_PER_CHUNK = 1 << 17;

  /** Takes one pass. Sums are of differences from the first row, so large means cost no digits. */
  static ColumnStatistics of(Storage rows, double[] weights, Team team) {
    double[] pivot = rows.row(0);
    double total = Vectors.sum(weights);
    double[][] sums =
        rows instanceof SparseStorage sparse
            ? sparseSums(sparse, weights, total, pivot)
            : denseSums(rows, weights, pivot, team);
    double[] mean = sums[0];
    double[] variance = sums[1];
    for (int j = 0; j < pivot.length; j++) {
      double offset = mean[j] / total;
      variance[j] = Math.max(0, variance[j] / total - offset * offset);
      mean[j] = pivot[j] + offset;
    }
    int overflowed = Vectors.firstNonFinite(variance);
    if (overflowed >= 0) {
      rows.checkFinite();
      throw Require.failure(
          "The values of column %d are too large to square; divide the column by a constant",
          overflowed);
    }
    return new ColumnStatistics(total, mean, variance, sums.length > 2 ? sums[2] : null);
  }

  private static double[][] denseSums(Storage rows, double[] weights, double[] pivot, Team team) {
    int width = pivot.length;
    int grain = Math.max(rows.size() / CHUNKS, MIN_VALUES_PER_CHUNK / width) + 1;
    double[][][] chunks = new double[(rows.size() - 1) / grain + 1][][];
    team.forRanges(
        rows.size(),
        grain,
        (from, to, worker) -> {
          Kernel kernel = KernelChoice.forWork(8.0 * rows.size() * width);
          double[][] sums = new double[2][width];
          double[] row = new double[width];
          for (int i = from; i < to; i++) {
            Team.stopIfInterrupted();
            rows.read(i, 0, width, row, kernel);
            addRow(row, pivot, weights[i], sums[0], sums[1]);
          }
          chunks[from / grain] = sums;
        });
    for (int chunk = 1; chunk < chunks.length; chunk++) {
      Vectors.addScaled(1, chunks[chunk][0], chunks[0][0]);
      Vectors.addScaled(1, chunks[chunk][1], chunks[0][1]);
    }
    return chunks[0];
  }

  private static void addRow(
      double[] row, double[] pivot, double weight, double[] sums, double[] squares) {
    for (int j = 0; j < row.length; j++) {
      double difference = row[j] - pivot[j];
      double weighted = weight * difference;
      sums[j] += weighted;
      squares[j] += weighted * difference;
    }
  }

  private static double[][] sparseSums(
      SparseStorage rows, double[] weights, double total, double[] pivot) {
    double[] sums = new double[pivot.length];
    double[] squares = new double[pivot.length];
    double[] present = new double[pivot.length];
    rows.forEachNonZero(
        Shuffle.range(0, rows.size()),
        (i, j, value) -> {
          double difference = value - pivot[j];
          sums[j] += weights[i] * difference;
          squares[j] += weights[i] * difference * difference;
          present[j] += weights[i];
        });
    for (int j : rows.indices(0)) {
      sums[j] -= (total - present[j]) * pivot[j];
      squares[j] += (total - present[j]) * pivot[j] * pivot[j];
    }
    Vectors.scale(1 / total, present);
    return new double[][] {sums, squares, present};
  }

  /** The statistics of these rows and the other's together. */
  ColumnStatistics plus(ColumnStatistics other) {
    double share = other.weight / (weight + other.weight);
    double[] newMean = new double[mean.length];
    double[] newVariance = new double[mean.length];
    for (int j = 0; j < mean.length; j++) {
      double gap = other.mean[j] - mean[j];
      newMean[j] = mean[j] + share * gap;
      newVariance[j] = (1 - share) * (variance[j] + share * gap * gap) + share * other.variance[j];
    }
    return new ColumnStatistics(weight + other.weight, newMean, newVariance, null);
  }
}
