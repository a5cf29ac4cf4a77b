package io.halfspace.tuning;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.tuning.CrossValidationTest.numbered;
import static io.halfspace.tuning.CrossValidationTest.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.regularizer.Regularizer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class HonestValidationTest {
  private static final Trainer TRAINER = Trainer.softmax().withRegularizer(Regularizer.l2(0.01));
  private static final Dataset<Integer> ELEVEN = numbered(0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0);

  @Test
  void copiesOfSubjectsWithNoSignalScoreByChanceInGroupedFolds() {
    Random random = new Random(1);
    double[][] subjects = new double[60][];
    Arrays.setAll(subjects, s -> random.doubles(100).toArray());
    List<Integer> groups = IntStream.range(0, 300).mapToObj(row -> row / 5).toList();
    Dataset<Integer> data =
        Dataset.of(
            groups.stream().map(s -> subjects[s]).toArray(double[][]::new),
            groups.stream().map(s -> s % 2).toList());
    assertThat(CrossValidation.of(5).score(TRAINER, data).mean()).isGreaterThan(0.95);
    // Sixty tosses of a coin have a deviation of 0.065.
    assertThat(CrossValidation.grouped(5, groups).score(Trainer.softmax(), data).mean())
        .isBetween(0.35, 0.65);
  }

  @Test
  void groupedFoldsTestEveryRowOnceAndPartNoGroup() {
    Random random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      int folds = 2 + random.nextInt(4);
      List<Integer> groups = random.ints(400, 0, 80).boxed().toList();
      boolean pure = trial % 2 == 0;
      Dataset<Integer> data =
          numbered(groups.stream().mapToInt(g -> pure ? g % 3 : random.nextInt(3)).toArray());
      List<Split<Integer>> splits =
          CrossValidation.grouped(folds, groups).withSeed(trial).splits(data);
      assertThat(splits.stream().flatMap(split -> numbers(split.test()).stream()).sorted())
          .isEqualTo(numbers(data));
      for (Split<Integer> split : splits) {
        assertThat(numbers(split.train()).stream().map(groups::get))
            .hasSize(400 - split.test().size())
            .doesNotContainAnyElementsOf(numbers(split.test()).stream().map(groups::get).toList());
        for (int label : data.classes()) {
          double share =
              (double) Collections.frequency(split.test().labels(), label)
                  / Collections.frequency(data.labels(), label);
          assertThat(share * folds).isBetween(0.8, 1.2);
        }
      }
      assertThat(
              numbers(
                  CrossValidation.grouped(folds, groups).withSeed(-1).splits(data).get(0).test()))
          .isNotEqualTo(numbers(splits.get(0).test()));
    }
  }

  @Test
  void aHoldOutKeepsGroupsTogether() {
    Split<Integer> split = ELEVEN.range(0, 8).holdOut(0.25, 1, List.of("aabbccdd".split("")));
    assertThat(numbers(split.test()))
        .isIn(List.of(0, 1), List.of(2, 3), List.of(4, 5), List.of(6, 7));
    assertThat(numbers(split.train()))
        .hasSize(6)
        .doesNotContainAnyElementsOf(numbers(split.test()));
  }

  // Expected rows: scikit-learn 1.9.1, TimeSeriesSplit(3) of 11 rows.
  @Test
  void forwardFoldsTrainOnThePastAlone() {
    List<Split<Integer>> splits = CrossValidation.forward(3).splits(ELEVEN);
    assertThat(splits.stream().map(split -> numbers(split.test())))
        .containsExactly(List.of(5, 6), List.of(7, 8), List.of(9, 10));
    assertThat(splits.stream().map(split -> numbers(split.train())))
        .containsExactly(
            numbers(ELEVEN.range(0, 5)), numbers(ELEVEN.range(0, 7)), numbers(ELEVEN.range(0, 9)));
  }

  @Test
  void ownFoldsAndGroupsCountRowsOfWeightZeroAndThenLeaveThemOut() {
    Dataset<Integer> data = ELEVEN.withRowWeights(new double[] {0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1});
    Split<Integer> own =
        CrossValidation.of(List.of(Fold.of(new int[] {9, 0, 2}, new int[] {5, 6, 7})))
            .splits(data)
            .get(0);
    assertThat(numbers(own.train())).containsExactly(9, 2);
    assertThat(numbers(own.test())).containsExactly(6, 7);
    assertThat(
            CrossValidation.grouped(2, List.of("aaaaaabbbbb".split(""))).splits(data).stream()
                .map(split -> numbers(split.test())))
        .containsExactlyInAnyOrder(List.of(1, 2, 3, 4), List.of(6, 7, 8, 9, 10));
  }

  @Test
  void oneValidationSetServesScoreSearchAndChooseLambda() {
    Split<String> iris = Samples.iris().holdOut(0.3, 1);
    CrossValidation once = CrossValidation.against(iris.test()).withMetric(Metric.logLoss());
    double byHand = TRAINER.fit(iris.train()).evaluate(iris.test()).logLoss();
    assertThat(once.score(TRAINER, iris.train()).values()).containsExactly(byHand);

    Grid grid =
        Grid.of(TRAINER)
            .vary("lambda", List.of(10.0, 0.01), (t, l) -> t.withRegularizer(Regularizer.l2(l)));
    SearchResult<String> result = once.search(grid, iris.train());
    assertThat(result.classifier().evaluate(iris.test()).logLoss()).isEqualTo(byHand);

    LambdaPath<String> path = once.chooseLambda(TRAINER, iris.train(), Regularizer::l2, 10, 0.01);
    assertThat(path.lambda()).isEqualTo(0.01);
    assertThat(path + " " + result + " " + path.best().scores()).doesNotContain("NaN");
  }

  @Test
  void refusesFoldsThatCannotWork() {
    assertRefused(() -> Fold.of(new int[] {0, 1}, new int[] {2, 1}), "Row 1 is both");
    assertRefused(() -> own(new int[] {0, 1}, 11), "Fold 0 names row 11", "0 to 10");
    assertRefused(() -> own(new int[] {0, 2}, 1), "fold 0 leaves 1");
    assertRefused(() -> own(new int[] {0, 1}), "no row to test");
    assertRefused(() -> CrossValidation.of(List.of()), "at least 1");
    assertRefused(() -> CrossValidation.forward(11).splits(ELEVEN), "at least 12 rows");
    assertRefused(
        () -> CrossValidation.grouped(2, List.of(1, 2)).splits(ELEVEN), "11 rows but 2 groups");
    assertRefused(
        () -> CrossValidation.grouped(2, Collections.nCopies(11, null)).splits(ELEVEN),
        "row 0 is null");
    assertRefused(
        () -> CrossValidation.grouped(2, Collections.nCopies(11, "a")).splits(ELEVEN),
        "2 groups, but there are 1");
  }

  private static void own(int[] train, int... test) {
    CrossValidation.of(List.of(Fold.of(train, test))).splits(ELEVEN);
  }
}
