package io.halfspace.optim.sgd;

import io.halfspace.optim.UpdateRule;

/** The arithmetic of the update rules. State lives in the arrays that a run passes in. */
public sealed interface Rule extends UpdateRule {
  /** Keeps a division by the root of summed squares finite. */
  double EPSILON = 1e-8;

  /** How many numbers it remembers per weight. */
  int slots();

  /**
   * Takes step {@code t}, counted from 1, at the learning rate {@code factor}·rates[j], then
   * soft-thresholds by {@code l1} times the step that a steady gradient would get.
   */
  void apply(
      double[] w, double[] g, double[][] state, double[] rates, double factor, double l1, int t);

  private static double shrink(double w, double threshold) {
    return w - Math.max(-threshold, Math.min(threshold, w));
  }

  private static void shrink(double[] w, double[] rates, double factor) {
    for (int j = 0; factor > 0 && j < w.length; j++) {
      w[j] = shrink(w[j], factor * rates[j]);
    }
  }

  private static void descend(double[] w, double[] direction, double[] rates, double factor) {
    for (int j = 0; j < w.length; j++) {
      w[j] -= factor * rates[j] * direction[j];
    }
  }

  /** See {@link UpdateRule#plain}. */
  record Plain() implements Rule {
    @Override
    public int slots() {
      return 0;
    }

    @Override
    public void apply(
        double[] w, double[] g, double[][] state, double[] rates, double factor, double l1, int t) {
      descend(w, g, rates, factor);
      shrink(w, rates, factor * l1);
    }

    @Override
    public String toString() {
      return "plain";
    }
  }

  /** See {@link UpdateRule#momentum}. */
  record Momentum(double beta) implements Rule {
    @Override
    public int slots() {
      return 1;
    }

    @Override
    public void apply(
        double[] w, double[] g, double[][] state, double[] rates, double factor, double l1, int t) {
      double[] velocity = state[0];
      for (int j = 0; j < w.length; j++) {
        velocity[j] = beta * velocity[j] + g[j];
      }
      descend(w, velocity, rates, factor);
      // A steady gradient builds a velocity of g·(1 − βᵗ)/(1 − β); the L1 pull must match it.
      shrink(w, rates, l1 == 0 ? 0 : factor * l1 * (1 - Math.pow(beta, t)) / (1 - beta));
    }

    @Override
    public String toString() {
      return "momentum(" + (float) beta + ")";
    }
  }

  /** See {@link UpdateRule#adaGrad}. */
  record AdaGrad() implements Rule {
    @Override
    public int slots() {
      return 1;
    }

    @Override
    public void apply(
        double[] w, double[] g, double[][] state, double[] rates, double factor, double l1, int t) {
      double[] squares = state[0];
      for (int j = 0; j < w.length; j++) {
        squares[j] += g[j] * g[j];
      }
      descendByRoots(w, g, squares, rates, factor, 1, 1, l1);
    }

    @Override
    public String toString() {
      return "adaGrad";
    }
  }

  /** See {@link UpdateRule#adam}. */
  record Adam(double beta1, double beta2) implements Rule {
    @Override
    public int slots() {
      return 2;
    }

    @Override
    public void apply(
        double[] w, double[] g, double[][] state, double[] rates, double factor, double l1, int t) {
      double[] mean = state[0];
      double[] squares = state[1];
      for (int j = 0; j < w.length; j++) {
        mean[j] = beta1 * mean[j] + (1 - beta1) * g[j];
      }
      for (int j = 0; j < w.length; j++) {
        squares[j] = beta2 * squares[j] + (1 - beta2) * g[j] * g[j];
      }
      descendByRoots(
          w,
          mean,
          squares,
          rates,
          factor,
          1 / (1 - Math.pow(beta1, t)),
          1 / (1 - Math.pow(beta2, t)),
          l1);
    }

    @Override
    public String toString() {
      return "adam(" + beta1 + ", " + beta2 + ")";
    }
  }

  private static void descendByRoots(
      double[] w,
      double[] direction,
      double[] squares,
      double[] rates,
      double factor,
      double directionScale,
      double squareScale,
      double l1) {
    if (l1 == 0) {
      for (int j = 0; j < w.length; j++) {
        w[j] -=
            factor
                * rates[j]
                / (Math.sqrt(squareScale * squares[j]) + EPSILON)
                * directionScale
                * direction[j];
      }
      return;
    }
    for (int j = 0; j < w.length; j++) {
      double rate = factor * rates[j] / (Math.sqrt(squareScale * squares[j]) + EPSILON);
      w[j] = shrink(w[j] - rate * directionScale * direction[j], rate * l1);
    }
  }
}
