package io.halfspace.regularizer;

/** No penalty. */
record None() implements Regularizer {
  @Override
  public double value(double[] w) {
    return 0;
  }

  @Override
  public void addGradient(double[] w, double[] gradient) {}

  @Override
  public boolean isElementwise() {
    return true;
  }

  @Override
  public String toString() {
    return "none";
  }
}
