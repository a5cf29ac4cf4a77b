package io.halfspace.tuning;

import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Stratified folds of one data set. Each is made when it is asked for, so many take no memory. */
final class Folds<L> {
  private final Dataset<L> data;
  private final int count;
  private final int[] foldOfRow;
  private final List<String> warnings;

  Folds(Dataset<L> given, int count, long seed) {
    double[] weights = given.rowWeights();
    int[] counted = IntStream.range(0, given.size()).filter(row -> weights[row] > 0).toArray();
    Require.that(
        count <= counted.length,
        "%d folds need at least %d rows, but there are %d; use fewer folds",
        count,
        count,
        counted.length);
    Dataset<L> rows = given.subset(counted);
    this.data = rows.withClasses(rows.classes());
    this.count = count;

    int[] classOfRow = data.classIndices();
    int[] sizes = new int[data.classes().size()];
    for (int c : classOfRow) {
      sizes[c]++;
    }
    // Deal the shuffled rows like cards, each class going on from where the one before it ended.
    int[] next = new int[sizes.length];
    for (int c = 1; c < sizes.length; c++) {
      next[c] = next[c - 1] + sizes[c - 1];
    }
    int[] order = Shuffle.range(0, data.size());
    Shuffle.inPlace(order, new SplittableRandom(seed));
    foldOfRow = new int[order.length];
    for (int row : order) {
      foldOfRow[row] = next[classOfRow[row]]++ % count;
    }
    warnings = judge(sizes);
  }

  int count() {
    return count;
  }

  List<String> warnings() {
    return warnings;
  }

  Split<L> split(int fold) {
    return new Split<>(where(row -> foldOfRow[row] != fold), where(row -> foldOfRow[row] == fold));
  }

  private Dataset<L> where(IntPredicate condition) {
    return data.subset(IntStream.range(0, data.size()).filter(condition).toArray());
  }

  private List<String> judge(int[] sizes) {
    int[] present = IntStream.range(0, sizes.length).filter(c -> sizes[c] > 0).toArray();
    Require.that(
        present.length > 2 || Arrays.stream(present).filter(c -> sizes[c] > 1).count() == 2,
        "Every fold must leave two classes to train on, but the rows per class are %s; give more rows",
        describe(Arrays.stream(present), sizes));
    int[] rare = Arrays.stream(present).filter(c -> sizes[c] < count).toArray();
    if (rare.length == 0) {
      return List.of();
    }
    String warning =
        Text.format(
            "Some of the %d folds cannot test these classes, which have too few rows: %s",
            count, describe(Arrays.stream(rare), sizes));
    CrossValidation.warn(warning);
    return List.of(warning);
  }

  private String describe(IntStream classes, int[] sizes) {
    return Text.list(classes.mapToObj(c -> data.classes().get(c) + ": " + sizes[c]).toList());
  }
}
