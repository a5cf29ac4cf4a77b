package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.optim.lbfgs.QuasiNewton;
import io.halfspace.optim.objective.DataObjective;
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
  public StopReason minimize(Objective f, Parameters p, Run run) {
    return new QuasiNewton((DataObjective) f, p).minimize(tolerance, maxIterations, run);
  }

  @Override
  public boolean allowsCentering() {
    return true;
  }

  @Override
  public String toString() {
    return "lbfgs(tolerance " + tolerance + ")";
  }
}
