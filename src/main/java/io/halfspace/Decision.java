package io.halfspace;

import io.halfspace.matrix.kernel.Vectors;

/**
 * From scores to a label and to probabilities.
 *
 * @param calibration its offsets are already part of the scorer's bias
 * @param lead the threshold: by how much the second of two classes must lead; otherwise 0
 */
record Decision(Calibration calibration, double lead) {

  int winner(double[] scores) {
    return scores.length == 2 ? (scores[1] - scores[0] > lead ? 1 : 0) : Vectors.argMax(scores);
  }
}
