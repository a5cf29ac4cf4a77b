package io.halfspace.design;

import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.Arrays;

/** Leaves out the sparse columns that training never sees, whose weights would stay at zero. */
public final class UsedColumns {
  /** Renumbering copies the indices, which does not pay if most columns are in use. */
  private static final double WORTH_COPYING = 0.75;

  private final int width;

  /** Ascending; null if all are kept. */
  private final int[] kept;

  private UsedColumns(int width, int[] kept) {
    this.width = width;
    this.kept = kept;
  }

  /** Keeps every column. */
  public static UsedColumns all(int width) {
    return new UsedColumns(width, null);
  }

  /** Keeps the columns that have a value in some row, or a weight already. */
  public static UsedColumns of(Storage features, double[][] weights) {
    int width = features.width();
    if (!(features instanceof SparseStorage sparse)) {
      return all(width);
    }
    boolean[] used = new boolean[width];
    for (int i = 0; i < sparse.size(); i++) {
      for (int j : sparse.indices(i)) {
        used[j] = true;
      }
    }
    for (double[] row : weights) {
      for (int j = 0; j < row.length; j++) {
        used[j] |= row[j] != 0;
      }
    }
    int[] kept = new int[width];
    int count = 0;
    for (int j = 0; j < width; j++) {
      if (used[j]) {
        kept[count++] = j;
      }
    }
    return count == 0 || count > WORTH_COPYING * width
        ? all(width)
        : new UsedColumns(width, Arrays.copyOf(kept, count));
  }

  /** How many of the columns before this one are kept. */
  public int keptBefore(int column) {
    int found = kept == null ? column : Arrays.binarySearch(kept, column);
    return found >= 0 ? found : -found - 1;
  }

  /** The kept columns of some rows. */
  public Storage select(Storage features) {
    if (kept == null) {
      return features;
    }
    int[] places = new int[width];
    Arrays.fill(places, -1);
    for (int k = 0; k < kept.length; k++) {
      places[kept[k]] = k;
    }
    return SparseStorage.of(features).renumbered(j -> places[j], kept.length);
  }

  /** A new array of the kept entries; those that {@code full} is too short for are zero. */
  public double[] select(double[] full) {
    if (kept == null) {
      return Arrays.copyOf(full, width);
    }
    double[] selected = new double[kept.length];
    for (int k = 0; k < kept.length && kept[k] < full.length; k++) {
      selected[k] = full[kept[k]];
    }
    return selected;
  }

  /** The entries back in their columns, with zeros between; the array itself if all are kept. */
  public double[] expand(double[] selected) {
    if (kept == null) {
      return selected;
    }
    double[] full = new double[width];
    for (int k = 0; k < kept.length; k++) {
      full[kept[k]] = selected[k];
    }
    return full;
  }
}
