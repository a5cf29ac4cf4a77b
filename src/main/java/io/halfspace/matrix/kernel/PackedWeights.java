package io.halfspace.matrix.kernel;

/**
 * W in float, feature by feature, for steps on one sparse row x at a time. A non-zero then finds
 * the weights of all classes side by side, where one row per class would miss the cache for each. A
 * row is the first {@code count} of its columns and values.
 */
public interface PackedWeights {
  /** So many features of all classes stay in cache while they are unpacked. */
  int FEATURES_PER_BLOCK = 512;

  /** Overwrites {@code scores} with W·x. */
  void multiply(int[] columns, float[] values, int count, double[] scores);

  /** Adds {@code steps[c]}·x to the weights of each class c. */
  void add(double[] steps, int[] columns, float[] values, int count);

  /** The weight of class c for feature j. */
  double get(int c, int j);

  /** Overwrites it. */
  void set(int c, int j, double weight);

  /** Overwrites W, one row per class. */
  default void unpack(double[][] rows, Team team) {
    team.forRanges(
        rows[0].length,
        FEATURES_PER_BLOCK,
        (from, to, _) -> {
          for (int c = 0; c < rows.length; c++) {
            double[] row = rows[c];
            for (int j = from; j < to; j++) {
              row[j] = get(c, j);
            }
          }
        });
  }
}
