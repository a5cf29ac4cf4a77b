package io.halfspace.storage;

import java.util.Arrays;

/** Rows and their copies, such as mirror images, which are rearranged as they are read. */
final class RearrangedStorage extends Storage {
  private final Storage originals;
  private final int[] source;

  /** Numbers from the size of the originals up stand for copies. */
  private final int[] numbers;

  RearrangedStorage(Storage originals, int[] source, int[] numbers) {
    super(numbers.length, originals.width());
    this.originals = originals;
    this.source = source;
    this.numbers = numbers;
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    if (numbers[row] < originals.size()) {
      originals.read(numbers[row], from, count, out);
      return;
    }
    double[] original = originals.row(numbers[row] - originals.size());
    for (int j = 0; j < count; j++) {
      out[j] = original[source[from + j]];
    }
  }

  @Override
  protected Storage select(int[] indices) {
    return new RearrangedStorage(
        originals, source, Arrays.stream(indices).map(i -> numbers[i]).toArray());
  }
}
