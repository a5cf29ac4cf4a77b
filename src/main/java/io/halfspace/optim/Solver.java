package io.halfspace.optim;

import java.util.Optional;

/** The state of a method under way. {@link Run#drive} is the one loop that asks it for steps. */
interface Solver {

  /**
   * One step.
   *
   * @param objective that of its rows, before the step
   * @param rows how many it used
   */
  record Step(double objective, int rows) {}

  /** Takes a step, unless it has finished. */
  Optional<Step> step();

  /** Why it has finished. */
  StopReason reason();

  /** The objective to report for an epoch whose steps had this mean. */
  default double epochLoss(double mean) {
    return mean;
  }

  /** Brings the caller's parameters up to date, if it works on a copy. */
  default void publish() {}

  /** Saves or loads all that has changed since it was made, between two epochs. */
  default void exchange(Exchange with) {
    throw new UnsupportedOperationException("An online learner saves its own state");
  }
}
