package io.halfspace.features.scaling;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.Storage;

/** What the defaults know about the training features. Each pass is made only if it is needed. */
public final class Profile {
  private static final int DENSITY_SAMPLE = 256;

  /** One-hot tables are around a tenth non-zero; word counts are below a hundredth. */
  private static final double SPARSE_BELOW = 0.03;

  private final Storage rows;
  private final double[] weights;
  private final Team team;
  private ColumnStatistics statistics;
  private ColumnExtent extent;
  private double nonZerosPerRow = Double.NaN;
  private int columnsInSample;

  /** The profile of rows with these weights. */
  public Profile(Storage rows, double[] weights, Team team) {
    this.rows = rows;
    this.weights = weights;
    this.team = team;
  }

  /** Counts earlier rows in too, as online learning needs. */
  public void include(Profile earlier) {
    statistics = earlier.statistics().plus(statistics());
    extent = earlier.extent().plus(extent());
    nonZerosPerRow = Vectors.sum(extent.nonZeroWeight()) / statistics.weight();
    columnsInSample = 0;
    for (double weight : extent.nonZeroWeight()) {
      columnsInSample += weight > 0 ? 1 : 0;
    }
  }

  /** Means and variances. */
  public ColumnStatistics statistics() {
    if (statistics == null) {
      statistics = ColumnStatistics.of(rows, weights, team);
    }
    return statistics;
  }

  ColumnExtent extent() {
    if (extent == null) {
      extent = ColumnExtent.of(rows, weights);
    }
    return extent;
  }

  /** The share of rows in which each column is not zero. */
  double[] presence() {
    if (statistics().presence() != null) {
      return statistics().presence();
    }
    double[] presence = extent().nonZeroWeight().clone();
    Vectors.scale(1 / statistics().weight(), presence);
    return presence;
  }

  /** The number of columns that are not constant. */
  public int varyingColumns() {
    int count = 0;
    for (double variance : statistics().variance()) {
      count += variance > 0 ? 1 : 0;
    }
    return count;
  }

  int width() {
    return rows.width();
  }

  /** The mean number of non-zero values in a sample of the rows. */
  public double nonZerosPerRow() {
    if (Double.isNaN(nonZerosPerRow)) {
      int[] sample = Shuffle.sample(rows.size(), DENSITY_SAMPLE);
      boolean[] used = new boolean[rows.width()];
      long[] count = new long[1];
      rows.forEachNonZero(
          sample,
          (row, column, value) -> {
            columnsInSample += used[column] ? 0 : 1;
            used[column] = true;
            count[0]++;
          });
      nonZerosPerRow = (double) count[0] / sample.length;
    }
    return nonZerosPerRow;
  }

  /** Whether the columns in use are nearly all zeros, however the rows are stored. */
  public boolean isSparse() {
    return nonZerosPerRow() < SPARSE_BELOW * columnsInSample;
  }
}
