package io.halfspace.features.pipeline;

import java.util.Arrays;

/** The non-zero features of one row, collected column by column. One thread uses it at a time. */
public final class FeatureRow {
  private int[] indices = new int[32];
  private double[] values = new double[32];
  private int count;
  private int offset;

  FeatureRow() {}

  /** Sets a feature of the current column; they come in ascending order. */
  void set(int feature, double value) {
    if (value == 0) {
      return;
    } else if (count == indices.length) {
      indices = Arrays.copyOf(indices, 2 * count);
      values = Arrays.copyOf(values, 2 * count);
    }
    indices[count] = offset + feature;
    values[count++] = value;
  }

  /** Moves on from a column of this many features. */
  void endColumn(int width) {
    offset += width;
  }

  void clear() {
    count = 0;
    offset = 0;
  }

  int[] indices() {
    return Arrays.copyOf(indices, count);
  }

  double[] values() {
    return Arrays.copyOf(values, count);
  }

  double[] dense() {
    double[] row = new double[offset];
    for (int k = 0; k < count; k++) {
      row[indices[k]] = values[k];
    }
    return row;
  }
}
