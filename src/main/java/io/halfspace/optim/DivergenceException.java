package io.halfspace.optim;

import io.halfspace.internal.Text;

/** Training made the objective explode. The message says when, and what to change. */
public final class DivergenceException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  /** Training diverged at this step and epoch, both counted from 1. */
  public DivergenceException(int step, int epoch, double objective) {
    super(
        "Training diverged at step "
            + step
            + " (epoch "
            + epoch
            + "): the objective reached "
            + Text.format("%.3g", objective)
            + ". Lower the learning rate, scale the features with Scaling.standardize(), or let Optimizer.sgd() choose the rate."
            + " With a plug-in of your own, check that it returns finite numbers");
  }
}
