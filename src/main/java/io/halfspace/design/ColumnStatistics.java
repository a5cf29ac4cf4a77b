package io.halfspace.design;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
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
 * @param presence the share of the rows that differ from the column's usual value, such as the 0 of
 *     an indicator; at least a half if no value is in most rows
 */
public record ColumnStatistics(double weight, double[] mean, double[] variance, double[] presence) {
  /** Sums go over fixed stretches of rows, so that threads do not change the bits. */
  private static final int CHUNKS = 8;

  private static final int MIN_VALUES_PER_CHUNK = 1 << 17;
  private static final int VOTERS = 63;

  /** Takes one pass. Sums are of differences from a usual value, so large means cost no digits. */
  static ColumnStatistics of(Storage rows, double[] weights, Team team) {
    double[] usual = usualValues(rows);
    int width = usual.length;
    long values =
        rows instanceof SparseStorage sparse ? sparse.entries() : (long) rows.size() * width;
    // A chunk has sums of its own, so it must hold several values for each.
    int count = Math.clamp(values / (MIN_VALUES_PER_CHUNK + 8L * width), 1, CHUNKS);
    int grain = Math.ceilDiv(rows.size(), count);
    double[][][] chunks = new double[Math.ceilDiv(rows.size(), grain)][][];
    team.forRanges(
        rows.size(),
        grain,
        (from, to, _) ->
            chunks[from / grain] =
                rows instanceof SparseStorage sparse
                    ? sparseSums(sparse, from, to, weights, usual)
                    : denseSums(rows, from, to, weights, usual));
    double[][] sums = chunks[0];
    for (int k = 0; k < sums.length; k++) {
      for (int chunk = 1; chunk < chunks.length; chunk++) {
        Vectors.addScaled(1, chunks[chunk][k], sums[k]);
      }
    }
    double total = Vectors.sum(weights);
    for (int j = 0; j < width; j++) {
      double offset = sums[0][j] / total;
      sums[0][j] = usual[j] + offset;
      sums[1][j] = Math.max(0, sums[1][j] / total - offset * offset);
      sums[2][j] /= total;
    }
    int overflowed = Vectors.firstNonFinite(sums[1]);
    if (overflowed >= 0) {
      rows.checkFinite();
      throw Require.failure(
          "The values of column %d are too large to square; divide the column by a constant",
          overflowed);
    }
    return new ColumnStatistics(total, sums[0], sums[1], sums[2]);
  }

  /** The value that most of a sample have, if there is one, by Boyer and Moore's majority vote. */
  private static double[] usualValues(Storage rows) {
    int[] sample = Shuffle.sample(rows.size(), VOTERS);
    double[] usual = new double[rows.width()];
    byte[] lead = new byte[usual.length];
    byte[] nonZero = new byte[usual.length];
    rows.forEachNonZero(
        sample,
        (row, j, value) -> {
          usual[j] = lead[j] == 0 ? value : usual[j];
          lead[j] += (byte) (usual[j] == value ? 1 : -1);
          nonZero[j]++;
        });
    for (int j = 0; j < usual.length; j++) {
      usual[j] = 2 * nonZero[j] > sample.length ? usual[j] : 0;
    }
    return usual;
  }

  private static double[][] denseSums(
      Storage rows, int from, int to, double[] weights, double[] usual) {
    double[][] sums = new double[3][usual.length];
    double[] row = new double[usual.length];
    for (int i = from; i < to; i++) {
      Team.stopIfInterrupted();
      rows.read(i, 0, row.length, row);
      addMoments(row, usual, weights[i], sums[0], sums[1]);
      addPresence(row, usual, weights[i], sums[2]);
    }
    return sums;
  }

  private static void addMoments(
      double[] row, double[] usual, double weight, double[] sums, double[] squares) {
    for (int j = 0; j < row.length; j++) {
      double difference = row[j] - usual[j];
      double weighted = weight * difference;
      sums[j] += weighted;
      squares[j] += weighted * difference;
    }
  }

  /** Adds the weight where the row is unusual. HotSpot vectorises a minimum, but no comparison. */
  private static void addPresence(double[] row, double[] usual, double weight, double[] presence) {
    double steep = Math.min(Double.MAX_VALUE, weight * 1e300);
    for (int j = 0; j < row.length; j++) {
      presence[j] += Math.min(weight, Math.abs(row[j] - usual[j]) * steep);
    }
  }

  /**
   * A column's sums lie side by side, with the weight of its stored values, to miss the cache once.
   */
  private static double[][] sparseSums(
      SparseStorage rows, int from, int to, double[] weights, double[] usual) {
    double[] packed = new double[4 * usual.length];

    double total = 0;
    for (int i = from; i < to; i++) {
      int[] columns = rows.indices(i);
      total += weights[i];
      for (int k = 0; k < columns.length; k++) {
        int j = columns[k];
        add(packed, j, rows.value(i, k) - usual[j], weights[i]);
      }
    }
    double[][] sums = new double[3][usual.length];
    for (int j = 0; j < usual.length; j++) {
      add(packed, j, -usual[j], total - packed[4 * j + 3]);
      for (int k = 0; k < sums.length; k++) {
        sums[k][j] = packed[4 * j + k];
      }
    }
    return sums;
  }

  private static void add(double[] packed, int j, double difference, double weight) {
    packed[4 * j + 3] += weight;
    packed[4 * j] += weight * difference;
    packed[4 * j + 1] += weight * difference * difference;
    packed[4 * j + 2] += difference != 0 ? weight : 0;
  }

  /** Differences in the last bit or two are rounding, as between 0.1 + 0.2 and 0.3. */
  public boolean isConstant(int j) {
    double rounding = 2 * Math.ulp(mean[j]);
    return variance[j] <= rounding * rounding;
  }
}
