package io.halfspace.regularizer;

/** Prefers few weights. */
record L1(double lambda) implements Regularizer {
  @Override
  public double value(double[] w) {
    double sum = 0;
    for (double weight : w) {
      sum += Math.abs(weight);
    }
    return lambda * sum;
  }

  @Override
  public void addGradient(double[] w, double[] gradient) {
    for (int j = 0; j < w.length; j++) {
      gradient[j] += lambda * Math.signum(w[j]);
    }
  }

  @Override
  public Parts parts() {
    return new Parts(lambda, Regularizer.none());
  }

  @Override
  public boolean isElementwise() {
    return true;
  }

  @Override
  public String toString() {
    return "l1(" + lambda + ")";
  }
}
