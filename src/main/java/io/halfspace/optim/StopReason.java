package io.halfspace.optim;

/** Why training ended. */
public enum StopReason {
  /** The objective is near its minimum: the optimizer's tolerance was met. */
  CONVERGED,
  /** The given number of epochs ran out. */
  EPOCH_LIMIT,
  /** The given number of steps or iterations ran out. */
  STEP_LIMIT,
  /** A stochastic method spent its budget before it could show convergence. */
  BUDGET_SPENT,
  /**
   * No step improves the objective, though the tolerance was not met: rounding hides the gain, or a
   * plug-in's gradient is wrong or has kinks that it does not declare.
   */
  PRECISION_LIMIT,
  /** The validation loss stopped falling. */
  EARLY_STOPPING,
  /** The listener asked for it. */
  LISTENER,
  /** No run has ended: the model was built from known weights, or is learning online. */
  NONE;

  /** Whether the optimizer itself saw no reason to go on. */
  boolean isTheSolversOwn() {
    return this == CONVERGED || this == BUDGET_SPENT || this == PRECISION_LIMIT;
  }
}
