package io.halfspace.engine;

import io.halfspace.score.Parameters;

/** Where training starts, when not where the score function says. */
public sealed interface Start {
  /** Random weights. */
  record Gaussian(double deviation) implements Start {}

  /** Given numbers, for the scaled features. */
  record Given(Parameters parameters) implements Start {
    /** Copies and checks the numbers. */
    public static Given copying(double[][] weights, double[] bias) {
      KnownWeights.checkFinite(weights, bias);
      return new Given(Parameters.of(weights, bias).copy());
    }
  }

  /** An earlier model. */
  record Warm(Model<?> model) implements Start {}
}
