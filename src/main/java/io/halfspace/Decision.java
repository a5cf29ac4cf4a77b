package io.halfspace;

import io.halfspace.matrix.kernel.Vectors;

/**
 * From scores to a label and to probabilities.
 *
 * @param calibration its offsets are already part of the scorer's bias
 * @param lead the threshold: by how much the second of two classes must lead; otherwise 0
 */
record Decision(Calibration calibration, double lead) {

  /**
   * As training under a plan leaves it. A warm start hands on its calibration and its threshold.
   */
  static Decision after(Plan plan, int classes) {
    Calibration own = Calibration.of(plan.parts().loss().link(), classes);
    return plan.warmStart()
        .map(Model::decision)
        .map(earlier -> earlier.calibration.wasFitted() ? earlier : new Decision(own, earlier.lead))
        .orElse(new Decision(own, 0));
  }

  int winner(double[] scores) {
    return scores.length == 2 ? (scores[1] - scores[0] > lead ? 1 : 0) : Vectors.argMax(scores);
  }
}
