package io.halfspace.data;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/** Chooses rows so that each class is represented in proportion. */
final class Strata {
  private Strata() {}

  /** Marks round(fraction·rows) rows, at least one, and never the last row of a class. */
  static boolean[] holdOut(int[] classOfRow, int classes, double fraction, long seed) {
    int[] sizes = new int[classes];
    for (int c : classOfRow) {
      sizes[c]++;
    }
    int[] quotas = quotas(sizes, classOfRow.length, fraction);
    int[] order = Shuffle.range(0, classOfRow.length);
    Shuffle.inPlace(order, new SplittableRandom(seed));
    boolean[] held = new boolean[order.length];
    for (int row : order) {
      held[row] = quotas[classOfRow[row]]-- > 0;
    }
    return held;
  }

  /** Rounds each class's share down, then gives the rows left over to the largest remainders. */
  private static int[] quotas(int[] sizes, int rows, double fraction) {
    int[] quotas = new int[sizes.length];
    List<Integer> withRoom = new ArrayList<>();
    long given = 0;
    for (int c = 0; c < sizes.length; c++) {
      quotas[c] = (int) (fraction * sizes[c]);
      given += quotas[c];
      if (quotas[c] < sizes[c] - 1) {
        withRoom.add(c);
      }
    }
    Require.that(
        given > 0 || !withRoom.isEmpty(),
        "None of the %d rows can be held out, since each is the only one of its class; give more rows",
        rows);
    withRoom.sort(Comparator.comparingDouble(c -> quotas[c] - fraction * sizes[c]));
    long missing = Math.max(1, Math.round(fraction * rows)) - given;
    for (int i = 0; i < Math.min(missing, withRoom.size()); i++) {
      quotas[withRoom.get(i)]++;
    }
    return quotas;
  }

  static int[] where(boolean[] marks, boolean value) {
    int[] rows = new int[marks.length];
    int count = 0;
    for (int row = 0; row < marks.length; row++) {
      if (marks[row] == value) {
        rows[count++] = row;
      }
    }
    return Arrays.copyOf(rows, count);
  }
}
