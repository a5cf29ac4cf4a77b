package io.halfspace.features;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.table.TableStorage;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The weighted training rows of one column of numbers or dates.
 *
 * @param mean NaN if it has only gaps
 * @param marksGaps whether it has enough gaps for an indicator
 */
record ColumnSummary(double mean, boolean marksGaps) {
  /** Of every column at once, since a table is held row by row. */
  static List<ColumnSummary> of(TableStorage table, Copies copies) {
    // Summing differences from the first value keeps the mean of a constant column exact.
    double[] first = Vectors.filled(table.width(), Double.NaN);
    double[] sums = new double[first.length];
    double[] totals = new double[first.length];
    double[] gaps = new double[first.length];
    for (int i = 0; i < table.size(); i++) {
      double[] cells = table.cells(i);
      double weight = copies.weight(i);
      for (int j = 0; weight > 0 && j < cells.length; j++) {
        if (Double.isNaN(cells[j])) {
          gaps[j] += copies.of(i);
        } else {
          first[j] = Double.isNaN(first[j]) ? cells[j] : first[j];
          sums[j] += weight * (cells[j] - first[j]);
          totals[j] += weight;
        }
      }
    }
    return IntStream.range(0, first.length)
        .mapToObj(j -> new ColumnSummary(first[j] + sums[j] / totals[j], copies.suffice(gaps[j])))
        .toList();
  }
}
