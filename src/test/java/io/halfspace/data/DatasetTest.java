package io.halfspace.data;

import static io.halfspace.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Fixtures;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class DatasetTest {
  private enum Size {
    SMALL,
    MEDIUM,
    LARGE
  }

  /** Row i is {i}, so that a row tells where it came from. */
  private static double[][] numbered(int rows) {
    return IntStream.range(0, rows).mapToObj(i -> new double[] {i}).toArray(double[][]::new);
  }

  private static List<Integer> origins(Dataset<?> data) {
    return Arrays.stream(Fixtures.rows(data)).map(row -> (int) row[0]).toList();
  }

  @Test
  void classesAreSortedWhateverTheOrderOfTheRows() {
    assertThat(Dataset.of(numbered(3), new int[] {9, -4, 30}).classes()).containsExactly(-4, 9, 30);
    assertThat(Dataset.of(numbered(3), new int[] {30, -4, 9}).classes()).containsExactly(-4, 9, 30);
    assertThat(Dataset.of(numbered(4), new String[] {"9", "-4", "30", "2.5"}).classes())
        .containsExactly("-4", "2.5", "9", "30");
    assertThat(Dataset.of(numbered(3), new String[] {"dog", "cat", "dog"}).classes())
        .containsExactly("cat", "dog");
    Dataset<Size> sizes = Dataset.of(numbered(3), List.of(Size.LARGE, Size.SMALL, Size.LARGE));
    assertThat(sizes.classes()).containsExactly(Size.SMALL, Size.LARGE);
    assertThat(sizes.labels()).containsExactly(Size.LARGE, Size.SMALL, Size.LARGE);
    assertThat(sizes.classIndices()).containsExactly(1, 0, 1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void aCellThatIsNotFiniteIsNamed(double bad) {
    double[][] doubles = new double[40][19];
    float[][] floats = new float[40][19];
    doubles[37][18] = bad;
    floats[37][18] = (float) bad;

    assertRefused(() -> Dataset.of(doubles, new int[40]), "Row 37, column 18", "" + bad);
    assertRefused(() -> Dataset.of(floats, new int[40]), "Row 37, column 18", "" + bad);
  }

  @Test
  void badShapesAndLabelsAreNamed() {
    assertRefused(
        () -> Dataset.of(new double[][] {{1, 2}, {3}}, new int[2]), "Row 1 has 1", "row 0 has 2");
    assertRefused(() -> Dataset.of(new float[][] {{1}, null}, new int[2]), "Row 1 is null");
    assertRefused(() -> Dataset.of(new double[0][], new int[0]), "0 rows");
    assertRefused(() -> Dataset.of(new double[2][0], new int[2]), "columns", "0");
    assertRefused(() -> Dataset.of(numbered(3), new int[2]), "3 rows", "2 labels");
    assertRefused(() -> Dataset.of(numbered(2), new String[] {"a", null}), "row 1 is null");
    assertRefused(() -> Dataset.of(numbered(2), List.<Object>of(1, "a")), "one Comparable type");
  }

  @Test
  void badWeightsAreNamed() {
    Dataset<Integer> data = Dataset.of(numbered(2), new int[] {0, 1});

    for (double bad : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertRefused(() -> data.withRowWeights(new double[] {1, bad}), "row 1", "" + bad);
    }
    assertRefused(() -> data.withRowWeights(new double[3]), "2 rows", "3 weights");
    assertRefused(() -> data.withRowWeights(new double[2]), "sum", "0.0");
  }

  @Test
  void viewsKeepEachRowWithItsLabelAndWeight() {
    Dataset<String> data =
        Dataset.of(numbered(4), new String[] {"a", "b", "c", "a"})
            .withRowWeights(new double[] {1, 2, 3, 4});
    Dataset<String> subset = data.subset(new int[] {3, 2, 2});

    assertThat(origins(subset)).containsExactly(3, 2, 2);
    assertThat(subset.labels()).containsExactly("a", "c", "c");
    assertThat(subset.rowWeights()).containsExactly(4, 3, 3);
    assertThat(subset.classes()).containsExactly("a", "c");
    assertThat(origins(subset.range(1, 3))).containsExactly(2, 2);
    assertThat(data.withClasses(List.of("d", "c", "b", "a")).range(0, 1).classes())
        .containsExactly("a", "b", "c", "d");
    assertRefused(() -> data.subset(new int[] {4}), "no row 4");
    assertRefused(() -> data.subset(new int[0]), "0 rows");
    assertRefused(() -> data.range(2, 5), "2 to 5", "4 rows");
    assertRefused(() -> data.withClasses(List.of("a", "b")), "Row 2", "label c");
  }

  @Test
  void mappedLabelsMergeAndAreSortedAgain() {
    Dataset<Integer> data = Dataset.of(numbered(3), new int[] {1, 2, 3});

    assertThat(data.mapLabels(label -> -label).classes()).containsExactly(-3, -2, -1);
    assertThat(data.mapLabels(label -> label == 2).labels()).containsExactly(false, true, false);
    assertThat(data.mapLabels(label -> label == 2).classes()).containsExactly(false, true);
    assertRefused(() -> data.mapLabels(label -> null), "label 1", "null");
  }

  @Test
  void changingWhatWasGivenOrReturnedChangesNothing() {
    int[] labels = {0, 1};
    double[] weights = {1, 2};
    Dataset<Integer> data = Dataset.of(numbered(2), labels).withRowWeights(weights);

    labels[0] = 7;
    weights[0] = 7;
    data.rowWeights()[1] = 7;
    data.classIndices()[1] = 7;
    data.rows().row(1)[0] = 7;

    assertThat(data.labels()).containsExactly(0, 1);
    assertThat(data.rowWeights()).containsExactly(1, 2);
    assertThat(origins(data)).containsExactly(0, 1);
  }

  @Test
  void aHoldOutIsAStratifiedPartitionThatLeavesEveryClassATrainingRow() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int rows = 12 + random.nextInt(100);
      int[] labels = random.ints(rows, 1, 40).map(i -> (int) Math.sqrt(40 / i)).toArray();
      Dataset<Integer> data = Dataset.of(numbered(rows), labels);
      double fraction = random.nextDouble(0.01, 0.99);

      Split<Integer> split = data.holdOut(fraction, trial);

      assertThat(origins(split.train())).isSorted();
      assertThat(
              Stream.concat(origins(split.train()).stream(), origins(split.test()).stream())
                  .sorted()
                  .toList())
          .isEqualTo(origins(data));
      assertThat(split.train().classes()).isEqualTo(data.classes());
      for (int label : data.classes()) {
        assertThat((double) Collections.frequency(split.test().labels(), label))
            .isCloseTo(fraction * Collections.frequency(data.labels(), label), within(1.0));
      }
    }
  }

  @Test
  void aHoldOutHasTheRoundedSizeAndDependsOnTheSeed() {
    Dataset<Integer> data =
        Dataset.of(numbered(100), IntStream.range(0, 100).map(i -> i % 7).toArray());

    assertThat(
            DoubleStream.of(1e-9, 0.2, 0.29, 0.5)
                .mapToObj(fraction -> data.holdOut(fraction, 1).test().size()))
        .containsExactly(1, 20, 29, 50);
    assertThat(origins(data.holdOut(0.2, 1).test()))
        .isEqualTo(origins(data.holdOut(0.2, 1).test()))
        .isNotEqualTo(origins(data.holdOut(0.2, 2).test()));
    for (double bad : new double[] {0, 1, 20, Double.NaN}) {
      assertRefused(() -> data.holdOut(bad, 1), "fraction", "" + bad);
    }
    assertRefused(() -> data.range(0, 7).holdOut(0.5, 1), "7 rows", "only one of its class");
  }

  @Test
  void aSparseRowSortsAndCopiesItsPairsAndRefusesBadOnes() {
    int[] indices = {8, 2};
    SparseRow row = SparseRow.of(indices, new double[] {1, 4});

    assertThat(indices).containsExactly(8, 2);
    assertThat(row.indices()).containsExactly(2, 8);
    assertThat(row.values()).containsExactly(4, 1);
    assertRefused(() -> SparseRow.of(new int[] {2, 2}, new double[2]), "Index 2", "twice");
    assertRefused(() -> SparseRow.of(new int[] {-1}, new double[1]), "Index -1");
    assertRefused(() -> SparseRow.of(new int[] {3}, new double[] {Double.NaN}), "index 3", "NaN");
    assertRefused(() -> SparseRow.of(new int[2], new double[1]), "2 indices", "1 values");
  }
}
