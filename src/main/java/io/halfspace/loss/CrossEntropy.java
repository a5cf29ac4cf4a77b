package io.halfspace.loss;

import io.halfspace.matrix.kernel.Softmax;

/** −log of the probability that the softmax gives to the true class. */
record CrossEntropy() implements Loss {
  @Override
  public double evaluate(double[] scores, int label, double[] gradient) {
    // The gradient is the probabilities, less 1 at the true class.
    double loss = Softmax.crossEntropy(scores, label, gradient);
    gradient[label] -= 1;
    return loss;
  }

  @Override
  public Link link() {
    return Link.SOFTMAX;
  }

  @Override
  public String toString() {
    return "softmax";
  }
}
