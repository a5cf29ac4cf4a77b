package io.halfspace.regularizer;

import io.halfspace.matrix.kernel.Vectors;

/** Prefers small weights, spread over many features. */
record L2(double lambda) implements Regularizer {
  @Override
  public double value(double[] w) {
    return lambda * Vectors.dot(w, w);
  }

  @Override
  public void addGradient(double[] w, double[] gradient) {
    Vectors.addScaled(2 * lambda, w, gradient);
  }

  @Override
  public boolean isElementwise() {
    return true;
  }

  @Override
  public String toString() {
    return "l2(" + lambda + ")";
  }
}
