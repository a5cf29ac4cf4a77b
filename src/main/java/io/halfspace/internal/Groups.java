package io.halfspace.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Deals whole groups of rows into parts, so that each part has about its share of every class. */
public final class Groups {
  private record Group(List<Integer> rows, Map<Integer, Integer> rowsOfClass) {}

  private final List<Group> groups;
  private final int[] classSizes;
  private final int rows;

  /**
   * Gathers the rows.
   *
   * @param groupOfRow rows with equal values belong together
   */
  public Groups(List<?> groupOfRow, int[] classOfRow, long seed) {
    rows = classOfRow.length;
    check(groupOfRow, rows);
    classSizes = new int[Arrays.stream(classOfRow).max().orElse(0) + 1];
    Map<Object, Group> byName = new LinkedHashMap<>();
    int row = 0;
    for (Object name : groupOfRow) {
      Group group =
          byName.computeIfAbsent(name, any -> new Group(new ArrayList<>(), new TreeMap<>()));
      group.rows.add(row);
      group.rowsOfClass.merge(classOfRow[row], 1, Integer::sum);
      classSizes[classOfRow[row++]]++;
    }
    groups = new ArrayList<>(byName.values());
    Collections.shuffle(groups, new Random(seed));
    // Large groups go first, so that small ones can even the parts out. Sizes within a factor of
    // two count as equal, or the seed would decide nothing.
    groups.sort(Comparator.comparingInt(group -> -Integer.highestOneBit(group.rows.size())));
  }

  /** Refuses anything but one group for each row. */
  public static void check(List<?> groupOfRow, int rows) {
    Require.that(
        groupOfRow.size() == rows,
        "There are %d rows but %d groups; name the group of each row",
        rows,
        groupOfRow.size());
    int row = 0;
    for (Object name : groupOfRow) {
      if (name == null || name.getClass().isArray()) {
        throw Require.failure(
            "The group of row %d is %s; give a value that equals those of its group, such as a string or a number",
            row, name == null ? "null" : "an array");
      }
      row++;
    }
  }

  /** The fold of each row. No fold is empty. */
  public int[] folds(int count) {
    Require.that(
        count <= groups.size(),
        "%d folds need at least %d groups, but there are %d; use fewer folds",
        count,
        count,
        groups.size());
    int[][] held = new int[count][classSizes.length];
    int[] sizes = new int[count];
    int[] foldOfRow = new int[rows];
    for (Group group : groups) {
      int best = 0;
      for (int fold = 1; fold < count; fold++) {
        double gain = crowding(group, held[best]) - crowding(group, held[fold]);
        best = gain > 0 || (gain == 0 && sizes[fold] < sizes[best]) ? fold : best;
      }
      add(group, held[best]);
      sizes[best] += group.rows.size();
      for (int row : group.rows) {
        foldOfRow[row] = best;
      }
    }
    return foldOfRow;
  }

  /** Marks about this share of the rows, at least one group, and never the last rows of a class. */
  public boolean[] holdOut(double fraction) {
    int[] held = new int[classSizes.length];
    int[] kept = new int[classSizes.length];
    List<Group> chosen = new ArrayList<>();
    Group smallest = null;
    for (Group group : groups) {
      boolean canGo =
          group.rowsOfClass.entrySet().stream()
              .allMatch(own -> held[own.getKey()] + own.getValue() < classSizes[own.getKey()]);
      if (canGo && crowding(group, held) / fraction < crowding(group, kept) / (1 - fraction)) {
        add(group, held);
        chosen.add(group);
      } else {
        add(group, kept);
        smallest = canGo ? group : smallest;
      }
    }
    Require.that(
        !chosen.isEmpty() || smallest != null,
        "None of the %d groups can be held out, since each has all the rows of a class; give more groups",
        groups.size());
    boolean[] marks = new boolean[rows];
    for (Group group : chosen.isEmpty() ? List.of(smallest) : chosen) {
      group.rows.forEach(row -> marks[row] = true);
    }
    return marks;
  }

  /** How much the group would add to Σ (a part's rows of a class)² / (all rows of that class). */
  private double crowding(Group group, int[] part) {
    double sum = 0;
    for (Map.Entry<Integer, Integer> own : group.rowsOfClass.entrySet()) {
      int added = own.getValue();
      sum += added * (2.0 * part[own.getKey()] + added) / classSizes[own.getKey()];
    }
    return sum;
  }

  private static void add(Group group, int[] part) {
    group.rowsOfClass.forEach((label, count) -> part[label] += count);
  }
}
