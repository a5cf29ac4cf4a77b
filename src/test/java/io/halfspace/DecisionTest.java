package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.metrics.Goal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calibrated probabilities, and thresholds. */
class DecisionTest {
  /** The second class leads by x. */
  private static final Classifier<String> MAIL =
      Classifier.of(List.of("ham", "spam"), new double[][] {{1}}, new double[1]);

  @Test
  void withoutCalibrationAnSvmSaysHowToGetProbabilities() {
    Classifier<Integer> svm = Trainer.svm().fit(clouds(20, 2, 2, 2, 1));

    assertThat(svm.hasProbabilities()).isFalse();
    assertThat(svm.calibrate(clouds(20, 2, 2, 2, 2)).hasProbabilities()).isTrue();
    assertThatIllegalStateException()
        .isThrownBy(() -> svm.probabilities(new double[2]))
        .withMessageContaining("withCalibration");
    assertThatIllegalStateException()
        .isThrownBy(() -> svm.withThreshold(1, 0.9))
        .withMessageContainingAll("withCalibration", "withScoreThreshold");
  }

  @Test
  void calibrationFindsTheFactorThatDrewTheLabelsAndPredictsTheLikelierClass() {
    Random random = new Random(1);
    double[][] x =
        random
            .doubles(3000, -10, 10)
            .mapToObj(value -> new double[] {value})
            .toArray(double[][]::new);
    Dataset<String> data =
        Dataset.of(
            x,
            Arrays.stream(x)
                .map(
                    row -> random.nextDouble() < 1 / (1 + Math.exp(-0.3 * row[0])) ? "spam" : "ham")
                .toList());

    Classifier<String> calibrated = MAIL.calibrate(data);

    assertThat(calibrated.probability(new double[] {5}, "spam"))
        .isCloseTo(1 / (1 + Math.exp(-1.5)), within(0.015));
    assertThat(calibrated.predict(data))
        .isEqualTo(
            calibrated.probabilities(data.rows()).stream()
                .map(p -> p.get("spam") > 0.5 ? "spam" : "ham")
                .toList());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void aCalibratedSvmIsAboutAsGoodAsSoftmax(int classes) {
    Split<Integer> split = clouds(1600, 4, classes, 2, 1).holdOut(0.5, 1);
    double softmax =
        Trainer.logisticRegression(1).fit(split.train()).evaluate(split.test()).logLoss();

    assertThat(
            Trainer.svm().withCalibration(0.3).fit(split.train()).evaluate(split.test()).logLoss())
        .isLessThan(1.06 * softmax);
  }

  @Test
  void theRowsHeldOutForCalibrationAreNotTrainedOn() {
    Trainer trainer = Trainer.svm().withSeed(3);
    Split<String> split = Samples.iris().holdOut(0.3, 3);

    assertThat(trainer.withCalibration(0.3).fit(Samples.iris()).probabilities(split.test().rows()))
        .isEqualTo(
            trainer.fit(split.train()).calibrate(split.test()).probabilities(split.test().rows()));
  }

  @Test
  void aFewRowsThatAreAllRightDoNotMakeItCertain() {
    Dataset<String> two = Dataset.of(new double[][] {{-1}, {1}}, new String[] {"ham", "spam"});
    Dataset<String> withWeightless =
        Dataset.of(new double[][] {{-1}, {1}, {50}}, new String[] {"ham", "spam", "ham"})
            .withRowWeights(new double[] {1, 1, 0});

    assertThat(MAIL.calibrate(two).probability(new double[] {1}, "spam"))
        .isCloseTo(0.75, within(1e-9));
    assertThat(MAIL.calibrate(withWeightless).probability(new double[] {1}, "spam"))
        .isCloseTo(0.75, within(1e-9));
    assertThat(
            MAIL.calibrate(two.withRowWeights(new double[] {4, 4}))
                .probability(new double[] {1}, "spam"))
        .isCloseTo(0.9, within(1e-9));
    assertRefused(() -> MAIL.calibrate(two.mapLabels(label -> label + "s")), "hams", "[ham, spam]");
  }

  @Test
  void aThresholdOnEitherClassHoldsForOneRowManyRowsAndEvaluation() {
    Random random = new Random(2);
    double[][] x =
        random.doubles(200, -5, 5).mapToObj(value -> new double[] {value}).toArray(double[][]::new);
    Classifier<String> calibrated =
        MAIL.calibrate(Dataset.of(new double[][] {{-3}, {3}}, new String[] {"ham", "spam"}));
    for (int trial = 0; trial < 12; trial++) {
      Classifier<String> model = trial < 6 ? MAIL : calibrated;
      String label = model.classes().get(trial % 2);
      String other = model.classes().get(1 - trial % 2);
      double threshold = random.nextDouble(0.1, 0.9);
      List<String> expected =
          Arrays.stream(x)
              .map(row -> model.probability(row, label) > threshold ? label : other)
              .toList();

      Classifier<String> strict = model.withThreshold(label, threshold);

      assertThat(Arrays.stream(x).map(strict::predict)).isEqualTo(expected);
      assertThat(strict.predict(Rows.of(x))).isEqualTo(expected);
      assertThat(strict.evaluate(Dataset.of(x, expected)).accuracy()).isEqualTo(1);
      assertThat(strict.probabilities(x[0])).isEqualTo(model.probabilities(x[0]));
    }
  }

  @Test
  void aScoreThresholdIsALeadAndBadThresholdsAreNamed() {
    Rows rows = Rows.of(new double[][] {{-3}, {-1}, {2}, {3}});

    assertThat(MAIL.withScoreThreshold("spam", 2).predict(rows))
        .containsExactly("ham", "ham", "ham", "spam");
    assertThat(MAIL.withScoreThreshold("ham", 2).predict(rows))
        .containsExactly("ham", "spam", "spam", "spam");
    assertThat(MAIL.withScoreThreshold("ham", 2).toString())
        .contains("spam when its score leads by more than -2");
    assertRefused(() -> MAIL.withThreshold("spam", 1), "threshold", "1.0");
    assertRefused(() -> MAIL.withThreshold("eggs", 0.5), "eggs", "[ham, spam]");
    assertRefused(() -> MAIL.withScoreThreshold("spam", Double.NaN), "NaN");
    assertRefused(
        () ->
            Classifier.of(List.of(1, 2, 3), new double[3][1], new double[3]).withThreshold(1, 0.5),
        "two classes",
        "[1, 2, 3]");
  }

  @Test
  void aPredictionRanksItsLabelsAndMayAbstain() {
    double[] bias = {Math.log(0.2), Math.log(0.7), Math.log(0.1)};
    Prediction<String> prediction =
        Classifier.of(List.of("a", "b", "c"), new double[3][1], bias).prediction(new double[1]);

    assertThat(prediction.top(2).keySet()).containsExactly("b", "a");
    assertThat(prediction.top(9).get("c")).isCloseTo(0.1, within(1e-12));
    assertThat(prediction.labelIfSure(0.6)).contains("b");
    assertThat(prediction.labelIfSure(0.8)).isEmpty();
    assertThat(prediction).hasToString("b (70.0%)");
    assertRefused(() -> prediction.top(0), "k", "0");
  }

  @Test
  void aGoalIsMetOnTheRowsThatSetItForEitherLabel() {
    Dataset<Integer> heldOut = clouds(400, 2, 2, 1, 2);
    Classifier<Integer> svm = Trainer.svm().fit(clouds(100, 2, 2, 1, 1));

    for (int label = 0; label < 2; label++) {
      assertThat(
              svm.withThreshold(label, Goal.recall(0.95), heldOut).evaluate(heldOut).recall(label))
          .isGreaterThanOrEqualTo(0.95);
      assertThat(
              svm.withThreshold(label, Goal.precision(0.9), heldOut)
                  .evaluate(heldOut)
                  .precision(label))
          .isGreaterThanOrEqualTo(0.9);
    }
  }
}
