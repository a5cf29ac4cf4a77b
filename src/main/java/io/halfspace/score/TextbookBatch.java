package io.halfspace.score;

import io.halfspace.matrix.kernel.Vectors;

/** The two products as the textbook writes them: slow, exact, and the tuned kernels' oracle. */
record TextbookBatch(double[][] x) implements Batch {
  @Override
  public int size() {
    return x.length;
  }

  @Override
  public int features() {
    return x[0].length;
  }

  @Override
  public void row(int i, double[] out) {
    System.arraycopy(x[i], 0, out, 0, x[i].length);
  }

  @Override
  public void multiply(double[][] weights, double[][] scores) {
    for (int i = 0; i < x.length; i++) {
      for (int c = 0; c < weights.length; c++) {
        scores[i][c] = Vectors.dot(x[i], weights[c]);
      }
    }
  }

  @Override
  public void addWeightGradient(double[][] dScores, double[][] gradient) {
    for (int i = 0; i < x.length; i++) {
      for (int c = 0; c < gradient.length; c++) {
        Vectors.addScaled(dScores[i][c], x[i], gradient[c]);
      }
    }
  }
}
