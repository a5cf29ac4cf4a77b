package io.halfspace.score.batch;

import io.halfspace.score.Parameters;
import io.halfspace.storage.Storage;

/**
 * A layout of W for sparse rows of many classes. Each row of weights holds five classes, column by
 * column, so that one cache line serves all five where the usual layout would miss five times.
 */
public final class Interleaved {
  static final int GROUP = 5;

  /** A smaller W stays in cache anyway. */
  private static final int LEAST_WEIGHTS = 1 << 17;

  private Interleaved() {}

  /** Whether batches of these rows understand the layout, and gain from it. */
  public static boolean suits(Storage rows, int classes) {
    return classes >= GROUP - 1
        && (long) classes * rows.width() >= LEAST_WEIGHTS
        && StoredBatch.isWorthSkippingZeros(rows);
  }

  /** Zeros in this layout; the last row may have classes to spare. */
  public static Parameters zeros(int classes, int features) {
    return Parameters.of(
        new double[(classes + GROUP - 1) / GROUP][GROUP * features], new double[classes]);
  }

  /** Overwrites {@code out} with the weights of class c, whichever layout they are in. */
  public static void copyClass(double[][] weights, int c, double[] out) {
    int group = group(weights, out.length);
    double[] row = weights[c / group];
    for (int j = 0, at = c % group; j < out.length; j++, at += group) {
      out[j] = row[at];
    }
  }

  /** The classes in a row of W. */
  static int group(double[][] weights, int features) {
    return weights[0].length == GROUP * features ? GROUP : 1;
  }
}
