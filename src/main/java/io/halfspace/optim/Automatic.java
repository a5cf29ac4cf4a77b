package io.halfspace.optim;

import io.halfspace.score.Parameters;
import java.util.OptionalDouble;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** The optimizer that runs when none is named. Its choice decides the cost, and not the model. */
enum Automatic implements Optimizer {
  PRECISE(3e-4, 1e-2, 1000),
  ROUGH(2e-2, 0.25, 25);

  /** Up to this much work in a pass, a head start saves nothing and would hide the way down. */
  private static final double TINY = 1 << 20;

  /** Where SGD would need more epochs, an exact solver takes little longer and ends nearer. */
  private static final int FEW_EPOCHS = 5;

  /** With fewer rows, an epoch has too few steps for SGD to be quicker. */
  private static final int MANY_ROWS = 20_000;

  /** The methods, for {@link #choose}. */
  enum Method {
    LBFGS,
    DUAL_ASCENT,
    SGD
  }

  private final double tolerance;
  private final double dualityGap;
  private final int maxIterations;

  Automatic(double tolerance, double dualityGap, int maxIterations) {
    this.tolerance = tolerance;
    this.dualityGap = dualityGap;
    this.maxIterations = maxIterations;
  }

  /** The one table of which method runs when. */
  Method choose(boolean suitsDualAscent, boolean smooth, int rows, IntSupplier epochsOfSgd) {
    if (suitsDualAscent) {
      return Method.DUAL_ASCENT;
    } else if (rows >= MANY_ROWS && epochsOfSgd.getAsInt() <= FEW_EPOCHS) {
      return Method.SGD;
    }
    // L-BFGS stalls at kinks, but only close to the optimum.
    return smooth || this == ROUGH ? Method.LBFGS : Method.SGD;
  }

  @Override
  public StopReason minimize(Objective given, Parameters p, Run run) {
    Objective f = run.chooseLambda(given);
    boolean dual = DualAscent.suits(f, p);
    if (!dual && f.data().workPerPass() > TINY) {
      run.takeEstimate().ifPresent(p::set);
    }
    Supplier<SelfTuning> sgd = () -> new SelfTuning(Sgd.SELF_TUNING, f, p, run);
    Method method = choose(dual, f.loss().isSmooth(), f.rows(), () -> sgd.get().plannedEpochs());
    return switch (method) {
      case DUAL_ASCENT -> DualAscent.minimize(f, p, run, dualityGap, 0);
      case SGD -> sgd.get().minimize();
      case LBFGS -> {
        run.describe("preconditioned lbfgs", OptionalDouble.empty(), f.rows());
        if (this == ROUGH) { // it mostly starts from the fit under another λ
          Stretch.apply(f, p);
        }
        // Kinks shorten the steps, so a small gain says less about how near the optimum is.
        double smallestGain = f.loss().isSmooth() ? tolerance : tolerance / 2;
        yield run.drive(new QuasiNewton(f, p, 0, smallestGain, maxIterations));
      }
    };
  }

  @Override
  public OnlineDescent online() {
    return this == PRECISE ? Sgd.SELF_TUNING.online() : Optimizer.super.online();
  }

  @Override
  public String toString() {
    return this == PRECISE ? "automatic()" : "rough()";
  }

  @Override
  public String choices() {
    return toString();
  }
}
