package io.halfspace.optim;

import java.io.PrintStream;
import java.util.Objects;

/** Watches training, on the thread that called {@code fit}, and may stop it. */
@FunctionalInterface
public interface Listener {
  /** Whether training goes on. */
  enum Decision {
    /** Go on. */
    CONTINUE,
    /** End now, with the weights as they are. */
    STOP
  }

  /** Called after each epoch. */
  Decision afterEpoch(History.Epoch epoch);

  /** Called after each step, counted from 1, with the objective of its batch. */
  default Decision afterStep(int step, double loss) {
    return Decision.CONTINUE;
  }

  /** Called while features are learned or extracted, before training starts. */
  default void onProgress(String stage, int done, int total) {}

  /** Prints a line for each of the first ten epochs, then ever more rarely. */
  static Listener progress(PrintStream out) {
    return new ProgressPrinter(Objects.requireNonNull(out, "out"));
  }
}
