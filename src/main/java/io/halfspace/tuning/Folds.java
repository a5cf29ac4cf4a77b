package io.halfspace.tuning;

import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The folds of one data set. Each is made when it is asked for, so many take no memory. */
final class Folds<L> {
  private final int count;
  private final IntFunction<Split<L>> splits;
  private final List<String> warnings;

  private Folds(int count, IntFunction<Split<L>> splits, List<String> warnings) {
    this.count = count;
    this.splits = splits;
    this.warnings = warnings;
    warnings.forEach(CrossValidation::warn);
  }

  /** Folds of the rows that have weight. Every part has the same list of classes. */
  static <L> Folds<L> of(Dataset<L> given, int count, Splitter splitter, long seed) {
    double[] weights = given.rowWeights();
    int[] counted = IntStream.range(0, given.size()).filter(row -> weights[row] > 0).toArray();
    Dataset<L> rows = given.subset(counted);
    Dataset<L> data = rows.withClasses(rows.classes());
    IntFunction<Fold> folds =
        splitter.split(new Splitter.Input(given.size(), counted, data.classIndices(), count, seed));
    return new Folds<>(
        count,
        k -> {
          Fold fold = folds.apply(k);
          return new Split<>(data.subset(fold.train), data.subset(fold.test));
        },
        judge(data, count, folds));
  }

  /** One fold, which trains on all the data and tests on other rows. */
  // An evaluation matches labels by value, and refuses those of another type by name.
  @SuppressWarnings("unchecked")
  static <L> Folds<L> of(Dataset<L> data, Dataset<?> validation) {
    return new Folds<>(1, k -> new Split<>(data, (Dataset<L>) validation), List.of());
  }

  int count() {
    return count;
  }

  List<String> warnings() {
    return warnings;
  }

  Split<L> split(int fold) {
    return splits.apply(fold);
  }

  /** Refuses a fold that cannot be trained or tested, and returns the reasons for doubt. */
  private static List<String> judge(Dataset<?> data, int count, IntFunction<Fold> folds) {
    int[] classOfRow = data.classIndices();
    int[] sizes = new int[data.classes().size()];
    for (int c : classOfRow) {
      sizes[c]++;
    }
    BitSet present = classesOf(IntStream.range(0, data.size()).toArray(), classOfRow);
    BitSet untested = new BitSet();
    for (int k = 0; k < count; k++) {
      Fold fold = folds.apply(k);
      int trained = classesOf(fold.train, classOfRow).cardinality();
      if (trained < 2) {
        throw Require.failure(
            "Every fold must leave two classes to train on, but fold %d leaves %d. The rows per class are %s; give more rows or other folds",
            k, trained, describe(data, present, sizes));
      }
      Require.that(
          fold.test.length > 0, "Fold %d has no row to test; give it rows of weight above 0", k);
      BitSet missing = classesOf(fold.test, classOfRow);
      missing.xor(present);
      untested.or(missing);
    }
    return untested.isEmpty()
        ? List.of()
        : List.of(
            Text.format(
                "Some of the %d folds test no row of these classes, whose rows in all are %s",
                count, describe(data, untested, sizes)));
  }

  private static BitSet classesOf(int[] rows, int[] classOfRow) {
    BitSet classes = new BitSet();
    for (int row : rows) {
      classes.set(classOfRow[row]);
    }
    return classes;
  }

  private static String describe(Dataset<?> data, BitSet classes, int[] sizes) {
    return Text.list(
        classes.stream().mapToObj(c -> data.classes().get(c) + ": " + sizes[c]).toList());
  }
}
