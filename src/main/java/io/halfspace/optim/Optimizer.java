package io.halfspace.optim;

import io.halfspace.optim.sgd.SgdRecipe;
import io.halfspace.score.Parameters;

/** Searches for the parameters with the least objective. An immutable recipe. */
@FunctionalInterface
public interface Optimizer {
  /**
   * Improves {@code p} in place, reports each step and epoch to {@code run}, and ends when it is
   * done or {@link Run#stopRequest} is present.
   */
  StopReason minimize(Objective f, Parameters p, Run run);

  /**
   * Whether a linear model may be trained on centred features. That only renames the bias, so the
   * minimum is the same and comes sooner, but the steps differ from the textbook's.
   */
  default boolean allowsCentering() {
    return false;
  }

  /** Mini-batch SGD that chooses its own step sizes, momentum, schedule and length. */
  static Sgd sgd() {
    return SgdRecipe.selfTuning();
  }

  /**
   * The textbook: w ← w − rate·gradient, with nothing automatic. Unless told otherwise it runs 10
   * epochs of 256-row batches.
   */
  static Sgd sgd(double learningRate) {
    return SgdRecipe.textbook(learningRate);
  }

  /** L-BFGS: the exact optimum of a smooth loss, with or without L1. */
  static Lbfgs lbfgs() {
    return new Lbfgs(1e-6, 10_000);
  }
}
