package io.halfspace.search;

import io.halfspace.internal.Shuffle;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Deals rows into folds so that every fold has its share of each class. */
public final class Dealer {
  private Dealer() {}

  /** The fold of each row: shuffled rows are dealt like cards, one class after another. */
  public static int[] deal(int[] classOfRow, int folds, long seed) {
    int classes = 0;
    for (int c : classOfRow) {
      classes = Math.max(classes, c + 1);
    }
    int[] next = new int[classes + 1];
    for (int c : classOfRow) {
      next[c + 1]++;
    }
    for (int c = 1; c < next.length; c++) {
      next[c] += next[c - 1];
    }
    int[] order = Shuffle.range(0, classOfRow.length);
    Shuffle.inPlace(order, new SplittableRandom(seed));
    int[] foldOfRow = new int[order.length];
    for (int row : order) {
      foldOfRow[row] = next[classOfRow[row]]++ % folds;
    }
    return foldOfRow;
  }

  /**
   * About {@code count} random rows, ascending. Only the largest classes are thinned out, since the
   * rows of a rare class say the most.
   */
  public static int[] sample(int[] classOfRow, int classes, int count, long seed) {
    int[] left = new int[classes];
    for (int c : classOfRow) {
      left[c]++;
    }
    int[] sizes = left.clone();
    Arrays.sort(sizes);
    int rest = count;
    int whole = 0;
    while (whole < classes - 1 && sizes[whole] <= rest / (classes - whole)) {
      rest -= sizes[whole++];
    }
    int[] wanted = new int[classes];
    int total = 0;
    for (int c = 0; c < classes; c++) {
      wanted[c] = Math.min(left[c], rest / (classes - whole));
      total += wanted[c];
    }
    SplittableRandom random = new SplittableRandom(seed);
    int[] rows = new int[total];
    for (int row = 0, taken = 0; taken < total; row++) {
      int c = classOfRow[row];
      if (random.nextInt(left[c]--) < wanted[c]) {
        wanted[c]--;
        rows[taken++] = row;
      }
    }
    return rows;
  }
}
