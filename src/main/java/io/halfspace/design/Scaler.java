package io.halfspace.design;

import io.halfspace.matrix.kernel.Vectors;

/**
 * A fitted scaling: x′ = (x − shift)·scale.
 *
 * @param shift subtracted from each feature
 * @param scale the factor on each feature; 0 for one that carries no information
 */
public record Scaler(double[] shift, double[] scale) {

  /** Leaves every feature as it is. */
  public static Scaler identity(int width) {
    return new Scaler(new double[width], Vectors.filled(width, 1));
  }

  /** Scales a row in place. */
  public void apply(double[] row) {
    for (int j = 0; j < row.length; j++) {
      row[j] = (row[j] - shift[j]) * scale[j];
    }
  }
}
