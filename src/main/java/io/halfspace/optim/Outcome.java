package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/** Judges a run by where it started: whether it diverged, and why it got nowhere. */
final class Outcome {
  /** No run comes back from an objective this many times the usual one. */
  private static final double EXPLODED = 1e15;

  /** No useful run ends this many times above it. */
  private static final double FAR_ABOVE = 10;

  private static final int SAMPLE = 32;
  private static final double NUDGE = 1e-4;

  /** The size of the mean loss where all scores are zero. */
  final double lossAtZero;

  private final Objective first;
  private final Parameters start;
  private double initialLoss = Double.NaN;
  private double initialPenalty;
  private double lastLoss;

  Outcome(Objective f, Parameters p) {
    first = f;
    start = p;
    lossAtZero = Math.abs(meanLoss(f, new double[f.classes()]));
  }

  /** The mean loss if every row has these scores. */
  private static double meanLoss(Objective f, double[] scores) {
    double[] classWeights = new double[f.classes()];
    for (int i = 0; i < f.rows(); i++) {
      classWeights[f.label(i)] += f.weight(i);
    }
    double sum = 0;
    for (int c = 0; c < classWeights.length; c++) {
      if (classWeights[c] > 0) {
        sum += classWeights[c] * f.loss().evaluate(scores.clone(), c, new double[scores.length]);
      }
    }
    return sum / f.rows();
  }

  /** The objective when this is first called; a linear model at W = 0 needs no pass for it. */
  double initialLoss() {
    if (Double.isNaN(initialLoss)) {
      boolean blank = first.scoreFunction().isLinear() && Vectors.isZero(start.weights());
      initialPenalty = blank && first.regularizer().isElementwise() ? 0 : first.penalty(start);
      initialLoss =
          initialPenalty + (blank ? meanLoss(first, start.bias()) : first.data().mean(start, null));
    }
    if (!Double.isFinite(initialLoss)) {
      first.data().x.storage().checkFinite();
      throw Require.failure(
          "The objective is %s before the first step; check that the score function, loss and regularizer give finite numbers at the initial weights",
          initialLoss);
    }
    return initialLoss;
  }

  double usualLoss() {
    double usual = Math.max(Double.isNaN(initialLoss) ? 0 : Math.abs(initialLoss), lossAtZero);
    return usual > 0 ? usual : 1;
  }

  boolean hasExploded(double objective) {
    return !(Math.abs(objective) <= EXPLODED * usualLoss());
  }

  /**
   * The final objective, if it is far above the usual. Each step reports the objective before it,
   * so a few rows are scored here, and all of them only if those look bad.
   */
  OptionalDouble divergedTo(Objective f, Parameters p) {
    double size = Vectors.dot(p.bias(), p.bias());
    for (double[] row : p.weights()) {
      size += Vectors.dot(row, row);
    }
    if (!Double.isFinite(size)) {
      return OptionalDouble.of(size);
    }
    lastLoss = sampleLoss(f, p, null);
    double penalty = f.penalty(p);
    double limit = FAR_ABOVE * usualLoss();
    double objective = lastLoss + penalty <= limit ? 0 : f.data().mean(p, null) + penalty;
    return objective <= limit ? OptionalDouble.empty() : OptionalDouble.of(objective);
  }

  /** If the loss has not fallen, looks for a way down that its gradient does not show. */
  void refuseWrongGradient(Objective given, Parameters p, StopReason reason) {
    double initial = initialLoss() - initialPenalty;
    // A run of a given length may be meant to get nowhere much.
    boolean stuck =
        reason.isTheSolversOwn()
            ? lastLoss >= initial - 0.01 * Math.abs(initial)
            : Math.abs(lastLoss - initial) <= 1e-12 * Math.abs(initial);
    if (!stuck) {
      return;
    }
    Objective f = given.inDouble();
    Parameters gradient = p.zerosLike();
    double here = sampleLoss(f, p, gradient);
    double[] sizes = f.curvature(p).ofFeatures().meanSquares();
    Parameters step = p.zerosLike();
    SplittableRandom random = new SplittableRandom(0);
    for (double[] row : step.weights()) {
      Arrays.setAll(row, j -> NUDGE * random.nextGaussian() / Math.sqrt(sizes[j] * row.length));
    }
    double expected = Vectors.dot(gradient.flat(), step.flat());
    for (int sign = -1; sign <= 1; sign += 2) {
      Parameters moved = p.copy();
      moved.add(sign, step);
      double change = sampleLoss(f, moved, null) - here;
      // A convex loss never falls below its tangent, at a kink or anywhere else.
      if (change < -NUDGE * NUDGE * 10 * Math.abs(here)
          && change < 2 * Math.min(0, sign * expected)) {
        throw new IllegalStateException(
            Text.format(
                "The loss did not fall: it went from %.4g to %.4g, though there is a way down that its gradient does not show. Check your own loss or score function with PlugInCheck.verify",
                initial, f.data().mean(p, null)));
      }
    }
  }

  private static double sampleLoss(Objective f, Parameters p, Parameters gradient) {
    int[] sample = Shuffle.sample(f.rows(), SAMPLE);
    return f.data().mean(p, sample, 0, sample.length, gradient);
  }
}
