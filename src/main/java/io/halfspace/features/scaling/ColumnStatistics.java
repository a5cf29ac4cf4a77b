package io.halfspace.features.scaling;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;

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
            ? sparseSums(sparse, weights, pivot, team)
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
    return addUp(chunks);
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
      SparseStorage rows, double[] weights, double[] pivot, Team team) {
    int width = pivot.length;
    // A chunk has sums of its own, so it must hold several values for each.
    int count =
        (int)
            Math.max(
                1, Math.min(team.parts(), rows.entries() / (MIN_VALUES_PER_CHUNK + 4L * width)));
    double[][][] chunks = new double[count][][];
    team.run(
        count,
        (chunk, worker) -> {
          double[][] sums = {
            new double[width], new double[width], new double[width], new double[1]
          };
          for (long i = (long) rows.size() * chunk / count;
              i < rows.size() * (chunk + 1L) / count;
              i++) {
            addEntries(rows.indices((int) i), rows.values((int) i), pivot, weights[(int) i], sums);
          }
          chunks[chunk] = sums;
        });
    double[][] sums = addUp(chunks);
    // Added in the order of the presences, so that a column that is always there is absent from
    // exactly none.
    double total = sums[3][0];
    for (int j : rows.indices(0)) {
      double absent = total - sums[2][j];
      sums[0][j] -= absent * pivot[j];
      sums[1][j] += absent * pivot[j] * pivot[j];
    }
    Vectors.scale(1 / total, sums[2]);
    return sums;
  }

  private static void addEntries(
      int[] columns, double[] values, double[] pivot, double weight, double[][] into) {
    double[] sums = into[0];
    double[] squares = into[1];
    double[] present = into[2];
    into[3][0] += weight;
    for (int k = 0; k < columns.length; k++) {
      if (values[k] != 0) {
        int j = columns[k];
        double difference = values[k] - pivot[j];
        sums[j] += weight * difference;
        squares[j] += weight * difference * difference;
        present[j] += weight;
      }
    }
  }

  private static double[][] addUp(double[][][] chunks) {
    for (int chunk = 1; chunk < chunks.length; chunk++) {
      for (int k = 0; k < chunks[0].length; k++) {
        Vectors.addScaled(1, chunks[chunk][k], chunks[0][k]);
      }
    }
    return chunks[0];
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
