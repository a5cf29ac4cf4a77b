package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.score.Parameters;

/** Limited-memory BFGS on all rows at once; with an L1 penalty, its orthant-wise form. */
public final class Lbfgs implements Optimizer {
  private final double tolerance;
  private final int maxIterations;

  Lbfgs(double tolerance, int maxIterations) {
    this.tolerance = Require.positive("tolerance", tolerance);
    this.maxIterations = Require.atLeast("The number of iterations", maxIterations, 1);
  }

  /** Converges when the gradient, scaled to standard features, is this short; 1e-6 by default. */
  public Lbfgs withTolerance(double newTolerance) {
    return new Lbfgs(newTolerance, maxIterations);
  }

  /** Gives up after this many iterations; 10,000 by default. */
  public Lbfgs withMaxIterations(int iterations) {
    return new Lbfgs(tolerance, iterations);
  }

  @Override
  public void requireSuitable(Loss loss) {
    Require.that(
        loss.isSmooth(),
        "L-BFGS needs a smooth loss, but %s has kinks. Use Optimizer.sgd(), or a smooth loss such as Loss.squaredHinge()",
        Text.describe(loss));
  }

  @Override
  public StopReason minimize(Objective f, Parameters p, Run run) {
    requireSuitable(f.loss());
    return run.drive(new QuasiNewton(run.chooseLambda(f), p, tolerance, 0, maxIterations));
  }

  @Override
  public String toString() {
    return "lbfgs(tolerance " + tolerance + ")";
  }

  /**
   * All its settings as text.
   *
   * @hidden
   */
  @Override
  public String choices() {
    return "lbfgs(tolerance " + tolerance + ", " + maxIterations + " iterations)";
  }
}
