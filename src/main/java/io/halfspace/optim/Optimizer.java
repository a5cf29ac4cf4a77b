package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.score.Parameters;
import java.util.SplittableRandom;

/** Searches for the parameters with the least objective. An immutable recipe. */
@FunctionalInterface
public interface Optimizer {

  /**
   * Improves {@code p} in place, reports each step and epoch to {@code run}, and ends when it is
   * done or {@link Run#stopRequest} is present.
   */
  StopReason minimize(Objective f, Parameters p, Run run);

  /** The parameters that it reaches from the score function's own start, with seed 0. */
  default Parameters minimize(Objective f) {
    Parameters p =
        f.scoreFunction().initialParameters(f.classes(), f.features(), new SplittableRandom(0));
    Run run = Run.start(f, p, new Run.Host() {});
    run.finish(minimize(f, p, run));
    return p;
  }

  /** Refuses a loss that it cannot minimise. A trainer asks before it computes any features. */
  default void requireSuitable(Loss loss) {}

  /**
   * The same method at the start of a stream; for the library's own packages.
   *
   * @hidden
   */
  default OnlineDescent online() {
    throw Require.failure("%s cannot learn online; use Optimizer.sgd()", Text.describe(this));
  }

  /**
   * All its settings as text, for a checkpoint; for the library's own packages.
   *
   * @hidden
   */
  default String choices() {
    throw Require.failure(
        "The optimizer %s is your own, and a checkpoint cannot know its state; save the checkpoint's classifier(), and go on from its weights with withWarmStart",
        Text.describe(this));
  }

  /**
   * The default: whichever method is the quickest way to the optimum of this objective. It ends
   * when the objective is within about 1% of its minimum, and usually far closer.
   */
  static Optimizer automatic() {
    return Automatic.PRECISE;
  }

  /** The same, but it ends within about a tenth: enough to compare one penalty with another. */
  static Optimizer rough() {
    return Automatic.ROUGH;
  }

  /** Mini-batch SGD that chooses its own step sizes, momentum, schedule and length. */
  static Sgd sgd() {
    return Sgd.SELF_TUNING;
  }

  /**
   * The textbook: w ← w − rate·gradient, with nothing automatic. Unless told otherwise it runs 10
   * epochs of 256-row batches.
   */
  static Sgd sgd(double learningRate) {
    return Sgd.textbook(Require.positive("The learning rate", learningRate));
  }

  /** L-BFGS: the exact optimum of a smooth loss, with or without L1. */
  static Lbfgs lbfgs() {
    return new Lbfgs(1e-6, 10_000);
  }
}
