package io.halfspace.optim;

import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;

/**
 * How sharply an objective bends. Its Hessian is roughly {@link #ofLoss} times the features' matrix
 * of second moments, plus {@link #ofPenalty}. All of it is found by probing, so that a user's own
 * plug-ins are covered too.
 */
public final class Curvature {
  private static final int SAMPLE = 256;

  /** So far behind that a class no longer competes. */
  private static final double FAR_BEHIND = -20;

  private final Objective f;
  private final Parameters p;

  Curvature(Objective f, Parameters p) {
    this.f = f;
    this.p = p;
  }

  /**
   * |g|²/(2·loss) over a sample of rows: the curvature of the parabola with the loss's value and
   * slope whose minimum is zero. It exists for the hinge too, which has no second derivative to
   * speak of. It is kept between its value when one wrong class competes and when all do.
   */
  public double ofLoss() {
    double[] oneRival = Vectors.filled(f.classes(), FAR_BEHIND);
    oneRival[0] = 0;
    oneRival[1] = 0;
    double least = at(f.loss(), oneRival);
    double most = at(f.loss(), new double[f.classes()]);
    if (!(most > least) || !(least > 0)) {
      return most > 0 ? most : 1;
    }
    int[] sample = Shuffle.sample(f.rows(), SAMPLE);
    double[][] scores = f.scores(p, sample);
    double slopes = 0;
    double values = 0;
    for (int i = 0; i < scores.length; i++) {
      double[] gradient = new double[f.classes()];
      values += f.weight(sample[i]) * f.loss().evaluate(scores[i], f.label(sample[i]), gradient);
      slopes += f.weight(sample[i]) * Vectors.dot(gradient, gradient);
    }
    return values > 0 ? Math.max(least, Math.min(most, slopes / (2 * values))) : least;
  }

  /**
   * The parabola's curvature, or half the secant's if that is more, as when the minimum is not 0.
   */
  private static double at(Loss loss, double[] scores) {
    double[] gradient = new double[scores.length];
    double value = loss.evaluate(scores, 0, gradient);
    double slope = Math.sqrt(Vectors.dot(gradient, gradient));
    double[] moved = scores.clone();
    // A step of the parabola's own length keeps this free of the scores' units.
    double length = slope > 0 && value > 0 ? value / slope : 1;
    if (slope > 0) {
      Vectors.addScaled(-length / slope, gradient, moved);
    } else {
      moved[0] -= length;
    }
    double[] change = new double[scores.length];
    loss.evaluate(moved, 0, change);
    Vectors.addScaled(-1, gradient, change);
    return Math.max(
        value > 0 ? slope * slope / (2 * value) : 0,
        Math.sqrt(Vectors.dot(change, change)) / (2 * length));
  }

  /** The steepest secant of the gradient of the penalty's smooth part; 2λ for {@code l2(λ)}. */
  public double ofPenalty() {
    return Math.max(secant(0.01), secant(1));
  }

  /** Whether the penalty is {@link #ofPenalty}·Σw²/2 and nothing else. */
  public boolean penaltyIsQuadratic() {
    double curvature = secant(1);
    return f.regularizer().isElementwise()
        && f.l1() == 0
        && Math.abs(secant(0.01) - curvature) + Math.abs(secant(100) - curvature)
            < 1e-9 * curvature;
  }

  /** Across weights of one size, even or alternating. */
  private double secant(double size) {
    Regularizer smooth = f.regularizer().parts().rest();
    int length =
        f.regularizer().isElementwise() ? 1 : p.weights().length == 0 ? 0 : p.weights()[0].length;
    double steepest = 0;
    for (double odd : new double[] {size, -size}) {
      double[] w = new double[length];
      for (int j = 0; j < length; j++) {
        w[j] = j % 2 == 0 ? size : odd;
      }
      double[] below = new double[length];
      double[] above = new double[length];
      smooth.addGradient(w, above);
      Vectors.scale(-1, w);
      smooth.addGradient(w, below);
      for (int j = 0; j < length; j++) {
        steepest = Math.max(steepest, (below[j] - above[j]) / (2 * w[j]));
      }
    }
    return steepest;
  }

  /** The features' sizes and strongest principal components. */
  public Spectrum ofFeatures() {
    return f.scoreFunction().isLinear() ? f.data().spectrum() : Spectrum.probe(f.data(), p, null);
  }
}
