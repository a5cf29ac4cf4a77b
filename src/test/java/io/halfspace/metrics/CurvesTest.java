package io.halfspace.metrics;

import static io.halfspace.metrics.Evaluations.labelled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.metrics.ReliabilityCurve.Bin;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class CurvesTest {
  private static final Offset<Double> CLOSE = within(1e-12);

  // Expected values: scikit-learn 1.9.1, roc_auc_score and average_precision_score on the softmax.
  @ParameterizedTest
  @CsvSource({
    "0, 0.785426944971537, 0.7239576132912494",
    "1, 0.8054004500375032, 0.6991065504919469",
    "2, 0.7802854938271604, 0.5675940965126804",
    "3, 0.7176851851851851, 0.5690020488485341"
  })
  void areasAgreeWithScikitLearn(int label, double roc, double precisionRecall) {
    assertThat(Evaluations.reference().roc(label).area()).isCloseTo(roc, CLOSE);
    assertThat(Evaluations.reference().precisionRecall(label).area())
        .isCloseTo(precisionRecall, CLOSE);
  }

  // Expected values: scikit-learn 1.9.1, roc_curve and precision_recall_curve (reversed).
  @Test
  void tiedRowsMakeOnePoint() {
    Evaluation<Integer> e =
        Evaluations.ofMargins(labelled(List.of(1, 0, 1, 1, 0, 0)), 0, 3, 3, 2, 0.0, -0.0, -1);
    assertThat(e.roc(1).thresholds()).containsExactly(Double.POSITIVE_INFINITY, 3, 2, 0, -1);
    assertThat(e.roc(1).falsePositiveRates()).containsExactly(0, 1.0 / 3, 1.0 / 3, 2.0 / 3, 1);
    assertThat(e.roc(1).truePositiveRates()).containsExactly(0, 1.0 / 3, 2.0 / 3, 1, 1);
    assertThat(e.roc(1).area()).isCloseTo(2.0 / 3, CLOSE).isCloseTo(e.roc(0).area(), CLOSE);
    assertThat(e.precisionRecall(1).precisions()).containsExactly(1, 0.5, 2.0 / 3, 0.6, 0.5);
    assertThat(e.precisionRecall(1).recalls()).containsExactly(0, 1.0 / 3, 2.0 / 3, 1, 1);
    assertThat(e.precisionRecall(1).area()).isCloseTo(0.5888888888888889, CLOSE);
  }

  @Test
  void sixtyThousandPositivesAboveAsManyNegativesGiveExactlyOne() {
    Dataset<Integer> data =
        labelled(IntStream.range(0, 120_000).mapToObj(i -> i / 60_000).toList());
    // Nearly all of these margins have a probability that rounds to 1.
    Evaluation<Integer> e =
        Evaluations.ofMargins(data, 1, IntStream.range(0, 120_000).asDoubleStream().toArray());
    assertThat(e.roc(1).area()).isEqualTo(1);
    assertThat(e.precisionRecall(1).area()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1})
  void aShiftOfOneRowsScoresChangesNothing(double scale) {
    Evaluation<Integer> e =
        Evaluations.of(
            labelled(List.of(0, 1)),
            List.of(0, 1),
            scale,
            new double[] {101, 100},
            new double[] {0, 1});
    assertThat(e.roc(1).thresholds()).containsExactly(Double.POSITIVE_INFINITY, 1, -1);
    assertThat(e.roc(1).area()).isEqualTo(1);
  }

  @Test
  void aCurveNeedsBothSidesAndAScore() {
    Evaluation<Integer> ones = Evaluations.ofMargins(labelled(List.of(1, 1)), 1, 1, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ones.roc(1))
        .withMessageContaining("all rows have it");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ones.roc(0))
        .withMessageContaining("no rows have it");
    Evaluation<Integer> unknown = Evaluations.ofMargins(labelled(List.of(1, 2)), 1, 1, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> unknown.precisionRecall(2))
        .withMessageContaining("no score for the label 2");
  }

  @Test
  void thresholdsAreTheLogOddsAndTheAreaCountsPairs() {
    Random random = new Random(1);
    double[][] scores = new double[300][];
    Arrays.setAll(scores, i -> random.doubles(5, -3, 3).toArray());
    Dataset<Integer> data = labelled(random.ints(300, 0, 5).boxed().toList());
    for (double scale : new double[] {0, 0.5}) {
      Evaluation<Integer> e = Evaluations.of(data, data.classes(), scale, scores);
      for (int label : data.classes()) {
        double[] confidence =
            Arrays.stream(scores).mapToDouble(s -> confidence(s, label, scale)).toArray();
        assertThat(Arrays.copyOfRange(e.precisionRecall(label).thresholds(), 1, 301))
            .containsExactly(
                Arrays.stream(confidence).map(c -> -c).sorted().map(c -> -c).toArray(), CLOSE);
        double won = 0;
        double pairs = 0;
        for (int i = 0; i < 300; i++) {
          for (int j = 0; j < 300; j++) {
            if (data.labels().get(i) == label && data.labels().get(j) != label) {
              pairs++;
              won += confidence[i] > confidence[j] ? 1 : 0;
            }
          }
        }
        assertThat(e.roc(label).area()).isCloseTo(won / pairs, CLOSE);
      }
    }
  }

  @Test
  void marginsThatDifferInTheLastBitAreRankedAndRowsOfWeightZeroAreNot() {
    Dataset<Integer> data =
        labelled(List.of(0, 1, 0, 1, 0)).withRowWeights(new double[] {1, 1, 1, 1, 0});
    Evaluation<Integer> e =
        Evaluations.ofMargins(data, 0, 1, Math.nextUp(1.0), -1, Math.nextUp(-1.0), 7);
    assertThat(e.roc(1).thresholds())
        .containsExactly(Double.POSITIVE_INFINITY, Math.nextUp(1.0), 1, Math.nextUp(-1.0), -1);
    assertThat(e.roc(1)).hasToString("ROC curve of 5 points, area 0.7500");
    assertThat(e.precisionRecall(1)).hasToString("Precision-recall curve of 5 points, area 0.8333");
  }

  private static double confidence(double[] scores, int label, double scale) {
    DoubleStream others =
        IntStream.range(0, scores.length).filter(c -> c != label).mapToDouble(c -> scores[c]);
    return scale == 0
        ? scores[label] - others.max().orElseThrow()
        : scale * scores[label] - Math.log(others.map(s -> Math.exp(scale * s)).sum());
  }

  @Test
  void aMarginThatOverflowsStillLeavesTheOrigin() {
    double[] sure = {-Double.MAX_VALUE, Double.MAX_VALUE};
    Evaluation<Integer> e =
        Evaluations.of(labelled(List.of(1, 0)), List.of(0, 1), 0, sure, new double[2]);
    assertThat(e.roc(1).truePositiveRates()).containsExactly(0, 1, 1);
  }

  // Expected values: scikit-learn 1.9.1, calibration_curve on rows repeated by their weights.
  @Test
  void reliabilityAgreesWithScikitLearn() {
    assertBins(
        Evaluations.reference().reliability(1).withBins(4),
        new double[] {
          0.11026001313735279, 0.3762352198866754, 0.6118528060646495, 0.7855504842314409
        },
        new double[] {0.18, 0.3333333333333333, 0.55, 1.0});
    assertBins(
        Evaluations.reference().reliability().withBins(4),
        new double[] {0.4428859073257386, 0.6085039417046079, 0.7728687445928929},
        new double[] {0.3, 0.4796747967479675, 1.0});
  }

  private static void assertBins(ReliabilityCurve curve, double[] probabilities, double[] rates) {
    assertThat(curve.bins().stream().mapToDouble(Bin::probability).toArray())
        .containsExactly(probabilities, CLOSE);
    assertThat(curve.bins().stream().mapToDouble(Bin::rate).toArray())
        .containsExactly(rates, CLOSE);
  }

  @Test
  void certainRowsFallInTheOuterBinsAndEmptyBinsAreLeftOut() {
    ReliabilityCurve curve =
        Evaluations.ofMargins(labelled(List.of(0, 1, 1, 0)), 1, -5000, 0, 5000, 5000)
            .reliability(1);
    assertThat(curve.bins())
        .containsExactly(
            new Bin(0, 0.1, 0, 0, 1), new Bin(0.4, 0.5, 0.5, 1, 1), new Bin(0.9, 1, 1, 0.5, 2));
    assertThat(curve.calibrationError()).isEqualTo((0.5 + 2 * 0.5) / 4);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> curve.withBins(0))
        .withMessageContaining("bins");
  }
}
