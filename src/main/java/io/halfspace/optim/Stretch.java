package io.halfspace.optim;

import io.halfspace.internal.Shuffle;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/**
 * Multiplies a linear model by the factor that suits the penalty. Where the classes can be
 * separated, a new λ changes the length of W far more than its direction, and gradient steps are
 * slow to follow. The scores grow with W, so one product serves every factor that is tried.
 */
final class Stretch {
  private static final int SAMPLE = 1024;
  private static final double STEP = 1.1;
  private static final int MOST_STEPS = 20;

  private final Objective f;
  private final int[] sample;
  private final double[][] scores;
  private final double penalty;

  private Stretch(Objective f, Parameters p) {
    this.f = f;
    sample = Shuffle.sample(f.rows(), SAMPLE);
    scores = f.scores(p, sample);
    penalty = f.penalty(p);
  }

  /**
   * Changes {@code p}, if it is a linear model under L2. With kinks it would end on one, and stall.
   */
  static void apply(Objective f, Parameters p) {
    if (f.scoreFunction().isLinear()
        && f.loss().isSmooth()
        && !p.isZero()
        && f.curvature(p).penaltyIsQuadratic()) {
      p.add(new Stretch(f, p).bestFactor() - 1, p);
    }
  }

  private double bestFactor() {
    double here = objective(1);
    double longer = walk(STEP, here);
    return longer != 1 ? longer : walk(1 / STEP, here);
  }

  /** The last power of {@code step} up to which the objective keeps falling. */
  private double walk(double step, double start) {
    double factor = 1;
    double least = start;
    for (int k = 0; k < MOST_STEPS; k++) {
      double next = objective(factor * step);
      if (!(next < least)) {
        break;
      }
      least = next;
      factor *= step;
    }
    return factor;
  }

  private double objective(double factor) {
    double[] stretched = new double[f.classes()];
    double[] gradient = new double[f.classes()];
    double losses = 0;
    double weights = 0;
    for (int i = 0; i < sample.length; i++) {
      for (int c = 0; c < stretched.length; c++) {
        stretched[c] = factor * scores[i][c];
      }
      Arrays.fill(gradient, 0);
      losses += f.weight(sample[i]) * f.loss().evaluate(stretched, f.label(sample[i]), gradient);
      weights += f.weight(sample[i]);
    }
    return losses / weights + factor * factor * penalty;
  }
}
