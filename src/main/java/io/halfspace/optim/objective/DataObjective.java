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
 */
public record DataObjective(DataTerm data, Regularizer regularizer) implements Objective {

  @Override
  public int rows() {
    return data.examples().size();
  }

  @Override
  public double value(Parameters p) {
    return data.value(p) + penalty(p, null);
  }

  @Override
  public double gradient(Parameters p, Parameters gradient) {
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
    clear(gradient);
    return data.overBatch(p, batch, 0, batch.length, gradient) + penalty(p, gradient);
  }

  /** The same as {@link #value}, without a pass over the rows when a linear model is at W = 0. */
  public double initialValue(Parameters p) {
    for (double[] row : p.weights()) {
      if (!data.score().isLinear() || !Vectors.isZero(row)) {
        return value(p);
      }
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
    return sum / Vectors.sum(classWeights) + penalty(p, null);
  }

  private double penalty(Parameters p, Parameters gradient) {
    double sum = 0;
    for (int c = 0; c < p.weights().length; c++) {
      sum += regularizer.value(p.weights()[c]);
      if (gradient != null) {
        regularizer.addGradient(p.weights()[c], gradient.weights()[c]);
      }
    }
    return sum;
  }

  static void clear(Parameters gradient) {
    for (double[] row : gradient.weights()) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(gradient.bias(), 0);
  }
}
