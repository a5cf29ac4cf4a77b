package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.LongVectors;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.Optional;

/**
 * One run of L-BFGS. Under L1 a step stays within one orthant, where the penalty is linear, and a
 * weight that would change sign stops at zero.
 */
final class QuasiNewton implements Solver {
  private static final double SUFFICIENT_DECREASE = 1e-4;
  private static final int MAX_HALVINGS = 40;

  /** Products in float blur the objective by about this share; past it they run in double. */
  private static final double FLOAT_NOISE = 1e-7;

  private static final double DOUBLE_NOISE = 1e-14;

  private final Centering centered;
  private final Parameters p;
  private final Parameters derivative;
  private final InverseHessian model;
  private final LongVectors vectors;
  private final double shortestSlope;
  private final double smallestGain;
  private final int weightCount;

  private Objective f;
  private boolean inDouble;
  private Point here;
  private int iterationsLeft;
  private double lowest;
  private double lastGain;
  private double recentGain = Double.POSITIVE_INFINITY;
  private StopReason reason = StopReason.NONE;

  /** The objective at x, the gradient of its smooth part, and the steepest slope with L1 too. */
  private record Point(double[] x, double value, double[] gradient, double[] slope) {}

  /**
   * It converges when the scaled gradient is as short as {@code shortestSlope}, or when the last
   * two steps and the next each gain less than the share {@code smallestGain} of the objective.
   */
  QuasiNewton(
      Objective given,
      Parameters start,
      double shortestSlope,
      double smallestGain,
      int iterations) {
    centered = new Centering(given, start);
    f = centered.f;
    p = centered.p;
    this.shortestSlope = shortestSlope;
    this.smallestGain = smallestGain;
    iterationsLeft = iterations;
    derivative = p.zerosLike();
    weightCount = p.size() - p.bias().length;
    model = new InverseHessian(f, p);
    vectors = new LongVectors(f.data().x.team());
    here = requireFinite(evaluate(p.flat()));
    lowest = here.value;
  }

  @Override
  public Optional<Step> step() {
    while (true) {
      double[] direction = direction();
      boolean flat = shortestSlope > 0 && model.length(here.slope) <= shortestSlope;
      if (flat && (inDouble || shortestSlope > 10 * FLOAT_NOISE) || gainsLittle(direction)) {
        return stop(StopReason.CONVERGED);
      } else if (iterationsLeft == 0) {
        return stop(StopReason.STEP_LIMIT);
      }
      Point next = flat ? null : search(direction);
      if (next != null) {
        Step step = new Step(here.value, f.rows());
        model.remember(difference(next.x, here.x), difference(next.gradient, here.gradient));
        recentGain = Math.max(lastGain, here.value - next.value);
        lastGain = here.value - next.value;
        here = requireFinite(next);
        lowest = Math.min(lowest, here.value);
        iterationsLeft--;
        return Optional.of(step);
      } else if (!inDouble && f.loss().isSmooth()) {
        inDouble = true;
        f = f.inDouble();
        here = evaluate(here.x);
        lowest = here.value;
      } else if (!model.forget()) {
        return stop(StopReason.PRECISION_LIMIT);
      }
    }
  }

  private boolean gainsLittle(double[] direction) {
    double value = Math.max(Math.abs(here.value), FLOAT_NOISE);
    double enough = smallestGain * value;
    double promised = -vectors.dot(here.slope, direction);
    // In a tail like e^(−s), which the model sees too late, a slope gains as much as its own size.
    double steepest = 0;
    for (int i = weightCount; f.loss().isSmooth() && i < here.slope.length; i++) {
      steepest = Math.max(steepest, Math.abs(here.slope[i]));
    }
    return promised < enough
        && (recentGain < enough || promised < enough * smallestGain)
        && steepest < Math.sqrt(smallestGain) * value;
  }

  private Optional<Step> stop(StopReason why) {
    reason = why;
    return Optional.empty();
  }

