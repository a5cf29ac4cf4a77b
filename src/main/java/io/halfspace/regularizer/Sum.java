package io.halfspace.regularizer;

import io.halfspace.internal.Text;

/** Two penalties together. */
record Sum(Regularizer first, Regularizer second) implements Regularizer {
  @Override
  public double value(double[] w) {
    return first.value(w) + second.value(w);
  }

  @Override
  public void addGradient(double[] w, double[] gradient) {
    first.addGradient(w, gradient);
    second.addGradient(w, gradient);
  }

  @Override
  public Parts parts() {
    Parts a = first.parts();
    Parts b = second.parts();
    return new Parts(a.l1() + b.l1(), a.rest().plus(b.rest()));
  }

  @Override
  public boolean isElementwise() {
    return first.isElementwise() && second.isElementwise();
  }

  @Override
  public String toString() {
    return Text.describe(first) + " + " + Text.describe(second);
  }
}
