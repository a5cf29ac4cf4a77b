package io.halfspace.score.batch;

import io.halfspace.data.storage.Storage;
import io.halfspace.data.storage.Window;
import io.halfspace.matrix.kernel.Kernel;

/** Some rows and columns of a batch in float, with their share of both products. */
final class Tile {

  private final Storage storage;
  private final Window window;
  private final int[] batchRows;
  private int first;
  private int count;
  private boolean loaded;
  private float[][] x = new float[0][];

  /** The weights on the way forward, their gradient on the way back. */
  private float[][] byColumn = new float[0][];

  /** The scores on the way forward, their gradient on the way back; one array per class. */
  private float[][] byRow = new float[0][];

  /** Keeps the compiler from dropping the loads that fetch rows early. */
  private int touched;

  Tile(Storage storage, Window window, int[] batchRows) {
    this.storage = storage;
    this.window = window;
    this.batchRows = batchRows;
  }

  void select(int from, int to) {
    first = from;
    count = to - from;
    loaded = false;
  }

  void forward(double[][] weights, Kernel kernel) {
    prepare(weights.length, kernel);
    for (int c = 0; c < weights.length; c++) {
      kernel.convert(weights[c], window.from(), byColumn[c], window.width());
    }
    kernel.multiplyTransposed(byColumn, x, byRow, weights.length, count, window.width());
  }

  /**
   * Writes or adds this tile's part of the scores of the batch's rows {@code from} to {@code to}.
   */
  void collectScores(int from, int to, int classes, double[][] scores, boolean overwrite) {
    for (int i = Math.max(from, first); i < Math.min(to, first + count); i++) {
      double[] row = scores[i];
      for (int c = 0; c < classes; c++) {
        row[c] = (overwrite ? 0 : row[c]) + byRow[c][i - first];
      }
    }
  }

  void backward(double[][] dScores, int classes, Kernel kernel) {
    prepare(classes, kernel);
    for (int i = 0; i < count; i++) {
      double[] row = dScores[first + i];
      for (int c = 0; c < classes; c++) {
        // Subnormal floats are slow to multiply, and these would vanish in the sum anyway.
        byRow[c][i] = Math.abs(row[c]) < 1e-30 ? 0 : (float) row[c];
      }
    }
    kernel.multiply(byRow, x, byColumn, classes, window.width(), count);
  }

  void collectGradient(double[][] gradient, Kernel kernel) {
    for (int c = 0; c < gradient.length; c++) {
      kernel.accumulate(byColumn[c], gradient[c], window.from(), window.width());
    }
  }

  private void prepare(int classes, Kernel kernel) {
    if (byColumn.length < classes) {
      byColumn = new float[classes][window.width()];
      byRow = new float[classes][batchRows.length];
    }
    if (x.length < count) {
      x = new float[count][window.width()];
    }
    if (!loaded) {
      load(kernel);
      loaded = true;
    }
  }

  private void load(Kernel kernel) {
    for (int i = 0; i < count; i++) {
      if (i % Storage.ROWS_TOUCHED == 0 && i + Storage.ROWS_TOUCHED <= count) {
        touched += storage.touch(batchRows, first + i, window.from(), window.width());
      }
      storage.read(batchRows[first + i], window, x[i], kernel);
    }
  }
}
