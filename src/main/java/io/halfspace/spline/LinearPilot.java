package io.halfspace.spline;

import io.halfspace.design.DesignMatrix;
import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.storage.SparseStorage;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A rough softmax fit on the straight lines and indicators alone. Boosting starts from it, since
 * steps on one column at a time are slow to share an effect out among correlated columns.
 */
final class LinearPilot {
  /** λ times the rows. On the strong side, so that the residuals are about those of new rows. */
  private static final double PENALTY = 15;

  private final Sample sample;
  private final Expansion lines;
  private final Parameters fit;
  private final double[][] scores;

  LinearPilot(Sample sample) {
    this.sample = sample;
    Map<Term, Double> scales = new LinkedHashMap<>();
    for (Axis axis : sample.axes) {
      scales.put(Term.of(Basis.plain(axis)), 1.0);
    }
    lines = Expansion.of(sample.axes, scales);
    // A lead of one class over the other is shared between two rows of weights.
    double lambda = PENALTY * (sample.classes == 2 ? 2 : 1) / Vectors.sum(sample.weights);
    DesignMatrix x = DesignMatrix.of(features(), sample.weights, sample.team);
    Objective f =
        Objective.of(x, sample.labels, sample.classes, ScoreFunction.linear(), Loss.softmax())
            .withRegularizer(Regularizer.l2(lambda));
    fit = Optimizer.rough().minimize(f);
    scores = f.scores(fit, Shuffle.range(0, sample.size()));
  }

  /** {@code [row][class]}. */
  double[][] scores() {
    return scores;
  }

  /** For each axis the mean square of its weights, in a new array. */
  double[] strengths() {
    double[] strengths = new double[sample.axes.length];
    for (Expansion.Stretch column : lines.stretches()) {
      int axis = column.firstAxis();
      int count = sample.axes[axis].isNumber() ? 1 : column.to() - column.from();
      for (double[] weights : fit.weights()) {
        for (int j = column.from(); j < column.to(); j++) {
          strengths[axis] += weights[j] * weights[j] / count;
        }
      }
    }
    return strengths;
  }

  private SparseStorage features() {
    int[][] indices = new int[sample.size()][];
    float[][] values = new float[sample.size()][];
    int[] someIndices = new int[sample.axes.length];
    float[] someValues = new float[sample.axes.length];
    int[] count = new int[1];
    Expansion.Writer writer = lines.new Writer();
    for (int i = 0; i < indices.length; i++) {
      count[0] = 0;
      writer.write(
          sample.rows[i],
          (feature, value) -> {
            someIndices[count[0]] = feature;
            someValues[count[0]] = (float) value;
            count[0] += value == 0 ? 0 : 1;
          });
      indices[i] = Arrays.copyOf(someIndices, count[0]);
      values[i] = Arrays.copyOf(someValues, count[0]);
    }
    return new SparseStorage(indices, values, lines.width());
  }
}
