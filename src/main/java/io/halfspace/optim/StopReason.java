package io.halfspace.optim;

/** Why training ended. */
public enum StopReason {
  /** The optimizer's tolerance was met. */
  CONVERGED,
  /** The given number of epochs ran out. */
  EPOCH_LIMIT,
  /** The given number of steps or iterations ran out. */
  STEP_LIMIT,
  /** Self-tuning SGD spent its budget before it could show convergence. */
  BUDGET_SPENT,
  /** Rounding hides any further improvement, though the tolerance was not met. */
  PRECISION_LIMIT,
  /** The validation loss stopped falling. */
  EARLY_STOPPING,
  /** The listener asked for it. */
  LISTENER,
  /** No run has ended: the model was built from known weights, loaded, or is learning online. */
  NONE
}
