package io.halfspace.optim.objective;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Objective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/**
 * The data term plus the penalty.
 *
 * @param data the mean loss
 * @param regularizer the penalty
 * @param rough whether λ was only estimated, so that the last digits of the minimum mean nothing
 */
public record DataObjective(DataTerm data, Regularizer regularizer, boolean rough)
    implements Objective {
  /** An objective whose penalty was given. */
  public DataObjective(DataTerm data, Regularizer regularizer) {
    this(data, regularizer, false);
  }

  @Override
  public int rows() {
    return data.examples().size();
  }

  @Override
  public double value(Parameters p) {
    checkShape(p);
    return data.value(p) + penalty(p);
  }

  @Override
  public double gradient(Parameters p, Parameters gradient) {
    checkShape(p);
    checkShape(gradient);
    clear(gradient);
    return data.overAllRows(p, gradient, false) + penalty(p, gradient);
  }

  @Override
  public double gradient(Parameters p, int[] batch, Parameters gradient) {
    Require.that(batch.length > 0, "A batch needs at least one row, but has 0 rows");
    for (int row : batch) {
      if (row < 0 || row >= rows()) {
        throw Require.failure("There is no row %d: the rows are numbered 0 to %d", row, rows() - 1);
      }
    }
    checkShape(p);
    checkShape(gradient);
    clear(gradient);
    return data.overBatch(p, batch, 0, batch.length, gradient) + penalty(p, gradient);
  }

  /** The same as {@link #value}, without a pass over the rows when a linear model is at W = 0. */
  public double initialValue(Parameters p) {
    if (!data.score().isLinear() || !Vectors.isZero(p.weights())) {
      return data.value(p) + penalty(p);
    }
    Examples examples = data.examples();
    double[] classWeights = new double[examples.classes()];
    for (int i = 0; i < examples.size(); i++) {
      classWeights[examples.labels()[i]] += examples.weights()[i];
    }
    double sum = 0;
    for (int c = 0; c < classWeights.length; c++) {
      sum +=
          classWeights[c]
              * data.loss().evaluate(p.bias().clone(), c, new double[classWeights.length]);
    }
    return sum / Vectors.sum(classWeights) + (regularizer.isElementwise() ? 0 : penalty(p));
  }

  /** A linear score would quietly ignore missing classes. */
  private void checkShape(Parameters p) {
    int classes = data.examples().classes();
    int features = data.examples().features().width();
    boolean fits = p.weights().length == classes && p.bias().length == classes;
    for (double[] row : p.weights()) {
      fits &= row.length == features;
    }
    if (!fits && data.score().isLinear()) {
      throw Require.failure(
          "The parameters have %d rows of %d weights and %d biases, but the data has %d classes and %d features; use Parameters.zeros(%d, %d)",
          p.weights().length,
          p.weights().length == 0 ? 0 : p.weights()[0].length,
          p.bias().length,
          classes,
          features,
          classes,
          features);
    }
  }

  /** R(W). */
  public double penalty(Parameters p) {
    return data.sumOverWeightRows(p, regularizer::value);
  }

  private double penalty(Parameters p, Parameters gradient) {
    for (int c = 0; c < p.weights().length; c++) {
      regularizer.addGradient(p.weights()[c], gradient.weights()[c]);
    }
    return penalty(p);
  }

  static void clear(Parameters gradient) {
    for (double[] row : gradient.weights()) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(gradient.bias(), 0);
  }
}
