package io.halfspace.score;

import io.halfspace.matrix.kernel.Vectors;
import java.util.random.RandomGenerator;

/** W·x + b, where b stays at zero unless it is learned. */
record Linear(boolean hasBias) implements ScoreFunction {
  @Override
  public void forward(Parameters p, Batch x, double[][] scores) {
    x.multiply(p.weights(), scores);
    for (double[] row : scores) {
      Vectors.addScaled(1, p.bias(), row);
    }
  }

  @Override
  public void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient) {
    x.addWeightGradient(dScores, gradient.weights());
    if (hasBias) {
      for (double[] row : dScores) {
        Vectors.addScaled(1, row, gradient.bias());
      }
    }
  }

  @Override
  public Parameters initialParameters(int classes, int features, RandomGenerator random) {
    return Parameters.zeros(classes, features);
  }

  @Override
  public boolean isLinear() {
    return true;
  }

  @Override
  public String toString() {
    return hasBias ? "linear" : "linearWithoutBias";
  }
}
