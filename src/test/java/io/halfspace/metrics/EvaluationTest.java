package io.halfspace.metrics;

import static io.halfspace.metrics.Evaluations.labelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class EvaluationTest {
  private static final Offset<Double> CLOSE = within(1e-12);
  private static final List<String> PETS = List.of("cat", "dog");
  private static final double[] CAT = {1, 0};
  private static final double[] DOG = {0, 1};

  // Expected values: scikit-learn 1.9.1, sklearn.metrics with sample_weight.
  @Test
  void agreesWithScikitLearn() {
    Evaluation<Integer> e = Evaluations.reference();
    assertThat(e.accuracy()).isEqualTo(0.5);
    assertThat(e.balancedAccuracy()).isCloseTo(0.5003469345484672, CLOSE);
    assertThat(e.topKAccuracy(2)).isCloseTo(0.725, CLOSE);
    assertThat(e.logLoss()).isCloseTo(1.0906512998802567, CLOSE);
    assertThat(e.matthewsCorrelation()).isCloseTo(0.3225560710287452, CLOSE);
    assertThat(e.brierScore()).isCloseTo(0.5974785138253202, CLOSE);
    assertThat(figures(e.metrics(2)))
        .containsExactly(
            new double[] {0.28888888888888886, 0.5416666666666666, 0.37681159420289856, 6}, CLOSE);
    assertThat(figures(e.macroAverage()))
        .containsExactly(
            new double[] {0.47790495756597456, 0.5003469345484672, 0.4779147821739643, 60}, CLOSE);
    assertThat(figures(e.weightedAverage()))
        .containsExactly(new double[] {0.529412894073911, 0.5, 0.5086467907870348, 60}, CLOSE);
    assertThat(e.confusionMatrix().toArray())
        .isDeepEqualTo(
            new double[][] {
              {11.5, 5, 1.25, 3.5},
              {1.5, 9.5, 2.5, 4.25},
              {0.25, 1.25, 3.25, 1.25},
              {4.25, 0.75, 4.25, 5.75}
            });
    assertThat(e.confusionMatrix().count(3, 0)).isEqualTo(4.25);
    assertThat(e.confusionMatrix().mostConfused(2))
        .containsExactly(new Confusion<>(0, 1, 5), new Confusion<>(1, 3, 4.25));
    assertThat(e.baselineAccuracy()).isCloseTo(21.25 / 60, CLOSE);
  }

  @Test
  void aWeightCountsAsThatManyCopies() {
    Random random = new Random(1);
    for (int trial = 0; trial < 30; trial++) {
      double[][] scores = new double[20][];
      Arrays.setAll(scores, i -> random.ints(3, -2, 3).asDoubleStream().toArray());
      Dataset<Integer> data = labelled(IntStream.range(0, 20).mapToObj(i -> i % 3).toList());
      double[] weights =
          IntStream.range(0, 20).mapToDouble(i -> i < 3 ? 1 : random.nextInt(4)).toArray();
      int[] copies =
          IntStream.range(0, 20)
              .flatMap(i -> IntStream.generate(() -> i).limit((long) weights[i]))
              .toArray();
      Evaluation<Integer> weighted =
          Evaluations.of(data.withRowWeights(weights), data.classes(), 1, scores);
      Evaluation<Integer> copied =
          Evaluations.of(
              data.subset(copies),
              data.classes(),
              1,
              Arrays.stream(copies).mapToObj(i -> scores[i]).toArray(double[][]::new));
      assertThat(figures(weighted)).containsExactly(figures(copied), CLOSE);
      assertThat(weighted.topKAccuracy(1)).isEqualTo(weighted.accuracy());
      assertThat(weighted.topKAccuracy(3)).isEqualTo(1);
    }
  }

  @Test
  void matchesLabelsByValueAndCountsUnknownOnesAsWrong() {
    Evaluation<String> e =
        Evaluations.of(labelled(List.of("dog", "ant", "cat", "fox")), PETS, 1, DOG, CAT, CAT, DOG);
    assertThat(e.accuracy()).isEqualTo(0.5);
    assertThat(e.topKAccuracy(9)).isEqualTo(0.5);
    assertThat(e.precision("dog")).isEqualTo(0.5);
    assertThat(e.recall("dog")).isEqualTo(1);
    assertThat(e.f1("fox")).isZero();
    assertThat(e.logLoss()).isInfinite();
    assertThat(e.misclassifiedRows()).containsExactly(1, 3);
    assertThat(e.unknownLabels()).containsExactly("ant", "fox");
    assertThat(e.toString())
        .contains("Labels unknown to the model: [ant, fox]. Their rows (2) count as wrong.");
  }

  @Test
  void aRowOfWeightZeroIsAbsent() {
    Evaluation<String> e =
        Evaluations.of(
            labelled(List.of("dog", "fox")).withRowWeights(new double[] {1, 0}), PETS, 1, DOG, DOG);
    assertThat(e.unknownLabels()).isEmpty();
    assertThat(e.misclassifiedRows()).isEmpty();
    assertThat(e.confusionMatrix().mostConfused(1)).isEmpty();
    assertThat(e.macroAverage().f1()).isEqualTo(1);
    assertThat(e.logLoss()).isCloseTo(Math.log(1 + Math.exp(-1)), CLOSE);
  }

  @Test
  void refusesDataWithNoKnownLabel() {
    Dataset<String> data =
        labelled(List.of("cat.", "dog.")).withClasses(List.of("cat", "cat.", "dog."));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Evaluations.of(data, PETS, 1, CAT, DOG))
        .withMessageContainingAll("[cat, dog]", "[cat., dog.]", "mapLabels");
  }

  @Test
  void theFirstChoiceIsThePredictionEvenAgainstTheScores() {
    Evaluation<String> e =
        Evaluation.of(
            labelled(List.of("cat", "dog", "dog")),
            PETS,
            true,
            receiver -> IntStream.range(0, 3).forEach(row -> receiver.accept(row, 1, CAT)));
    assertThat(e.topKAccuracy(1)).isEqualTo(e.accuracy()).isEqualTo(2.0 / 3);
  }

  @Test
  void logLossIsExactAtExtremeScoresAndNeedsProbabilities() {
    assertThat(Evaluations.ofMargins(labelled(List.of(0)), 1, 5000).logLoss()).isEqualTo(5000);
    assertThatIllegalStateException()
        .isThrownBy(Evaluations.ofMargins(labelled(List.of(0)), 0, 1)::logLoss)
        .withMessageContaining("withCalibration");
  }

  @Test
  void forTwoClassesBrierAndMatthewsAreTheTextbookOnes() {
    double three = Math.log(3); // p = 3/4
    Evaluation<Integer> e =
        Evaluations.ofMargins(
            labelled(List.of(1, 1, 1, 0, 0)), 1, three, three, -three, -three, -three);
    assertThat(e.brierScore()).isCloseTo((4 * 0.0625 + 0.5625) / 5, CLOSE);
    // (TP·TN − FP·FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))
    assertThat(e.matthewsCorrelation()).isCloseTo(2 * 2 / Math.sqrt(2 * 3 * 2 * 3), CLOSE);
    Evaluation<Integer> constant = Evaluations.ofMargins(labelled(List.of(1, 0, 0)), 0, 1, 1, 1);
    assertThat(constant.matthewsCorrelation()).isZero();
    assertThatIllegalStateException()
        .isThrownBy(constant::brierScore)
        .withMessageContaining("The Brier score needs probabilities");
  }

  @Test
  void manyScoresAreNotKeptButAskedForAgain() {
    int size = 3000;
    Dataset<Integer> data = labelled(IntStream.range(0, size).boxed().toList());
    AtomicInteger passes = new AtomicInteger();
    Evaluation<Integer> e =
        Evaluation.of(
            data,
            data.classes(),
            false,
            receiver -> {
              passes.incrementAndGet();
              double[] scores = new double[size];
              for (int row = 0; row < size; row++) {
                int favourite = row == 7 ? 5 : row;
                scores[favourite] = row == 7 ? 2 : 1;
                receiver.accept(row, favourite, scores);
                scores[favourite] = 0;
              }
            });
    assertThat(e.toString()).contains("7 taken for 5");
    assertThat(passes).hasValue(1);
    assertThat(e.roc(5).area()).isCloseTo(1 - 1.0 / (size - 1), CLOSE);
    assertThat(passes).hasValueGreaterThan(1);
  }

  @Test
  void namesBadArguments() {
    Evaluation<Integer> e = Evaluations.reference();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> e.recall(7))
        .withMessageContainingAll("7", "[0, 1, 2, 3]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> e.topKAccuracy(0))
        .withMessageContaining("k must be at least 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Evaluations.of(labelled(PETS), PETS, 1, CAT))
        .withMessageContaining("Row 1 of 2 has no prediction");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Evaluations.of(labelled(PETS), PETS, 1, CAT, new double[3]))
        .withMessageContaining("Row 1 has 3 scores");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Evaluation.of(labelled(PETS), PETS, true, receiver -> receiver.accept(1, 2, DOG)))
        .withMessageContaining("the prediction 2");
    Dataset<String> weightless = labelled(PETS).withRowWeights(new double[] {1, 0}).range(1, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Evaluations.of(weightless, PETS, 1, DOG))
        .withMessageContaining("weight 0");
  }

  @Test
  void printsAReport() {
    Evaluation<String> e =
        Evaluations.of(labelled(List.of("cat", "dog", "dog", "dog")), PETS, 0, CAT, CAT, DOG, DOG);
    assertThat(e)
        .hasToString(
            """
            Accuracy            75.00%  (3 of 4 rows)
            Majority baseline   75.00%  (always predicting dog)
            Balanced accuracy   83.33%

            Class             Precision   Recall      F1  Rows
            cat                  50.00%  100.00%  66.67%     1
            dog                 100.00%   66.67%  80.00%     3
            Macro average        75.00%   83.33%  73.33%     4
            Weighted average     87.50%   75.00%  76.67%     4

            Commonest mistakes: dog taken for cat (1)\
            """);
    assertThat(e.confusionMatrix())
        .hasToString(
            """
            true \\ predicted  cat  dog
            cat                 1    0
            dog                 1    2\
            """);
  }

  @Test
  void aThousandClassesFitOneScreen() {
    Dataset<Integer> data = labelled(IntStream.range(0, 1000).boxed().toList());
    double[][] scores = new double[1000][1000];
    for (int i = 0; i < 1000; i++) {
      scores[i][i == 777 ? 5 : i] = 1;
    }
    Evaluation<Integer> e = Evaluations.of(data, data.classes(), 1, scores);
    assertThat(e.toString().lines())
        .hasSizeLessThan(25)
        .anyMatch(line -> line.startsWith("777 "))
        .anyMatch(line -> line.startsWith("Worst 10 of 1000"));
    assertThat(e.confusionMatrix().toString()).hasLineCount(3).contains("777 taken for 5 (1)");
  }

  @Test
  void aLabelCannotBreakTheLayout() {
    List<String> labels = List.of("%s\nx", "y".repeat(500));
    assertThat(Evaluations.of(labelled(labels), labels, 0, CAT, DOG).toString().lines())
        .hasSize(9)
        .allMatch(line -> line.length() < 120);
  }

  private static double[] figures(ClassMetrics m) {
    return new double[] {m.precision(), m.recall(), m.f1(), m.support()};
  }

  private static double[] figures(Evaluation<Integer> e) {
    return new double[] {
      e.accuracy(),
      e.balancedAccuracy(),
      e.topKAccuracy(2),
      e.logLoss(),
      e.brierScore(),
      e.matthewsCorrelation(),
      e.reliability().calibrationError(),
      e.reliability(1).calibrationError(),
      e.macroAverage().f1(),
      e.roc(1).area(),
      e.precisionRecall(2).area()
    };
  }

  @Test
  void wideLettersLineUpAndLongLabelsKeepTheirEnds() {
    List<String> wide = List.of("cafe\u0301", "自動車");
    assertThat(
            Evaluations.of(labelled(wide), wide, 0, CAT, DOG).confusionMatrix().toString().lines())
        .containsExactly(
            "true \\ predicted  cafe\u0301  自動車",
            "cafe\u0301                 1       0",
            "自動車               0       1");
    List<String> alike = List.of("x".repeat(99) + "one", "x".repeat(99) + "two");
    assertThat(Evaluations.of(labelled(alike), alike, 0, CAT, DOG).toString())
        .contains("xone ", "xtwo ");
  }

  @Test
  void balancedAccuracyLeavesOutAClassThatIsOnlyPredicted() {
    Evaluation<String> e = Evaluations.of(labelled(List.of("dog", "dog")), PETS, 1, CAT, DOG);
    assertThat(e.balancedAccuracy()).isEqualTo(0.5);
    assertThat(e.macroAverage().recall()).isEqualTo(0.25);
  }

  @Test
  void theReportGivesTheLogLossOnlyWhereItIsFinite() {
    assertThat(Evaluations.reference().toString()).containsPattern("Log loss +1.0907");
    assertThat(Evaluations.of(labelled(List.of("cat", "fox")), PETS, 1, CAT, DOG).toString())
        .doesNotContain("Log loss");
  }

  @Test
  void thirtyClassesAreShownInFull() {
    Dataset<Integer> data = labelled(IntStream.range(0, 30).boxed().toList());
    Evaluation<Integer> e = Evaluations.of(data, data.classes(), 1, new double[30][30]);
    assertThat(e.toString()).doesNotContain("Worst", "Top-5");
    assertThat(e.confusionMatrix().toString()).hasLineCount(31);
  }

  @Test
  void ofEquallyBadClassesTheLargestComesFirst() {
    Dataset<Integer> data =
        labelled(IntStream.range(0, 32).mapToObj(i -> Math.min(i, 30)).toList());
    assertThat(Evaluations.of(data, data.classes(), 1, new double[32][31]).toString())
        .containsPattern("Worst 10 of 31.*\n30 ");
  }
}
