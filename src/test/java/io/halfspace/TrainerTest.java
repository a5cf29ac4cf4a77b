package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.SparseRow;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainerTest {
  private static final Trainer QUICK =
      Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(30));

  @Test
  void bothPresetsLearnDigitsWithNoSettingsAndShowWhatTheyChose() {
    Split<Integer> digits = Samples.digits().holdOut(0.5, 42);
    for (Trainer trainer : List.of(Trainer.softmax(), Trainer.svm())) {
      Classifier<Integer> model = trainer.fit(digits.train());
      Settings settings = model.settings();

      assertThat(model.evaluate(digits.test()).accuracy()).isGreaterThan(0.945);
      assertThat(settings.scaling()).isEqualTo(Scaling.automatic());
      assertThat(settings.regularizer())
          .isEqualTo(Regularizer.l2(settings.chosenLambda().orElseThrow()).toString());
      assertThat(settings.lambdaCandidates().keySet())
          .anyMatch(l -> l > settings.chosenLambda().orElseThrow())
          .anyMatch(l -> l < settings.chosenLambda().orElseThrow());
      assertThat(settings.batchSize()).isBetween(1, digits.train().size());
      assertThat(settings.steps()).isEqualTo(model.history().steps());
      assertThat(settings.toString()).contains("(chosen)", "held-out log loss");
    }
  }

  @Test
  void aWiderMarginOnlyScalesTheDefaultModel() {
    Dataset<String> iris = Samples.iris();
    for (Loss loss : List.of(Loss.hinge(10), Loss.hinge(0.01), Loss.squaredHinge(100))) {
      assertThat(Trainer.of(loss).fit(iris).evaluate(iris).accuracy())
          .as("%s", loss)
          .isGreaterThanOrEqualTo(0.96);
    }
  }

  @Test
  void theChosenSettingsCanBeGivenBack() {
    Classifier<String> chosen = Trainer.svm().fit(Samples.iris());
    Trainer spelledOut =
        Trainer.of(Loss.hinge(1))
            .withScaling(chosen.settings().scaling())
            .withRegularizer(Regularizer.l2(chosen.settings().chosenLambda().orElseThrow()));

    assertThat(flat(spelledOut.fit(Samples.iris()))).isEqualTo(flat(chosen));
  }

  @ParameterizedTest
  @CsvSource({"2, 1, 2", "3, 1, 3", "4, 500, 2", "300, 17, 300"})
  void theDefaultsFitOddShapes(int rows, int features, int classes) {
    Random random = new Random(1);
    double[][] x =
        Stream.generate(() -> random.doubles(features).toArray())
            .limit(rows)
            .toArray(double[][]::new);
    Dataset<Integer> data = Dataset.of(x, IntStream.range(0, rows).map(i -> i % classes).toArray());

    for (Trainer trainer : List.of(QUICK, QUICK.withLoss(Loss.hinge()))) {
      assertThat(trainer.fit(data).evaluate(data).accuracy()).isGreaterThan(0.6);
    }
  }

  @Test
  void rowsThatSayNothingGiveTheSharesOfTheClasses() {
    Dataset<Integer> blank = Dataset.of(new double[8][3], new int[] {0, 1, 1, 1, 0, 1, 1, 1});
    for (Dataset<Integer> data : List.of(blank, Fixtures.sparse(blank))) {
      for (Trainer trainer :
          List.of(
              Trainer.softmax(),
              Trainer.logisticRegression(1),
              Trainer.softmax().withRegularizer(Regularizer.none()))) {
        assertThat(trainer.fit(data).probability(new double[] {1, 2, 3}, 1))
            .isCloseTo(0.75, within(1e-3));
      }
      assertThat(Trainer.svm().fit(data).predict(new double[3])).isEqualTo(1);
    }
  }

  @Test
  void aDeclaredClassWithoutRowsGetsAScoreButNeverWins() {
    Dataset<Integer> data = clouds(60, 2, 2, 2, 1).withClasses(List.of(-1, 0, 1));
    for (Trainer trainer :
        List.of(
            Trainer.softmax(),
            Trainer.svm(),
            Trainer.logisticRegression(1).withBalancedClassWeights())) {
      Classifier<Integer> model = trainer.fit(data);

      assertThat(model.classes()).containsExactly(-1, 0, 1);
      assertThat(model.predict(data)).containsOnly(0, 1);
    }
  }

  @Test
  void aWithMethodLeavesItsTrainerAsItWasAndTrainingLeavesTheArrays() {
    double[][] x = Fixtures.rows(Samples.iris());
    Dataset<String> data = Dataset.of(x, Samples.iris().labels());
    double[][] initial = new double[3][4];
    Trainer trainer = QUICK.withInitialWeights(initial, new double[3]);
    double[] before = flat(trainer.fit(data));

    assertThat(initial).isDeepEqualTo(new double[3][4]);
    initial[0][0] = 9;
    assertThat(flat(trainer.withLoss(Loss.hinge()).withSeed(5).fit(data))).isNotEqualTo(before);

    assertThat(flat(trainer.fit(data))).isEqualTo(before);
    assertThat(x).isDeepEqualTo(Fixtures.rows(Samples.iris()));
  }

  @Test
  void randomInitialWeightsHaveTheGivenDeviationAndFollowTheSeed() {
    Dataset<Integer> data = clouds(4, 1000, 2, 1, 1);
    Trainer untrained =
        Trainer.softmax()
            .withScaling(Scaling.none())
            .withRandomInitialWeights(0.01)
            .withOptimizer(Optimizer.sgd(1).withSteps(1).withSchedule((step, steps) -> 0));
    double[] w = untrained.fit(data).weights()[1];

    assertThat(Math.sqrt(Regularizer.l2(1e-3).value(w))).isCloseTo(0.01, withinPercentage(10));
    assertThat(untrained.fit(data).bias()).containsOnly(0.0);
    assertThat(w)
        .isEqualTo(untrained.fit(data).weights()[1])
        .isNotEqualTo(untrained.withSeed(1).fit(data).weights()[1]);
  }

  @Test
  void mirroringMakesTheTemplatesSymmetricAndSparesTheHeldOutRows() {
    Dataset<Integer> digits = Samples.digits().range(0, 100);
    Trainer trainer =
        Trainer.softmax()
            .withMirroring()
            .withOptimizer(Optimizer.sgd(0.1))
            .withRegularizer(Regularizer.none());
    Split<Integer> split = digits.holdOut(0.2, 0);

    Classifier<Integer> model = trainer.withEarlyStopping(0.2).fit(digits);

    double[] w = model.weights()[3];
    assertThat(w)
        .containsExactly(
            IntStream.range(0, 64).mapToDouble(j -> w[j / 8 * 8 + 7 - j % 8]).toArray(),
            within(1e-5));
    assertThat(model.settings().batchSize()).isEqualTo(2 * 80);
    assertThat(model.history().epochs())
        .isEqualTo(trainer.withEarlyStopping(split.test()).fit(split.train()).history().epochs());
  }

  @Test
  void theKernelsSayWhyTheyAreInUse() {
    boolean flagged = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    Kernels kernels = Kernels.inUse();

    assertThat(kernels.reason().contains("without --add-modules jdk.incubator.vector"))
        .isEqualTo(!flagged);
    assertThat(kernels.vectorApi()).isEqualTo(kernels.reason().contains("supports it"));
  }

  @Test
  void oneClassIsRefusedHoweverItComesAbout() {
    Dataset<String> two = Samples.iris().range(0, 100);

    assertRefused(() -> QUICK.fit(two.range(0, 50)), "50", "one class setosa");
    assertRefused(
        () -> QUICK.fit(two.withClasses(two.classes()).range(50, 100)), "one class versicolor");
    assertRefused(
        () -> QUICK.withClassWeights(Map.of("setosa", 0)).fit(two), "one class versicolor");
  }

  @Test
  void aBorrowedArrayThatLaterGetsANaNIsNamed() {
    double[][] x = Fixtures.rows(Samples.iris());
    Dataset<String> data = Dataset.of(x, Samples.iris().labels());
    x[120][2] = Double.NaN;

    for (Trainer trainer :
        List.of(
            QUICK,
            Trainer.logisticRegression(1),
            Trainer.svm()
                .withScaling(Scaling.none())
                .withRegularizer(Regularizer.none())
                .withOptimizer(Optimizer.sgd(0.1)))) {
      assertRefused(() -> trainer.fit(data), "Row 120, column 2", "NaN");
    }
  }

  @Test
  void aModelThatCannotFitIsRefusedBeforeItIsAllocated() {
    List<SparseRow> rows =
        IntStream.range(0, 65_536)
            .mapToObj(j -> SparseRow.of(new int[] {j}, new double[] {1}))
            .toList();
    Dataset<Integer> data = Dataset.of(Rows.ofSparse(rows), IntStream.range(0, 65_536).toArray());

    assertRefused(
        () -> Trainer.softmax().fit(data), "65536 classes", "65536 features", "too large");
  }

  @Test
  void badSettingsAreRefusedWhereTheyAreGiven() {
    assertRefused(() -> QUICK.withThreads(0), "threads", "0");
    assertRefused(() -> QUICK.withPatience(0), "patience", "0");
    assertRefused(() -> QUICK.withEarlyStopping(1), "fraction", "1.0");
    assertRefused(() -> QUICK.withCalibration(Double.NaN), "fraction", "NaN");
    assertRefused(() -> QUICK.withRandomInitialWeights(-1), "deviation", "-1.0");
    assertRefused(() -> Trainer.logisticRegression(0), "C", "0.0");
    assertRefused(
        () -> QUICK.withInitialWeights(new double[][] {{0, Double.NaN}}, new double[1]),
        "row 0, column 1",
        "NaN");
    assertRefused(
        () -> QUICK.withInitialWeights(new double[4][3], new double[4]).fit(Samples.iris()),
        "4 rows of length [3]",
        "3 rows of length [4]");
  }
}
