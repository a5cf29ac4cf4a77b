package io.halfspace.engine;

import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.objective.Spectrum;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * The regularizer of a fit. By default it is L2, the stronger the less signal a short pilot fit
 * finds. docs/training.md has the rule and its reasons.
 *
 * @param lambda the L2 strength, if it was chosen here
 */
record Penalty(Regularizer regularizer, OptionalDouble lambda) {
  private static final int PILOT_STEPS = 60;
  private static final int SAMPLE = 256;

  /**
   * In units of features / rows: the faint components of wide, correlated data are mostly noise.
   */
  private static final double MOST_FOR_IMAGES = 2;

  /** Loss over slope, for the softmax of two equal scores. */
  private static final double SOFTMAX_UNIT = 2 * Math.log(2);

  /** Assumed without a pilot fit for sparse data, which is nearly always separable. */
  private static final double SPARSE_SPREAD = 100;

  static Penalty choose(Plan plan, DataTerm data) {
    Examples examples = data.examples();
    Penalty weakest = withoutPilot(plan, examples);
    if (weakest.lambda.isEmpty()
        || plan.inverseStrength > 0
        || !plan.score.isLinear()
        || examples.profile().isSparse()) {
      return weakest;
    }
    double[] meanSquares = examples.meanSquares();
    double typical = typical(meanSquares);
    double features = 0;
    for (double meanSquare : meanSquares) {
      // One column in large units must not raise the penalty on all the others.
      features += Math.min(1, meanSquare / typical);
    }
    Parameters p = Parameters.zeros(examples.classes(), examples.features().width());
    // The few strongest components make a row long without giving a model more ways to overfit.
    Optional<Spectrum> spectrum = data.spectrum(p);
    features *= spectrum.isEmpty() ? 1 : spectrum.get().rest().trace() / data.geometry(p).trace();
    double spread = pilotSpread(new DataObjective(data, weakest.regularizer), p);

    double most = spectrum.isPresent() ? MOST_FOR_IMAGES : 1 / (2 * Math.max(1, spread));
    double factor = 2 * features * Math.min(most, Math.pow(2 / spread, 3));
    // A whole power of two, so that the pilot's noise seldom shows.
    long doublings = Math.max(0, Math.round(Math.log(Math.max(1, factor)) / Math.log(2)));
    return l2(weakest.lambda.getAsDouble() * Math.pow(2, doublings));
  }

  /** The given penalty, or the weakest default: scikit-learn's C = 1 on standardised features. */
  static Penalty withoutPilot(Plan plan, Examples examples) {
    if (plan.regularizer != null) {
      return new Penalty(plan.regularizer, OptionalDouble.empty());
    }
    int classes = examples.classes();
    double weight = examples.profile().statistics().weight();
    if (plan.inverseStrength > 0) {
      return l2(1 / ((classes == 2 ? 1 : 2) * plan.inverseStrength * weight));
    }
    // Weights that sum to less than the rows are shares, not counts.
    double rows = Math.max(weight, examples.size());
    double[] meanSquares = examples.meanSquares();
    double size =
        examples.profile().isSparse()
            ? Vectors.sum(meanSquares) / SPARSE_SPREAD
            : typical(meanSquares) / 2;
    return l2(size * nats(plan.loss, classes) / squaredUnit(plan.loss) / rows);
  }

  /** How large the loss is beside the log loss, judged where all scores are equal. */
  private static double nats(Loss loss, int classes) {
    double ratio = loss.evaluate(new double[classes], 0, new double[classes]) / Math.log(classes);
    return ratio > 0 && Double.isFinite(ratio) ? ratio : 1;
  }

  /**
   * The square of the scores' natural size, which a wide margin raises: the weights grow with it.
   */
  private static double squaredUnit(Loss loss) {
    double[] gradient = new double[2];
    double unit = Math.abs(loss.evaluate(new double[2], 0, gradient) / gradient[0]) / SOFTMAX_UNIT;
    return unit > 1 && Double.isFinite(unit) ? unit * unit : 1;
  }

  /** The median of the values above zero, or 1. */
  private static double typical(double[] meanSquares) {
    double[] sorted = meanSquares.clone();
    Arrays.sort(sorted);
    int zeros = 0;
    while (zeros < sorted.length && sorted[zeros] == 0) {
      zeros++;
    }
    return zeros == sorted.length ? 1 : sorted[(zeros + sorted.length - 1) / 2];
  }

  private static Penalty l2(double lambda) {

    return new Penalty(Regularizer.l2(lambda), OptionalDouble.of(lambda));
  }

  /** The variance of a row's log-probabilities that is due to its features, after a short fit. */
  private static double pilotSpread(DataObjective f, Parameters p) {
    Examples examples = f.data().examples();
    Run unheard = new Recorder(new Plan(), f, p, null, new SplittableRandom(0));
    Optimizer.sgd().withSteps(PILOT_STEPS).minimize(f, p, unheard);
    int[] sample = Shuffle.sample(examples.size(), SAMPLE);
    double[][] scores = f.data().scores(p, sample);
    int[] labels = new int[scores.length];
    double[] weights = new double[scores.length];
    f.data().gather(sample, 0, scores.length, labels, weights);
    double logOddsPerScore = Calibration.roughFit(scores, labels, weights).scale();
    double sum = 0;
    for (int i = 0; i < scores.length; i++) {
      Vectors.addScaled(-1, p.bias(), scores[i]);
      double mean = Vectors.sum(scores[i]) / scores[i].length;
      sum +=
          weights[i]
              * (Vectors.dot(scores[i], scores[i]) - scores[i].length * mean * mean)
              / (scores[i].length - 1);
    }
    return logOddsPerScore * logOddsPerScore * sum / Vectors.sum(weights);
  }
}
