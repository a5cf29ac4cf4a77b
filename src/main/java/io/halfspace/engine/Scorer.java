package io.halfspace.engine;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.score.Parameters;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;

/** Turns features into scores, with the scaling included. Safe to share between threads. */
public sealed interface Scorer permits LinearScorer, PlugInScorer {
  /** Receives the scores of one row, on any thread, in an array that is then reused. */
  @FunctionalInterface
  interface Sink {
    /** Takes the scores of row number {@code row}. */
    void accept(int row, double[] scores);
  }

  /** W and b, not to be changed. */
  Parameters parameters();

  /** The scores of one row, in double. */
  double[] scores(double[] features);

  /** The same for one of some stored rows. */
  default double[] scores(Storage features, int row) {
    return scores(features.row(row));
  }

  /**
   * Scores every row, perhaps in float, but so that the winner is the same as in double.
   *
   * @param lead by how much the second of two classes must lead to win; otherwise 0
   */
  void scoreAll(Storage features, double lead, Sink sink);

  /** Scores every row in double, on all cores. */
  default void scoreAllExactly(Storage features, Sink sink) {
    double workPerRow =
        (double) parameters().bias().length
            * (features instanceof SparseStorage ? 64 : features.width());
    Team.ofAllCores()
        .forRanges(
            features.size(),
            (int) Math.ceil((1 << 17) / (workPerRow + 256)),
            (from, to, worker) -> {
              for (int i = from; i < to; i++) {
                sink.accept(i, scores(features, i));
              }
            });
  }
}
