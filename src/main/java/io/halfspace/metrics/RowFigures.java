package io.halfspace.metrics;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Softmax;
import java.util.Arrays;

/** The few numbers that the metrics need of each row's scores, noted in one pass over the rows. */
final class RowFigures {
  /** Up to this many scores, 64 MB, are kept. Past it, each curve asks the model again. */
  private static final long MOST_KEPT = 1 << 23;

  final int[] predicted;

  /** How many classes come before the true one among the model's choices. */
  final int[] rank;

  /** −ln p(true label). This and the next two stay 0 for a model without probabilities. */
  final double[] logLoss;

  /** Σ (p − y)² over the labels, where y is 1 for the true label and otherwise 0. */
  final double[] squaredError;

  /** p(predicted label). */
  final double[] confidence;

  /** The same predictions again, for the curves. */
  final Predictions replay;

  /**
   * Goes over the rows.
   *
   * @param truth each row's place among the classes; any other number is a label that is not there
   */
  RowFigures(int[] truth, int classes, boolean hasProbabilities, Predictions predictions) {
    int rows = truth.length;
    predicted = new int[rows];
    rank = new int[rows];
    logLoss = new double[rows];
    squaredError = new double[rows];
    confidence = new double[rows];
    double[][] kept = (long) rows * classes <= MOST_KEPT ? new double[rows][] : null;
    Arrays.fill(predicted, -1);
    predictions.forEachRow((row, choice, scores) -> {
      if (row < 0 || row >= rows) {
        throw Require.failure("There are %d rows, but a prediction is for row %d", rows, row);
      }
      if (scores.length != classes || choice < 0 || choice >= classes) {
        throw Require.failure(
            "Row %d has %d scores and the prediction %d; give %d scores and a place among them",
            row, scores.length, choice, classes);
      }
      int known = truth[row] < classes ? truth[row] : -1;
      predicted[row] = choice;
      rank[row] = known < 0 ? Integer.MAX_VALUE : choicesBefore(known, choice, scores);
      if (hasProbabilities) {
        noteProbabilities(row, known, scores);
      }
      if (kept != null) {
        kept[row] = scores.clone();
      }
    });
    for (int row = 0; row < rows; row++) {
      if (predicted[row] < 0) {
        throw Require.failure("Row %d of %d has no prediction; give one for each row", row, rows);
      }
    }
    replay = kept == null ? predictions : from(kept, predicted);
  }

  private void noteProbabilities(int row, int truth, double[] logits) {
    double[] p = new double[logits.length];
    double loss = Softmax.crossEntropy(logits, Math.max(truth, 0), p);
    logLoss[row] = truth < 0 ? Double.POSITIVE_INFINITY : loss;
    confidence[row] = p[predicted[row]];
    double sum = truth < 0 ? 1 : 0;
    for (int c = 0; c < p.length; c++) {
      double error = c == truth ? 1 - p[c] : p[c];
      sum += error * error;
    }
    squaredError[row] = sum;
  }

  /** The prediction comes first; the rest follow by score, and a tie goes to the first class. */
  private static int choicesBefore(int truth, int predicted, double[] s) {
    if (truth == predicted) {
      return 0;
    }
    int before = 0;
    for (int c = 0; c < s.length; c++) {
      if (s[c] > s[truth] || (s[c] == s[truth] && c < truth) || c == predicted) {
        before++;
      }
    }
    return before;
  }

  private static Predictions from(double[][] scores, int[] predicted) {
    return receiver -> {
      for (int row = 0; row < scores.length; row++) {
        receiver.accept(row, predicted[row], scores[row]);
      }
    };
  }
}
