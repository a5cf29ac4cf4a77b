package io.halfspace.loss;

import io.halfspace.internal.Require;

/**
 * How wrong the scores of one row are, and the derivative of that. A loss is called from several
 * threads at once, so it keeps no state.
 */
@FunctionalInterface
public interface Loss {
  /**
   * Returns the loss and writes its derivative by each score.
   *
   * @param scores one per class; not to be changed
   * @param label the place of the true class
   * @param gradient arrives zeroed
   */
  double evaluate(double[] scores, int label, double[] gradient);

  /** Whether the gradient is continuous, which L-BFGS needs. */
  default boolean isSmooth() {
    return true;
  }

  /** How scores trained under this loss become probabilities. */
  default Link link() {
    return Link.NONE;
  }

  /** The multiclass SVM loss with a margin of 1. */
  static Loss hinge() {
    return hinge(1);
  }

  /**
   * Σ<sub>j≠y</sub> max(0, s<sub>j</sub> − s<sub>y</sub> + margin). A margin of 0 is the
   * perceptron's loss, which W = 0 already minimises.
   */
  static Loss hinge(double margin) {
    return new Hinge(Require.nonNegative("margin", margin));
  }

  /** The squared hinge with a margin of 1. */
  static Loss squaredHinge() {
    return squaredHinge(1);
  }

  /** Σ<sub>j≠y</sub> max(0, s<sub>j</sub> − s<sub>y</sub> + margin)². */
  static Loss squaredHinge(double margin) {
    return new SquaredHinge(Require.nonNegative("margin", margin));
  }

  /**
   * Σ<sub>j</sub> max(0, 1 − t<sub>j</sub>·s<sub>j</sub>)², where t is 1 for the true class and −1
   * for the rest: the loss of LinearSVC and LIBLINEAR.
   */
  static Loss oneVsRestSquaredHinge() {
    return new OneVsRestSquaredHinge();
  }

  /** log Σ<sub>j</sub> exp(s<sub>j</sub>) − s<sub>y</sub>, the cross-entropy of the softmax. */
  static Loss softmax() {
    return new CrossEntropy();
  }
}
