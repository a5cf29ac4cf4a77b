package io.halfspace.regularizer;

import io.halfspace.internal.Require;
import java.util.Objects;

/**
 * R(W) = Σ<sub>c</sub> value(W<sub>c</sub>): a penalty on each class's row of weights. The bias is
 * never penalised. A regularizer is called from several threads at once, so it keeps no state.
 */
public interface Regularizer {
  /** The penalty on one row of weights, which it does not change. */
  double value(double[] w);

  /** Adds the derivative of {@link #value} by each weight to {@code gradient}. */
  void addGradient(double[] w, double[] gradient);

  /**
   * A penalty as l1·Σ|w| + rest(w).
   *
   * @param l1 the strength that optimizers apply by soft-thresholding, which gives exact zeros
   * @param rest what they apply by its gradient
   */
  record Parts(double l1, Regularizer rest) {}

  /** Names the L1 part of this penalty; by default it has none. */
  default Parts parts() {
    return new Parts(0, this);
  }

  /**
   * Whether this is Σ f(w<sub>j</sub>) for one function f, with f(0) = f′(0) = 0 but for an L1
   * part. Training on sparse rows may then leave out unused columns and regroup the others, which
   * is much faster. False by default.
   */
  default boolean isElementwise() {
    return false;
  }

  /** The sum of two penalties: {@code l1(a).plus(l2(b))} is the elastic net. */
  default Regularizer plus(Regularizer other) {
    return new Sum(this, Objects.requireNonNull(other, "other"));
  }

  /** No penalty. */
  static Regularizer none() {
    return new None();
  }

  /** λ·Σ|w|. */
  static Regularizer l1(double lambda) {
    return new L1(Require.nonNegative("The L1 strength lambda", lambda));
  }

  /** λ·Σw², with no factor of ½. */
  static Regularizer l2(double lambda) {
    return new L2(Require.nonNegative("The L2 strength lambda", lambda));
  }
}
