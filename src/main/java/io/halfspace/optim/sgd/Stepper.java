package io.halfspace.optim.sgd;

import io.halfspace.optim.objective.DataObjective;

/** Takes one step after another on a run's parameters. */
sealed interface Stepper permits Descent, SparseDescent {
  /**
   * Steps on the rows {@code order[from]} up to {@code order[to]}; returns their objective before.
   */
  double step(DataObjective f, int[] order, int from, int to, Rates rates, double factor);
}
