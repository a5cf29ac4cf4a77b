package io.halfspace.metrics;

import io.halfspace.data.Dataset;
import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Evaluations of given scores, with no model. */
final class Evaluations {
  private Evaluations() {}

  static <L> Dataset<L> labelled(List<L> labels) {
    return Dataset.of(new double[labels.size()][1], labels);
  }

  /** The probabilities are softmax(scale·scores); with a scale of 0 there are none. */
  static <L> Evaluation<L> of(Dataset<L> data, List<L> classes, double scale, double[]... scores) {
    return Evaluation.of(
        data,
        classes,
        scale > 0,
        receiver -> {
          for (int row = 0; row < scores.length; row++) {
            double[] logits = scores[row].clone();
            Vectors.scale(scale > 0 ? scale : 1, logits);
            receiver.accept(row, Vectors.argMax(logits), logits);
          }
        });
  }

  /** Two classes, 0 and 1, where the score of 1 exceeds that of 0 by the given margins. */
  static Evaluation<Integer> ofMargins(Dataset<Integer> data, double scale, double... margins) {
    return of(
        data,
        List.of(0, 1),
        scale,
        Arrays.stream(margins)
            .mapToObj(m -> new double[] {-m / 2, m / 2})
            .toArray(double[][]::new));
  }

  /** Sixty weighted rows of four classes, which a line of NumPy reproduces. */
  static Evaluation<Integer> reference() {
    List<Integer> labels = new ArrayList<>();
    double[][] scores = new double[60][4];
    double[] weights = new double[60];
    for (int i = 0; i < 60; i++) {
      labels.add(i * i / 7 % 4);
      weights[i] = 0.5 * (i % 4) + 0.25;
      for (int c = 0; c < 4; c++) {
        scores[i][c] =
            2 * Math.sin(1.7 * i + 2.3 * c * (i % 5 + 1)) + (c == labels.get(i) ? 1.5 : 0);
      }
    }
    return of(labelled(labels).withRowWeights(weights), List.of(0, 1, 2, 3), 0.7, scores);
  }
}
