package io.halfspace.optim;

import io.halfspace.internal.Require;

/**
 * How a gradient g and the learning rate η change a weight: w ← w − η·gain·direction. The direction
 * is the gradient or an average of it, and the gain lengthens or shortens the step. The L1 part of
 * a penalty is then applied with the same step η·gain, which gives exact zeros. RMSProp is:
 *
 * <pre>{@code
 * UpdateRule rmsProp = (gradient, gain, memory, step) -> {
 *   double[] squares = memory[0];
 *   for (int j = 0; j < gradient.length; j++) {
 *     squares[j] = 0.9 * squares[j] + 0.1 * gradient[j] * gradient[j];
 *     gain[j] = 1 / (Math.sqrt(squares[j]) + 1e-8);
 *   }
 * };
 * }</pre>
 *
 * <p>A rule is called from several threads at once, so it keeps no state but its {@code memory}.
 */
@FunctionalInterface
public interface UpdateRule {

  /**
   * Chooses the step for one row of W, or for the bias.
   *
   * @param gradient arrives as g, and leaves as the direction
   * @param gain 1 unless the rule sets it, which it then does on every call; it may be longer
   * @param memory {@link #slots} arrays that start at zero and are kept from step to step
   * @param step counted from 1
   */
  void apply(double[] gradient, double[] gain, double[][] memory, int step);

  /** How many numbers it remembers for each weight; 1 by default. */
  default int slots() {
    return 1;
  }

  /** w ← w − η·g. */
  static UpdateRule plain() {
    return new Rules.Plain();
  }

  /** v ← β·v + g, then w ← w − η·v. */
  static UpdateRule momentum(double beta) {
    return new Rules.Momentum(decay("beta", beta), false);
  }

  /** Nesterov's momentum, which looks ahead: v ← β·v + g, then w ← w − η·(g + β·v). */
  static UpdateRule nesterov(double beta) {
    return new Rules.Momentum(decay("beta", beta), true);
  }

  /** s ← s + g², then w ← w − η·g / (√s + 10⁻⁸). */
  static UpdateRule adaGrad() {
    return new Rules.AdaGrad();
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
    return new Rules.Adam(decay("beta1", beta1), decay("beta2", beta2));
  }

  private static double decay(String name, double beta) {
    Require.that(beta >= 0 && beta < 1, "%s must be at least 0 and below 1, but is %s", name, beta);
    return beta;
  }
}
