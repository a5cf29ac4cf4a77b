package io.halfspace.loss;

/** Each class is a two-class problem of its own: above 1 for its rows, below −1 for the rest. */
record OneVsRestSquaredHinge() implements Loss {
  @Override
  public double evaluate(double[] scores, int label, double[] gradient) {
    double loss = 0;
    for (int j = 0; j < scores.length; j++) {
      double target = j == label ? 1 : -1;
      double violation = Math.max(0, 1 - target * scores[j]);
      loss += violation * violation;
      gradient[j] -= 2 * target * violation;
    }
    return loss;
  }

  @Override
  public String toString() {
    return "oneVsRestSquaredHinge";
  }
}
