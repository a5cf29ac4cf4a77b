package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/**
 * Plain steps that touch only the weights of a batch's non-zeros. The penalty reaches every weight,
 * so its steps are saved up and taken together: after each epoch, or sooner if they add up.
 */
final class SparseDescent implements Stepper {
  /** The share by which the steps saved up may shrink a weight. */
  private static final double MOST_OWED = 0.02;

  /** So many weights and their gradient fit the first-level cache. */
  private static final int CHUNK = 1024;

  private final Parameters p;
  private final double penaltyCurvature;
  private final double[] biasStep;
  private double owed;
  private double penalty;

  /** For a linear score and an elementwise, smooth penalty, which is {@code penalty} at p. */
  SparseDescent(Parameters p, double penalty, double penaltyCurvature) {
    this.p = p;
    this.penalty = penalty;
    this.penaltyCurvature = penaltyCurvature;
    biasStep = new double[p.bias().length];
  }

  @Override
  public double step(DataObjective f, int[] order, int from, int to, Rates rates, double factor) {
    double rate = rates.weights()[0];
    double objective = penalty + f.data().descend(p, order, from, to, factor * rate, biasStep);
    for (int c = 0; rate > 0 && c < biasStep.length; c++) {
      p.bias()[c] += biasStep[c] * rates.bias()[c] / rate;
    }
    Arrays.fill(biasStep, 0);
    owed += factor * rate;
    if (to == order.length || owed * penaltyCurvature >= MOST_OWED) {
      penalty = f.data().sumOverWeightRows(p, row -> applyPenalty(f.regularizer(), row));
      owed = 0;
    }
    return objective;
  }

  /** Takes the steps that are owed, and returns the penalty after them. */
  private double applyPenalty(Regularizer regularizer, double[] row) {
    double[] w = new double[Math.min(CHUNK, row.length)];
    double[] gradient = new double[w.length];
    double value = 0;
    for (int at = 0; at < row.length; at += CHUNK) {
      int count = Math.min(CHUNK, row.length - at);
      System.arraycopy(row, at, w, 0, count);
      Arrays.fill(w, count, w.length, 0);
      Arrays.fill(gradient, 0);
      regularizer.addGradient(w, gradient);
      Vectors.addScaled(-owed, gradient, w);
      value += regularizer.value(w);
      System.arraycopy(w, 0, row, at, count);
    }
    return value;
  }
}
