package io.halfspace.optim;

import io.halfspace.optim.sgd.SgdRecipe;

/**
 * Mini-batch stochastic gradient descent, with the rows shuffled each epoch. The L1 part of a
 * penalty is applied by soft-thresholding, which gives exact zeros.
 */
public sealed interface Sgd extends Optimizer permits SgdRecipe {
  /** Rows per step; a size beyond the number of rows means all of them. */
  Sgd withBatchSize(int rows);

  /**
   * Runs this many passes over the rows, in place of any number of steps. Self-tuning SGD starts
   * them again if the objective explodes.
   */
  Sgd withEpochs(int epochs);

  /** Runs this many steps, in place of any number of epochs, and likewise may start again. */
  Sgd withSteps(int steps);

  /** How a gradient becomes a step. */
  Sgd withUpdateRule(UpdateRule rule);

  /** How the learning rate changes over the run. */
  Sgd withSchedule(Schedule schedule);

  /**
   * For self-tuning SGD with no fixed length: it has converged when doubling the number of steps
   * changes the objective by less than this share.
   */
  Sgd withTolerance(double tolerance);
}
