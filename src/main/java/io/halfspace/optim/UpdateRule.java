package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.optim.sgd.Rule;

/** How a gradient g and the learning rate η change a weight w. */
public sealed interface UpdateRule permits Rule {
  /** w ← w − η·g. */
  static UpdateRule plain() {
    return new Rule.Plain();
  }

  /** v ← β·v + g, then w ← w − η·v. */
  static UpdateRule momentum(double beta) {
    return new Rule.Momentum(decay("beta", beta));
  }

  /** s ← s + g², then w ← w − η·g / (√s + 10⁻⁸). */
  static UpdateRule adaGrad() {
    return new Rule.AdaGrad();
  }

  /** Adam with β₁ = 0.9 and β₂ = 0.999. */
  static UpdateRule adam() {
    return adam(0.9, 0.999);
  }

  /**
   * m ← β₁·m + (1 − β₁)·g and s ← β₂·s + (1 − β₂)·g², each divided by 1 − β<sup>t</sup> to undo its
   * start at zero; then w ← w − η·m / (√s + 10⁻⁸).
   */
  static UpdateRule adam(double beta1, double beta2) {
    return new Rule.Adam(decay("beta1", beta1), decay("beta2", beta2));
  }

  private static double decay(String name, double beta) {
    Require.that(beta >= 0 && beta < 1, "%s must be at least 0 and below 1, but is %s", name, beta);
    return beta;
  }
}
