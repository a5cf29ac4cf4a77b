package io.halfspace.optim;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;

/**
 * A linear model on features about their means. That only renames the bias, b′ = b + W·mean, so the
 * minimum is the same, but it comes much sooner. Other models are left as they are.
 */
final class Centering {
  /** The objective on the centred features. */
  final Objective f;

  /** The caller's own weights, with b′. */
  final Parameters p;

  private final Parameters original;
  private final double[] means;

  Centering(Objective given, Parameters original) {
    this.original = original;
    boolean centers = given.scoreFunction().isLinear() && given.scoreFunction().hasBias();
    DataTerm data = centers ? given.data().centered() : given.data();
    f = new Objective(data, given.regularizer());
    means = data == given.data() ? null : given.data().x.means();
    p = means == null ? original : Parameters.of(original.weights(), original.bias().clone());
    for (int c = 0; means != null && c < p.bias().length; c++) {
      p.bias()[c] += Vectors.dot(p.weights()[c], means);
    }
  }

  /** Brings the caller's bias up to date. */
  void publish() {
    for (int c = 0; means != null && c < p.bias().length; c++) {
      original.bias()[c] = p.bias()[c] - Vectors.dot(p.weights()[c], means);
    }
  }
}
