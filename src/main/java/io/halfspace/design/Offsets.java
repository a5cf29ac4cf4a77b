package io.halfspace.design;

import java.util.Arrays;

/**
 * A constant vector that belongs to every row of a batch but is left out of the numbers that the
 * batch multiplies. Its share of each product is added here, in double.
 */
final class Offsets {
  private final int[] columns;
  private final double[] values;

  /** The vector (centre − shift)·scale: what reading about {@code centres} leaves out. */
  Offsets(double[] centres, Scaler scaler) {
    int[] found = new int[centres.length];
    int count = 0;
    for (int j = 0; j < centres.length; j++) {
      if (centres[j] != scaler.shift()[j] && scaler.scale()[j] != 0) {
        found[count++] = j;
      }
    }
    columns = Arrays.copyOf(found, count);
    values = new double[count];
    for (int k = 0; k < count; k++) {
      values[k] = (centres[columns[k]] - scaler.shift()[columns[k]]) * scaler.scale()[columns[k]];
    }
  }

  /** Where the vector is not zero, ascending. */
  int[] columns() {
    return columns;
  }

  void addToScores(double[][] weights, double[][] scores, int rows) {
    for (int c = 0; columns.length > 0 && c < weights.length; c++) {
      double product = 0;
      for (int k = 0; k < columns.length; k++) {
        product += weights[c][columns[k]] * values[k];
      }
      for (int i = 0; i < rows; i++) {
        scores[i][c] += product;
      }
    }
  }

  void addToGradient(double[][] dScores, int rows, double[][] gradient) {
    for (int c = 0; columns.length > 0 && c < gradient.length; c++) {
      double sum = 0;
      for (int i = 0; i < rows; i++) {
        sum += dScores[i][c];
      }
      for (int k = 0; k < columns.length; k++) {
        gradient[c][columns[k]] += sum * values[k];
      }
    }
  }
}
