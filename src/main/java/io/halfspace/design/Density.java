package io.halfspace.design;

import io.halfspace.internal.Shuffle;
import io.halfspace.storage.Storage;

/**
 * How many values are not zero, in a sample of the rows.
 *
 * @param columns the number of columns that have any
 */
record Density(int columns, double nonZerosPerRow) {
  private static final int SAMPLE = 256;

  static Density of(Storage rows) {
    int[] sample = Shuffle.sample(rows.size(), SAMPLE);
    short[] counts = new short[rows.width()];
    rows.forEachNonZero(sample, (_, column, _) -> counts[column]++);
    int columns = 0;
    long nonZeros = 0;
    for (short count : counts) {
      columns += Math.min(1, count);
      nonZeros += count;
    }
    return new Density(columns, (double) nonZeros / sample.length);
  }
}
