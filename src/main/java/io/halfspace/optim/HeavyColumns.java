package io.halfspace.optim;

import io.halfspace.design.DesignMatrix;
import io.halfspace.design.Scaler;
import io.halfspace.matrix.kernel.PackedWeights;
import io.halfspace.matrix.kernel.Vectors;
import java.util.stream.IntStream;

/**
 * The few columns, such as numbers beside a text, that hold so much of the variance that a step on
 * one row would upset all the others. Dual ascent shrinks them, which is a stronger penalty, and
 * makes up for it as it does for the bias: the extra penalty is on the distance from a centre that
 * follows the weight, and so vanishes as the weight settles.
 */
final class HeavyColumns {
  /** Steps on one row disturb the others little if the variance is spread over so many columns. */
  static final int EVEN_SPREAD = 300;

  /** A centre follows by this share each epoch; all the way would make both swing. */
  static final double CENTRE_SPEED = 0.25;

  /** The design matrix with those columns shrunk. */
  final DesignMatrix x;

  private final int[] columns;
  private final double[] factors;
  private final double[][] centres;

  /** The variance that each is left with. */
  private final double variance;

  /** Together they keep at least the variance {@code harmless}. */
  HeavyColumns(DesignMatrix given, int classes, double harmless) {
    double[] variances = given.variances();
    double limit = Vectors.sum(variances) / EVEN_SPREAD;
    for (double before = Double.POSITIVE_INFINITY;
        limit < 0.9 * before && limit > harmless / EVEN_SPREAD; ) {
      before = limit;
      limit = 0;
      for (double own : variances) {
        limit += Math.min(own, before) / EVEN_SPREAD;
      }
    }
    variance = Math.max(limit, harmless / Math.max(1, above(variances, limit).length));
    columns = above(variances, variance);
    factors = new double[columns.length];
    centres = new double[columns.length][classes];
    double[] scale = given.scaler().scale().clone();
    for (int k = 0; k < columns.length; k++) {
      factors[k] = Math.sqrt(variance / variances[columns[k]]);
      scale[columns[k]] *= factors[k];
    }
    x = given.scaledBy(new Scaler(given.scaler().shift(), scale));
  }

  private static int[] above(double[] values, double limit) {
    return IntStream.range(0, values.length).filter(j -> values[j] > limit).toArray();
  }

  /** The part of Σw² that only the shrinking has added. */
  double extraSquares(PackedWeights weights) {
    double sum = 0;
    for (int k = 0; k < columns.length; k++) {
      for (int c = 0; c < centres[k].length; c++) {
        double w = weights.get(c, columns[k]);
        sum += (1 - factors[k] * factors[k]) * w * w;
      }
    }
    return sum;
  }

  /** Σ (the extra penalty's slope over 2λ)² / variance: how far the weights are from settled. */
  double unrest(PackedWeights weights) {
    double sum = 0;
    for (int k = 0; k < columns.length; k++) {
      for (int c = 0; c < centres[k].length; c++) {
        sum += Math.pow(pull(weights, k, c), 2) / variance;
      }
    }
    return sum;
  }

  /** Moves the centres, and the weights with them. Returns by how much Σw² has grown. */
  double follow(PackedWeights weights) {
    double growth = 0;
    for (int k = 0; k < columns.length; k++) {
      for (int c = 0; c < centres[k].length; c++) {
        double w = weights.get(c, columns[k]);
        double step = CENTRE_SPEED * pull(weights, k, c);
        centres[k][c] += CENTRE_SPEED * (w - centres[k][c]);
        weights.set(c, columns[k], w + step);
        growth += step * (2 * w + step);
      }
    }
    return growth;
  }

  private double pull(PackedWeights weights, int k, int c) {
    return (1 - factors[k] * factors[k]) * (weights.get(c, columns[k]) - centres[k][c]);
  }

  /** Turns the weights of the shrunk columns into those of the given ones. */
  void restore(double[][] weights) {
    for (double[] row : weights) {
      for (int k = 0; k < columns.length; k++) {
        row[columns[k]] *= factors[k];
      }
    }
  }

  void exchange(Exchange with) {
    with.rows("centres", centres);
  }
}
