package io.halfspace.design;

import io.halfspace.matrix.kernel.PackedWeights;

/** The non-zeros of one row of a design matrix, scaled. */
public final class ScaledRow {
  private final int number;
  private final int[] columns;
  private final float[] values;
  private final int count;
  private final double squaredLength;

  /** Borrows the first {@code count} of the columns and values. */
  ScaledRow(int number, int[] columns, float[] values, int count) {
    this.number = number;
    this.columns = columns;
    this.values = values;
    this.count = count;
    float even = 0;
    float odd = count % 2 == 0 ? 0 : values[count - 1] * values[count - 1];
    for (int k = 0; k + 1 < count; k += 2) {
      even += values[k] * values[k];
      odd += values[k + 1] * values[k + 1];
    }
    squaredLength = even + odd;
  }

  /** Which row it is. */
  public int number() {
    return number;
  }

  /** Overwrites {@code scores} with W·x. */
  public void multiply(PackedWeights weights, double[] scores) {
    weights.multiply(columns, values, count, scores);
  }

  /** Adds {@code steps[c]}·x to the weights of each class c. */
  public void addTo(PackedWeights weights, double[] steps) {
    weights.add(steps, columns, values, count);
  }

  /** Σx². */
  public double squaredLength() {
    return squaredLength;
  }

  /** The number of values in the row. */
  public int count() {
    return count;
  }

  /** The column of value number k. */
  public int column(int k) {
    return columns[k];
  }

  /** Value number k. */
  public double value(int k) {
    return values[k];
  }
}
