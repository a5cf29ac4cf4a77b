package io.halfspace.engine;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.util.Arrays;

/**
 * Renumbers sparse columns in the order in which training meets them. That leaves out those that it
 * never sees, whose weights would stay at zero, and it packs the common ones, which come early,
 * into few cache lines.
 */
final class UsedColumns {
  private static final int MANY = 1 << 14;
  private static final int ROWS_PER_TASK = 512;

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
        || !plan.mayRearrangeWeights()
        || plan.start != null && plan.warmStart() == null) {
      return all(width);
    }
    int[] places = new int[width];
    Arrays.fill(places, -1);
    int[] kept = new int[width];
    int count = 0;
    for (int i = 0; i < sparse.size(); i++) {
      for (int j : sparse.indices(i)) {
        if (places[j] < 0) {
          kept[count] = j;
          places[j] = count++;
        }
      }
    }
    if (plan.warmStart() != null) {
      for (double[] row : plan.warmStart().scorer().parameters().weights()) {
        for (int j = 0; j < Math.min(width, row.length); j++) {
          if (places[j] < 0 && row[j] != 0) {
            kept[count] = j;
            places[j] = count++;
          }
        }
      }
    }
    // Renumbering copies the indices, which does not pay for a few columns that are all in use.
    return count == 0 || count > 0.75 * width && width < MANY
        ? all(width)
        : new UsedColumns(width, places, Arrays.copyOf(kept, count));
  }

  /**
   * The kept columns of some rows. Their indices no longer ascend, so they are for reading whole.
   */
  Storage select(Storage features, Team team) {
    if (places == null) {
      return features;
    }
    int[][] indices = new int[features.size()][];
    double[][] values = new double[features.size()][];
    team.forRanges(
        indices.length,
        ROWS_PER_TASK,
        (from, to, worker) -> {
          for (int i = from; i < to; i++) {
            int[] columns =
                features instanceof SparseStorage sparse
                    ? sparse.indices(i)
                    : Shuffle.range(0, width);
            double[] row =
                features instanceof SparseStorage sparse ? sparse.values(i) : features.row(i);
            int[] renumbered = new int[columns.length];
            int count = 0;
            for (int k = 0; k < columns.length; k++) {
              renumbered[k] = places[columns[k]];
              count += renumbered[k] >= 0 ? 1 : 0;
            }
            indices[i] = count == columns.length ? renumbered : new int[count];
            values[i] = count == columns.length ? row : new double[count];
            for (int k = 0, at = 0; count < columns.length && at < count; k++) {
              if (renumbered[k] >= 0) {
                indices[i][at] = renumbered[k];
                values[i][at++] = row[k];
              }
            }
          }
        });
    return new SparseStorage(indices, values, kept.length);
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

  /** Puts the entries back in their columns, with zeros between, in a new array. */
  double[] expand(double[] selected) {
    if (kept == null) {
      return selected.clone();
    }
    double[] full = new double[width];
    for (int k = 0; k < kept.length; k++) {
      full[kept[k]] = selected[k];
    }
    return full;
  }
}
