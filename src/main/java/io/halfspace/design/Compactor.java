package io.halfspace.design;

import io.halfspace.internal.Shuffle;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.Arrays;

/**
 * Leaves out the columns that a batch has no value in, in a time that its width plays no part in.
 */
public final class Compactor {
  /** For each column of the batch in hand, its place among them. The rest is stale. */
  private int[] places = new int[0];

  /**
   * Some rows with only the columns that they need.
   *
   * @param rows those rows
   * @param slots the number that each column had before
   */
  public record Compact(Storage rows, int[] slots) {
    /** The rows with all their columns. */
    public static Compact whole(Storage rows) {
      return new Compact(rows, Shuffle.range(0, rows.width()));
    }
  }

  /** The rows with the columns that they use, and those that are {@code wanted}. */
  public Compact compact(Storage rows, int[] wanted) {
    if (!(rows instanceof SparseStorage sparse)) {
      return Compact.whole(rows);
    }
    if (places.length < rows.width()) {
      places = new int[rows.width() + rows.width() / 2];
    }
    int[] slots = new int[(int) Math.min(rows.width(), sparse.entries() + wanted.length + 1)];
    int count = 0;
    for (int i = -1; i < rows.size(); i++) {
      for (int slot : i < 0 ? wanted : sparse.indices(i)) {
        if (places[slot] >= count || slots[places[slot]] != slot) {
          places[slot] = count;
          slots[count++] = slot;
        }
      }
    }
    count = Math.max(1, count); // rows of zeros still need a column
    return new Compact(sparse.renumbered(slot -> places[slot], count), Arrays.copyOf(slots, count));
  }
}
