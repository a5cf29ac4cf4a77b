package io.halfspace.engine;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * The regularizer of a fit. docs/training.md explains the default.
 *
 * @param lambda the L2 strength, if it was chosen here
 */
record Penalty(Regularizer regularizer, OptionalDouble lambda) {
  private static final int PILOT_STEPS = Integer.getInteger("pilot", 60);
  private static final int SAMPLE = 256;
  static final double K = Double.parseDouble(System.getProperty("lk", "1"));

  static Penalty choose(Plan plan, DataTerm data) {
    if (plan.regularizer != null) {
      return new Penalty(plan.regularizer, OptionalDouble.empty());
    }
    Examples examples = data.examples();
    double weight = Vectors.sum(examples.weights());
    if (plan.inverseStrength > 0) {
      return fromInverseStrength(plan, examples);
    }
    // Weights that sum to less than the rows are shares, not counts.
    double rows = Math.max(weight, examples.size());
    double weakest = weakest(examples, rows);
    if (!plan.score.isLinear() || examples.profile().isSparse()) {
      return l2(weakest);
    }
    double features = 0;
    for (double meanSquare : examples.meanSquares()) {
      features += Math.min(1, meanSquare / (2 * rows * weakest));
    }
    double spread = pilotSpread(new DataObjective(data, Regularizer.l2(weakest)));
    double factor = K * features / Math.max(1, spread);
    if (System.getProperty("dbg") != null) {
      System.out.println("   spread " + spread + " features " + features + " factor " + factor);
    }
    // A whole power of two, so that the pilot's noise seldom shows.
    return l2(weakest * Math.pow(2, Math.max(0, Math.round(Math.log(factor) / Math.log(2)))));
  }

  /** scikit-learn's C = 1 for a feature of typical size, or for a sparse row of typical size. */
  static double weakest(Examples examples, double rows) {
    double[] meanSquares = examples.meanSquares();
    double typical = Vectors.sum(meanSquares);
    if (!examples.profile().isSparse()) {
      Arrays.sort(meanSquares);
      int zeros = 0;
      while (zeros < meanSquares.length - 1 && meanSquares[zeros] == 0) {
        zeros++;
      }
      typical = meanSquares[(zeros + meanSquares.length - 1) / 2];
    }
    return (typical > 0 ? typical : 1)
        / (2 * rows)
        * Double.parseDouble(System.getProperty("lw", "1"));
  }

  /** Without a pilot fit, and weaker as the rows seen add up. */
  static Penalty online(Plan plan, Examples examples) {
    if (plan.regularizer != null) {
      return new Penalty(plan.regularizer, OptionalDouble.empty());
    }
    return l2(
        weakest(examples, Math.max(examples.profile().statistics().weight(), examples.size())));
  }

  private static Penalty fromInverseStrength(Plan plan, Examples examples) {
    return l2(
        1
            / ((examples.classes() == 2 ? 1 : 2)
                * plan.inverseStrength
                * Vectors.sum(examples.weights())));
  }

  private static Penalty l2(double lambda) {
    return new Penalty(Regularizer.l2(lambda), OptionalDouble.of(lambda));
  }

  /** The variance of a row's scores, without the bias, after a short fit. */
  private static double pilotSpread(DataObjective f) {
    Examples examples = f.data().examples();
    Parameters p = Parameters.zeros(examples.classes(), examples.features().width());
    Plan quiet = new Plan();
    Optimizer.sgd()
        .withSteps(PILOT_STEPS)
        .minimize(f, p, new Recorder(quiet, f, p, null, new SplittableRandom(0)));
    Arrays.fill(p.bias(), 0);
    int[] sample = Shuffle.sample(examples.size(), SAMPLE);
    double[][] scores = f.data().scores(p, sample);
    double sum = 0;
    double weight = 0;
    for (int i = 0; i < scores.length; i++) {
      double mean = Vectors.sum(scores[i]) / scores[i].length;
      sum +=
          examples.weights()[sample[i]]
              * (Vectors.dot(scores[i], scores[i]) / scores[i].length - mean * mean);
      weight += examples.weights()[sample[i]];
    }
    return sum / weight;
  }
}
