package io.halfspace.score;

import io.halfspace.internal.Require;

/** X, some rows after scaling. It hides their storage, the precision and the threads. */
public interface Batch {
  /** The number of rows. */
  int size();

  /** The number of features in a row. */
  int features();

  /** Overwrites {@code out} with row i. */
  void row(int i, double[] out);

  /** X·Wᵀ: overwrites {@code scores[i][c]} with the dot product of row i and {@code weights[c]}. */
  void multiply(double[][] weights, double[][] scores);

  /** Gᵀ·X: adds Σ<sub>i</sub> {@code dScores[i][c]}·(row i) to {@code gradient[c]}. */
  void addWeightGradient(double[][] dScores, double[][] gradient);

  /** Borrows rows, and multiplies them by the textbook loops in double precision. */
  static Batch of(double[][] rows) {
    Require.that(rows.length > 0, "A batch needs at least one row, but has 0 rows");
    return new TextbookBatch(rows);
  }
}
