package io.halfspace.optim;

import io.halfspace.internal.Require;

/** The factor on the learning rate at each step. */
@FunctionalInterface
public interface Schedule {
  /** The factor at {@code step}, counted from 0, of {@code steps} in all. */
  double factor(int step, int steps);

  /** 1. */
  static Schedule constant() {
    return new NamedSchedule("constant", (step, steps) -> 1);
  }

  /** factor<sup>⌊step / period⌋</sup>: a drop every {@code period} steps. */
  static Schedule step(int period, double factor) {
    Require.atLeast("period", period, 1);
    Require.fraction("factor", factor);
    return new NamedSchedule(
        "step(" + period + ", " + factor + ")", (step, steps) -> Math.pow(factor, step / period));
  }

  /** 1 − step / steps. */
  static Schedule linear() {
    return new NamedSchedule("linear", (step, steps) -> 1 - (double) step / steps);
  }

  /** (1 + cos(π·step / steps)) / 2. */
  static Schedule cosine() {
    return new NamedSchedule("cosine", (step, steps) -> (1 + Math.cos(Math.PI * step / steps)) / 2);
  }
}
