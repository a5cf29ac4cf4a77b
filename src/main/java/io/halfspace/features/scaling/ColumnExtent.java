package io.halfspace.features.scaling;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.Storage;

/**
 * Where each column's values lie.
 *
 * @param min the least value
 * @param max the greatest value
 * @param nonZeroWeight the weight of the rows in which the column is not zero
 */
record ColumnExtent(double[] min, double[] max, double[] nonZeroWeight) {
  static ColumnExtent of(Storage rows, double[] weights) {
    int width = rows.width();
    double[] min = Vectors.filled(width, Double.POSITIVE_INFINITY);
    double[] max = Vectors.filled(width, Double.NEGATIVE_INFINITY);
    double[] nonZeroWeight = new double[width];
    int[] nonZeroRows = new int[width];
    rows.forEachNonZero(
        Shuffle.range(0, rows.size()),
        (row, j, value) -> {
          min[j] = Math.min(min[j], value);
          max[j] = Math.max(max[j], value);
          nonZeroWeight[j] += weights[row];
          nonZeroRows[j]++;
        });
    for (int j = 0; j < width; j++) {
      if (nonZeroRows[j] < rows.size()) {
        min[j] = Math.min(min[j], 0);
        max[j] = Math.max(max[j], 0);
      }
    }
    return new ColumnExtent(min, max, nonZeroWeight);
  }

  ColumnExtent plus(ColumnExtent other) {
    ColumnExtent sum = new ColumnExtent(min.clone(), max.clone(), nonZeroWeight.clone());
    for (int j = 0; j < min.length; j++) {
      sum.min[j] = Math.min(min[j], other.min[j]);
      sum.max[j] = Math.max(max[j], other.max[j]);
      sum.nonZeroWeight[j] += other.nonZeroWeight[j];
    }
    return sum;
  }
}
