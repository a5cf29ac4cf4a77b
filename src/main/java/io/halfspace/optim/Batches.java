package io.halfspace.optim;

import io.halfspace.internal.Shuffle;

/** Deals out mini-batches. Each epoch is shuffled from the seed and its own number. */
final class Batches {
  /** The batch is the rows {@code order[from]} up to {@code order[to]}. */
  final int[] order;

  int from;
  int to;

  private final Run run;
  private final int size;
  private final boolean even;

  /** With {@code even}, an epoch's batches are equally large, since a short one would be noisy. */
  Batches(Run run, int rows, int size, boolean even) {
    this.run = run;
    this.size = size;
    this.even = even;
    order = Shuffle.range(0, rows);
    to = rows;
  }

  static int perEpoch(int rows, int size) {
    return Math.ceilDiv(rows, size);
  }

  void next() {
    from = endsEpoch() ? 0 : to;
    if (from == 0 && size < order.length) {
      for (int i = 0; i < order.length; i++) {
        order[i] = i;
      }
      Shuffle.inPlace(order, run.randomOfEpoch());
    }
    int left = order.length - from;
    to = from + (even ? (left - 1) / perEpoch(left, size) + 1 : Math.min(size, left));
  }

  boolean endsEpoch() {
    return to == order.length;
  }
}