  @Override
  public StopReason reason() {
    return reason;
  }

  @Override
  public double epochLoss(double mean) {
    return here.value;
  }

  @Override
  public void publish() {
    p.setFlat(here.x);
    centered.publish();
  }

  @Override
  public void exchange(Exchange with) {
    inDouble = with.flag("inDouble", inDouble);
    iterationsLeft = with.count("iterationsLeft", iterationsLeft, iterationsLeft);
    lowest = with.number("lowest", lowest);
    lastGain = with.number("lastGain", lastGain);
    recentGain = with.number("recentGain", recentGain);
    with.rows("point", here.x);
    model.exchange(with.part("hessian"));
    if (with.loads()) {
      f = inDouble ? f.inDouble() : f;
      here = requireFinite(evaluate(here.x));
    }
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

  private double[] direction() {
    int[] pinned = new int[f.l1() > 0 ? weightCount : 0];
    int count = 0;
    for (int i = 0; i < pinned.length; i++) {
      if (here.x[i] == 0 && here.slope[i] == 0) {
        pinned[count++] = i;
      }
    }
    return model.descentDirection(here.slope, Arrays.copyOf(pinned, count));
  }

  /** Shortens the step until the objective falls enough; null if it never does. */
  private Point search(double[] direction) {
    double noise = (inDouble ? DOUBLE_NOISE : FLOAT_NOISE) * Math.abs(here.value);
    // Gradients are as exact as values, so they show a fall down to about the noise squared.
    double least = Math.pow(inDouble ? DOUBLE_NOISE : 10 * FLOAT_NOISE, 2) * Math.abs(here.value);
    double length = 1;
    for (int tries = 0; tries < MAX_HALVINGS; tries++, length /= 2) {
      double[] x = move(direction, length);
      double[] step = difference(x, here.x);
      double expected = vectors.dot(here.slope, step);
      if (!(expected < 0)) {
        continue;
      }
      Point there = evaluate(x);
      boolean blurred = -expected < noise;
      // Where rounding hides the fall, the gradients at both ends still show it.
      double fall =
          blurred
              ? expected + vectors.dot(difference(there.gradient, here.gradient), step) / 2
              : there.value - here.value;
      if (fall <= SUFFICIENT_DECREASE * expected
          && there.value <= lowest + noise
          && -expected >= least) {
        return there;
      } else if (blurred && tries > 3) {
        return null;
      } else if (fall > 0) {
        // Towards the minimum of the parabola through what is known, but not too far at once.
        length *= Math.max(0.5, expected / (expected - fall));
      }
    }
    return null;
  }

  private double[] move(double[] direction, double length) {
    double[] x = vectors.plus(here.x, length, direction);
    for (int i = 0; f.l1() > 0 && i < weightCount; i++) {
      double orthant = here.x[i] != 0 ? here.x[i] : -here.slope[i];
      x[i] = Math.signum(x[i]) == Math.signum(orthant) ? x[i] : 0;
    }
    return x;
  }

  private Point evaluate(double[] x) {
    p.setFlat(x);
    derivative.clear();
    double value = f.data().mean(p, derivative);
    for (int c = 0; c < p.weights().length; c++) {
      value += f.addSmoothPenalty(p.weights()[c], derivative.weights()[c]);
    }
    double[] gradient = derivative.flat();
    double l1 = f.l1();
    double[] slope = l1 > 0 ? gradient.clone() : gradient;
    for (int i = 0; l1 > 0 && i < weightCount; i++) {
      // At zero, |w| offers any slope from −1 to 1; take the one that cancels most.
      slope[i] += x[i] != 0 ? Math.copySign(l1, x[i]) : -Math.max(-l1, Math.min(l1, gradient[i]));
    }
    return new Point(x, value, gradient, slope);
  }

  private double[] difference(double[] a, double[] b) {
    return vectors.plus(a, -1, b);
  }
}
