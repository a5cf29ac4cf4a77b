package io.halfspace.engine;

import io.halfspace.data.Schema;
import io.halfspace.data.storage.SparseStorage;
import io.halfspace.data.storage.Storage;
import io.halfspace.internal.Shuffle;
import java.util.Arrays;

/** Leaves out the sparse columns that training never sees, whose weights would stay at zero. */
final class UsedColumns {
  private final int width;

  /** Each column's new number, or −1; null if all are kept. */
  private final int[] places;

  private final int[] kept;

  private UsedColumns(int width, int[] places, int[] kept) {
    this.width = width;
    this.places = places;
    this.kept = kept;
  }

  static UsedColumns all(int width) {
    return new UsedColumns(width, null, null);
  }

  static UsedColumns of(Storage features, Plan plan) {
    int width = features.width();
    if (!(features instanceof SparseStorage sparse)
        || !plan.score.isLinear()
        || plan.start != null && plan.warmStart() == null) {
      return all(width);
    }
    boolean[] used = new boolean[width];
    for (int i = 0; i < sparse.size(); i++) {
      for (int j : sparse.indices(i)) {
        used[j] = true;
      }
    }
    if (plan.warmStart() != null) {
      for (double[] row : plan.warmStart().scorer().parameters().weights()) {
        for (int j = 0; j < Math.min(width, row.length); j++) {
          used[j] |= row[j] != 0;
        }
      }
    }
    int[] places = new int[width];
    int[] kept = new int[width];
    int count = 0;
    for (int j = 0; j < width; j++) {
      kept[count] = j;
      places[j] = used[j] ? count++ : -1;
    }
    // Renumbering copies the indices, which only pays if many columns go.
    return count == 0 || count > 0.75 * width
        ? all(width)
        : new UsedColumns(width, places, Arrays.copyOf(kept, count));
  }

  /** The kept columns of some rows. */
  Storage select(Storage features) {
    if (places == null) {
      return features;
    }
    int[][] indices = new int[features.size()][];
    double[][] values = new double[features.size()][];
    for (int i = 0; i < indices.length; i++) {
      int[] columns =
          features instanceof SparseStorage sparse ? sparse.indices(i) : Shuffle.range(0, width);
      double[] row = features instanceof SparseStorage sparse ? sparse.values(i) : features.row(i);
      indices[i] = new int[columns.length];
      values[i] = new double[columns.length];
      int count = 0;
      for (int k = 0; k < columns.length; k++) {
        indices[i][count] = places[columns[k]];
        values[i][count] = row[k];
        count += places[columns[k]] >= 0 ? 1 : 0;
      }
      indices[i] = count == columns.length ? indices[i] : Arrays.copyOf(indices[i], count);
      values[i] = count == columns.length ? row : Arrays.copyOf(values[i], count);
    }
    return new SparseStorage(indices, values, Schema.numbers(kept.length));
  }

  /** A new array of the kept entries. */
  double[] select(double[] full) {
    if (kept == null) {
      return full.clone();
    }
    double[] selected = new double[kept.length];
    for (int k = 0; k < kept.length; k++) {
      selected[k] = full[kept[k]];
    }
    return selected;
  }

  /** Puts the entries back in their columns, with zeros between; may return its argument. */
  double[] expand(double[] selected) {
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
