package io.halfspace.design;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;

/**
 * Turns features into scores, with the scaling included. It refuses a feature that is not finite.
 * Safe to share between threads.
 */
public sealed interface Scorer permits LinearScorer, PlugInScorer {

  /** Receives the scores of one row, on any thread. */
  @FunctionalInterface
  interface Sink {
    /** Takes the scores of row number {@code row}. */
    void accept(int row, double[] scores);
  }

  /** W and b, not to be changed. */
  Parameters parameters();

  /** The same with a number added to each class's score. */
  Scorer plus(double[] offsets);

  /** The scores of one row, in double. */
  double[] scores(double[] features);

  /** The same for one of some stored rows. */
  double[] scores(Storage features, int row);

  /** A row as doubles. */
  default double[] widen(float[] row) {
    double[] wide = new double[row.length];
    Conversions.convert(row, 0, wide, row.length);
    return wide;
  }

  /**
   * Scores every row, perhaps in float and in arrays that are reused, but so that the winner is the
   * same as in double.
   *
   * @param lead by how much the second of two classes must lead to win; otherwise 0
   */
  default void scoreAll(Storage features, double lead, Team team, Sink sink) {
    scoreAllExactly(features, team, sink);
  }

  /** Scores every row as {@link #scores} does. */
  default void scoreAllExactly(Storage features, Team team, Sink sink) {
    double workPerRow =
        (double) parameters().bias().length
            * (features instanceof SparseStorage ? 64 : features.width());
    team.forRanges(
        features.size(),
        (int) Math.ceil((1 << 17) / (workPerRow + 256)),
        (from, to, _) -> {
          for (int i = from; i < to; i++) {
            sink.accept(i, scores(features, i));
          }
        });
  }

  /** Refuses the first NaN or infinity of row number {@code row}. */
  static void requireFinite(int row, double[] features) {
    int column = Vectors.firstNonFinite(features);
    if (column >= 0) {
      throw Storage.notFinite(row, column, features[column]);
    }
  }
}
