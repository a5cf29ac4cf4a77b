package io.halfspace.loss;

/** Every wrong class pays for each unit by which it comes within the margin of the true one. */
record Hinge(double margin) implements Loss {
  @Override
  public double evaluate(double[] scores, int label, double[] gradient) {
    double loss = 0;
    double violators = 0;
    for (int j = 0; j < scores.length; j++) {
      if (j != label) {
        double violation = Math.max(0, scores[j] - scores[label] + margin);
        loss += violation;
        gradient[j] = violation > 0 ? 1 : 0;
        violators += gradient[j];
      }
    }
    gradient[label] -= violators;
    return loss;
  }

  @Override
  public boolean isSmooth() {
    return false;
  }

  @Override
  public String toString() {
    return "hinge(" + margin + ")";
  }
}
