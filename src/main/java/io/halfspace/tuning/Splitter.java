package io.halfspace.tuning;

import io.halfspace.internal.Groups;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.search.Dealer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A way to choose the rows of each fold. */
@FunctionalInterface
interface Splitter {
  /**
   * What is to be split.
   *
   * @param size the rows of the data set
   * @param counted the numbers of those that have weight, rising
   * @param classOfRow the class of each counted row
   */
  record Input(int size, int[] counted, int[] classOfRow, int folds, long seed) {
    void requireRows(long least) {
      Require.that(
          least <= counted.length,
          "%d folds need at least %d rows, but there are %d; use fewer folds",
          folds,
          least,
          counted.length);
    }
  }

  /** The fold of each number, as places among the counted rows. */
  IntFunction<Fold> split(Input input);

  static Splitter stratified() {
    return input -> {
      input.requireRows(input.folds);
      return partition(Dealer.deal(input.classOfRow, input.folds, input.seed));
    };
  }

  static Splitter grouped(List<?> groups) {
    List<?> copy = new ArrayList<>(groups);
    return input -> {
      Groups.check(copy, input.size);
      List<?> counted = Arrays.stream(input.counted).mapToObj(copy::get).toList();
      return partition(new Groups(counted, input.classOfRow, input.seed).folds(input.folds));
    };
  }

  /** The test parts are equally long and end at the last row, as in scikit-learn. */
  static Splitter forward() {
    return input -> {
      input.requireRows(input.folds + 1L);
      int length = input.counted.length / (input.folds + 1);
      return k -> {
        int start = input.counted.length - (input.folds - k) * length;
        return new Fold(Shuffle.range(0, start), Shuffle.range(start, start + length));
      };
    };
  }

  static Splitter given(List<Fold> folds) {
    List<Fold> copy = List.copyOf(folds);
    return input ->
        k -> new Fold(places(copy.get(k).train, k, input), places(copy.get(k).test, k, input));
  }

  private static int[] places(int[] rows, int fold, Input input) {
    for (int row : rows) {
      if (row < 0 || row >= input.size) {
        throw Require.failure(
            "Fold %d names row %d, but the data has the rows 0 to %d; give the data that the folds were made for",
            fold, row, input.size - 1);
      }
    }
    return Arrays.stream(rows)
        .map(row -> Arrays.binarySearch(input.counted, row))
        .filter(place -> place >= 0)
        .toArray();
  }

  private static IntFunction<Fold> partition(int[] foldOfRow) {
    return k ->
        new Fold(
            IntStream.range(0, foldOfRow.length).filter(row -> foldOfRow[row] != k).toArray(),
            IntStream.range(0, foldOfRow.length).filter(row -> foldOfRow[row] == k).toArray());
  }
}
