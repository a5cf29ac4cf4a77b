package io.halfspace.loss;

/** The hinge with each violation squared, which removes its kink. */
record SquaredHinge(double margin) implements Loss {
  @Override
  public double evaluate(double[] scores, int label, double[] gradient) {
    double loss = 0;
    double violations = 0;
    for (int j = 0; j < scores.length; j++) {
      if (j != label) {
        double violation = Math.max(0, scores[j] - scores[label] + margin);
        loss += violation * violation;
        gradient[j] = 2 * violation;
        violations += violation;
      }
    }
    gradient[label] -= 2 * violations;
    return loss;
  }

  @Override
  public String toString() {
    return "squaredHinge(" + margin + ")";
  }
}
