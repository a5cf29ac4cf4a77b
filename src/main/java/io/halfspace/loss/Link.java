package io.halfspace.loss;

/** How scores become probabilities. */
public enum Link {
  /** The scores say nothing about probabilities. */
  NONE,
  /** The scores are log-probabilities, up to a constant: p = softmax(s). */
  SOFTMAX
}
