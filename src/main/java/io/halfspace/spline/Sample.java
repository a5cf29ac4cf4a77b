package io.halfspace.spline;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The training rows on which terms are chosen: all of them, or as many as are quick to search. */
public final class Sample {
  private static final int MOST_ROWS = 1 << 16;
  private static final int MOST_CELLS = 1 << 23;
  private static final int MOST_SCORES = 1 << 19;
  private static final int FEWEST_ROWS = 1 << 8;

  final double[][] rows;
  final int[] labels;
  final int classes;

  /** How many copies of each row there are. */
  final double[] weights;

  final Axis[] axes;

  /** {@code [axis][row]}. */
  final float[][] positions;

  final Team team;

  /**
   * Reads the rows, and lays an axis along each column.
   *
   * @param rowAt gives a row as {@link Expansion} takes it, in an array that it may reuse
   * @param categories for each column the number of its categories, or 0 if it holds numbers
   */
  public Sample(
      IntFunction<double[]> rowAt,
      int[] categories,
      int[] allLabels,
      int classes,
      double[] allWeights,
      Team team) {
    this.classes = classes;
    this.team = team;
    int[] counted = IntStream.range(0, allLabels.length).filter(i -> allWeights[i] > 0).toArray();
    int room = Math.min(MOST_ROWS, Math.min(MOST_CELLS / categories.length, MOST_SCORES / classes));
    int[] chosen =
        Arrays.stream(Shuffle.sample(counted.length, Math.max(FEWEST_ROWS, room)))
            .map(k -> counted[k])
            .toArray();
    labels = Arrays.stream(chosen).map(i -> allLabels[i]).toArray();
    weights = Arrays.stream(chosen).mapToDouble(i -> allWeights[i]).toArray();
    // Only whole weights are counts. Others say how much a row matters, and add no evidence.
    if (Arrays.stream(weights).anyMatch(weight -> weight != Math.rint(weight))) {
      Vectors.scale(weights.length / Vectors.sum(weights), weights);
    }

    rows = new double[chosen.length][];
    double[] lows = Vectors.filled(categories.length, Double.POSITIVE_INFINITY);
    double[] highs = Vectors.filled(categories.length, Double.NEGATIVE_INFINITY);
    int next = 0;
    for (int i : counted) {
      Team.stopIfInterrupted();
      double[] row = rowAt.apply(i);
      for (int j = 0; j < row.length; j++) {
        lows[j] = row[j] < lows[j] ? row[j] : lows[j];
        highs[j] = row[j] > highs[j] ? row[j] : highs[j];
      }
      if (next < chosen.length && chosen[next] == i) {
        rows[next++] = row.clone();
      }
    }

    axes = new Axis[categories.length];
    positions = new float[axes.length][rows.length];
    team.run(
        axes.length,
        (j, worker) -> {
          double[] column = Arrays.stream(rows).mapToDouble(row -> row[j]).toArray();
          axes[j] =
              categories[j] > 0
                  ? Axis.ofCategories(j, categories[j], column, weights)
                  : Axis.ofNumbers(j, lows[j], highs[j], column, weights);
          for (int i = 0; i < column.length; i++) {
            positions[j][i] = (float) axes[j].position(column[i]);
          }
        });
  }

  int size() {
    return rows.length;
  }
}
