package io.halfspace.optim;

import java.util.Arrays;

/** The built-in update rules. {@link UpdateRule} has their formulas. */
final class Rules {
  /** Keeps a division by the root of summed squares finite. */
  private static final double EPSILON = 1e-8;

  private Rules() {}

  record Plain() implements UpdateRule {
    @Override
    public void apply(double[] gradient, double[] gain, double[][] memory, int step) {
      // The direction is the gradient, and the gain is 1.
    }

    @Override
    public int slots() {
      return 0;
    }

    @Override
    public String toString() {
      return "plain";
    }
  }

  record Momentum(double beta, boolean nesterov) implements UpdateRule {
    @Override
    public void apply(double[] gradient, double[] gain, double[][] memory, int step) {
      double[] velocity = memory[0];
      // A steady gradient builds up to this many times itself, and the L1 pull must match that.
      double steady = (1 - Math.pow(beta, nesterov ? step + 1.0 : step)) / (1 - beta);
      double ofGradient = nesterov ? 1 / steady : 0;
      double ofVelocity = (nesterov ? beta : 1) / steady;
      for (int j = 0; j < gradient.length; j++) {
        velocity[j] = beta * velocity[j] + gradient[j];
        gradient[j] = ofGradient * gradient[j] + ofVelocity * velocity[j];
      }
      if (gain.length > 0 && gain[0] != steady) {
        Arrays.fill(gain, steady);
      }
    }

    @Override
    public String toString() {
      return (nesterov ? "nesterov(" : "momentum(") + (float) beta + ")";
    }
  }

  record AdaGrad() implements UpdateRule {
    @Override
    public void apply(double[] gradient, double[] gain, double[][] memory, int step) {
      double[] squares = memory[0];
      for (int j = 0; j < gradient.length; j++) {
        squares[j] += gradient[j] * gradient[j];
        gain[j] = 1 / (Math.sqrt(squares[j]) + EPSILON);
      }
    }

    @Override
    public String toString() {
      return "adaGrad";
    }
  }

  record Adam(double beta1, double beta2) implements UpdateRule {
    @Override
    public void apply(double[] gradient, double[] gain, double[][] memory, int step) {
      double[] mean = memory[0];
      double[] squares = memory[1];
      double squareScale = 1 / (1 - Math.pow(beta2, step));
      double meanScale = 1 / (1 - Math.pow(beta1, step));
      for (int j = 0; j < gradient.length; j++) {
        squares[j] = beta2 * squares[j] + (1 - beta2) * gradient[j] * gradient[j];
      }
      for (int j = 0; j < gradient.length; j++) {
        gain[j] = 1 / (Math.sqrt(squareScale * squares[j]) + EPSILON);
      }
      for (int j = 0; j < gradient.length; j++) {
        mean[j] = beta1 * mean[j] + (1 - beta1) * gradient[j];
        gradient[j] = meanScale * mean[j];
      }
    }

    @Override
    public int slots() {
      return 2;
    }

    @Override
    public String toString() {
      return "adam(" + beta1 + ", " + beta2 + ")";
    }
  }
}
