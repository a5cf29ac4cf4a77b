package io.halfspace.optim.lbfgs;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Run;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.objective.Curvature;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/**
 * One run of L-BFGS on the parameters laid end to end, weights first. Under L1 a step stays within
 * one orthant, where the penalty is linear, and a weight that would change sign stops at zero.
 */
public final class QuasiNewton {
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final int MAX_HALVINGS = 40;

  /** Products in float blur the objective by about this share; past it they run in double. */
  private static final double FLOAT_NOISE = 1e-7;

  private static final double DOUBLE_NOISE = 1e-14;

  private final DataObjective f;
  private final Parameters p;
  private final Regularizer.Parts penalty;
  private final int weightCount;
  private boolean inDouble;

  /** The objective at x, the gradient of its smooth part, and the steepest slope with L1 too. */
  private record Point(double[] x, double value, double[] gradient, double[] slope) {}

  /** Improves {@code p} in place. */
  public QuasiNewton(DataObjective f, Parameters p) {
    requireSmooth(f.data().loss());
    this.f = f;
    this.p = p;
    penalty = f.regularizer().parts();
    int count = 0;
    for (double[] row : p.weights()) {
      count = Math.addExact(count, row.length);
    }
    weightCount = count;
  }

  /** Refuses a loss with kinks, at which the model of the curvature breaks down. */
  public static void requireSmooth(Loss loss) {
    Require.that(
        loss.isSmooth(),
        "L-BFGS needs a smooth loss, but %s has kinks. Use Optimizer.sgd(), or a smooth loss such as Loss.squaredHinge()",
        Text.describe(loss));
  }

  /** Runs until the scaled gradient is shorter than the tolerance. */
  public StopReason minimize(double tolerance, int maxIterations, Run run) {
    InverseHessian model = new InverseHessian(diagonalGuess());
    Point here = requireFinite(evaluate(flatten(p)));
    StopReason reason = StopReason.STEP_LIMIT;
    for (int iteration = 0; run.stopRequest().isEmpty(); ) {
      boolean converged = model.length(here.slope) <= tolerance;
      if (converged && (inDouble || tolerance > 10 * FLOAT_NOISE)) {
        reason = StopReason.CONVERGED;
        break;
      } else if (iteration == maxIterations) {
        break;
      }
      Point next = converged ? null : search(here, direction(model, here));
      if (next != null) {
        model.remember(difference(next.x, here.x), difference(next.gradient, here.gradient));
        run.recordStep(here.value);
        run.recordEpoch(p, next.value);
        here = requireFinite(next);
        iteration++;
      } else if (!inDouble) {
        inDouble = true;
        here = evaluate(here.x);
      } else if (!model.forget()) {
        reason = StopReason.PRECISION_LIMIT;
        break;
      }
    }
    unflatten(here.x);
    return run.stopRequest().orElse(reason);
  }

  private static Point requireFinite(Point point) {
    int bad = Vectors.firstNonFinite(point.gradient);
    if (bad >= 0) {
      throw Require.failure(
          "The gradient is %s where the objective is %s; check that the score function, loss and regularizer give finite numbers",
          point.gradient[bad], point.value);
    }
    return point;
  }

  private double[] diagonalGuess() {
    double[] units = f.data().geometry(p).units();
    double lossCurvature = Curvature.ofLoss(f.data(), p);
    double penaltyCurvature = Curvature.ofPenalty(f.regularizer(), p);
    Parameters diagonal = p.zerosLike();
    for (double[] row : diagonal.weights()) {
      for (int j = 0; j < row.length; j++) {
        row[j] = 1 / (lossCurvature * units[j] + penaltyCurvature);
      }
    }
    Arrays.fill(diagonal.bias(), 1 / lossCurvature);
    return flatten(diagonal);
  }

  private double[] direction(InverseHessian model, Point here) {
    int[] pinned = new int[penalty.l1() > 0 ? weightCount : 0];
    int count = 0;
    for (int i = 0; i < pinned.length; i++) {
      if (here.x[i] == 0 && here.slope[i] == 0) {
        pinned[count++] = i;
      }
    }
    return model.descentDirection(here.slope, Arrays.copyOf(pinned, count));
  }

  /** Halves the step until the objective falls enough; null if it never does. */
  private Point search(Point here, double[] direction) {
    double noise = (inDouble ? DOUBLE_NOISE : FLOAT_NOISE) * Math.abs(here.value);
    double length = 1;
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++, length /= 2) {
      double[] x = move(here, direction, length);
      double[] step = difference(x, here.x);
      double expected = Vectors.dot(here.slope, step);
      if (!(expected < 0)) {
        continue;
      }
      Point there = evaluate(x);
      boolean blurred = -expected < noise;
      // Where rounding hides the fall, the gradients at both ends still show it.
      double fall =
          blurred
              ? expected + Vectors.dot(difference(there.gradient, here.gradient), step) / 2
              : there.value - here.value;
      if (fall <= SUFFICIENT_DECREASE * expected
          && there.value <= here.value + noise
          && !isLostInRounding(here, expected)) {
        return there;
      } else if (blurred && halvings > 3) {
        return null;
      }
    }
    return null;
  }

  /** Gradients are as exact as values, so they show a fall down to about the noise squared. */
  private boolean isLostInRounding(Point here, double expected) {
    return -expected
        < Math.pow(inDouble ? DOUBLE_NOISE : 10 * FLOAT_NOISE, 2) * Math.abs(here.value);
  }

  private double[] move(Point here, double[] direction, double length) {
    double[] x = here.x.clone();
    Vectors.addScaled(length, direction, x);
    for (int i = 0; penalty.l1() > 0 && i < weightCount; i++) {
      double orthant = here.x[i] != 0 ? here.x[i] : -here.slope[i];
      x[i] = Math.signum(x[i]) == Math.signum(orthant) ? x[i] : 0;
    }
    return x;
  }

  private Point evaluate(double[] x) {
    unflatten(x);
    Parameters derivative = p.zerosLike();
    double value = f.data().overAllRows(p, derivative, inDouble);
    for (int c = 0; c < p.weights().length; c++) {
      value += f.regularizer().value(p.weights()[c]);
      penalty.rest().addGradient(p.weights()[c], derivative.weights()[c]);
    }
    double[] gradient = flatten(derivative);
    double l1 = penalty.l1();
    double[] slope = l1 > 0 ? gradient.clone() : gradient;
    for (int i = 0; l1 > 0 && i < weightCount; i++) {
      // At zero, |w| offers any slope from −1 to 1; take the one that cancels most.
      slope[i] += x[i] != 0 ? Math.copySign(l1, x[i]) : -Math.max(-l1, Math.min(l1, gradient[i]));
    }
    return new Point(x, value, gradient, slope);
  }

  private static double[] difference(double[] a, double[] b) {
    double[] difference = a.clone();
    Vectors.addScaled(-1, b, difference);
    return difference;
  }

  private double[] flatten(Parameters parameters) {
    double[] x = new double[weightCount + parameters.bias().length];
    int at = 0;
    for (double[] row : parameters.weights()) {
      System.arraycopy(row, 0, x, at, row.length);
      at += row.length;
    }
    System.arraycopy(parameters.bias(), 0, x, at, parameters.bias().length);
    return x;
  }

  private void unflatten(double[] x) {
    int at = 0;
    for (double[] row : p.weights()) {
      System.arraycopy(x, at, row, 0, row.length);
      at += row.length;
    }
    System.arraycopy(x, at, p.bias(), 0, p.bias().length);
  }
}
