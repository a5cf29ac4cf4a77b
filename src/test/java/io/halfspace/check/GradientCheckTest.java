package io.halfspace.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.check.GradientReport.Coordinate;
import io.halfspace.check.GradientReport.Verdict;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class GradientCheckTest {
  private static final ScoreFunction LINEAR = ScoreFunction.linear();
  private static final Regularizer L2 = Regularizer.l2(0.1);
  private static final Dataset<String> IRIS = Samples.iris();

  @ParameterizedTest
  @CsvSource({"-1, wrong sign", "2, 2.000 times", "0, term missing", "1.00001, differ at"})
  void aGradientOffByAFactorFails(double factor, String hint) {
    GradientReport report =
        GradientCheck.of(LINEAR, Broken.scaledGradient(Loss.softmax(), factor), L2, IRIS).run();
    assertThat(report.passed()).isFalse();
    assertThat(report.worst().term()).isEqualTo("data term");
    assertThat(report.worst().analytic())
        .isCloseTo(factor * report.worst().numeric(), within(1e-6));
    assertThatThrownBy(report::assertPassed)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("FAILED", report.worst().name(), hint);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-8, 1e-30, 1e8})
  void aForgottenPenaltyFailsAtAnyStrength(double lambda) {
    GradientReport report =
        GradientCheck.of(
                LINEAR,
                Loss.softmax(),
                Broken.regularizer(Regularizer.l2(lambda)::value, (w, g) -> {}),
                IRIS)
            .run();
    assertThat(report.coordinates())
        .allMatch(c -> (c.verdict() == Verdict.WRONG) == c.term().equals("penalty"));
    assertThat(report.passed()).isFalse();
  }

  @Test
  void aHugePenaltyDoesNotHideTheDataTerm() {
    assertThat(
            GradientCheck.of(
                    LINEAR, Broken.scaledGradient(Loss.hinge(), 2), Regularizer.l2(1e15), IRIS)
                .run()
                .passed())
        .isFalse();
  }

  @Test
  void samplesTheWeightsOfABigModelButNeverTheBias() {
    ScoreFunction forgetsBias =
        Broken.score(LINEAR::forward, ScoreFunction.linearWithoutBias()::backward);
    GradientReport report =
        GradientCheck.of(forgetsBias, Loss.softmax(), L2, Samples.digits()).withSamples(3).run();
    assertThat(report.coordinates())
        .hasSize(3 + 10 + 3)
        .allMatch(c -> (c.verdict() == Verdict.WRONG) == c.name().startsWith("b["));
    assertThat(report.toString()).contains("only the bias is wrong");
  }

  @Test
  void theSampleFindsTheFewWeightsThatSparseRowsTouch() {
    double[][] rows = new double[2][5000];
    rows[0][17] = 1;
    rows[1][4321] = 1;
    ScoreFunction doubles =
        Broken.score(
            LINEAR::forward,
            (p, x, d, g) -> {
              LINEAR.backward(p, x, d, g);
              x.addWeightGradient(d, g.weights());
            });
    assertThat(
            GradientCheck.of(doubles, Loss.softmax(), L2, Dataset.of(rows, new int[] {0, 1}))
                .withSamples(4)
                .run()
                .passed())
        .isFalse();
  }

  @Test
  void aMarginOfExactlyZeroIsAKink() {
    GradientReport report = GradientCheck.of(Loss.hinge(), new double[] {3, 2, -5}, 0).run();
    assertThat(report.passed()).isTrue();
    assertThat(report.kinks())
        .extracting(Coordinate::name)
        .containsExactly("scores[0]", "scores[1]");
    assertThat(report.toString()).contains("passed", "kink at [scores[0], scores[1]]");

    Dataset<Integer> data = Dataset.of(new double[][] {{1}, {-3}}, new int[] {0, 1});
    Parameters onTheMargin = Parameters.of(new double[][] {{1}, {0}}, new double[2]);
    GradientReport model = GradientCheck.of(LINEAR, Loss.hinge(), L2, data, onTheMargin).run();
    assertThat(model.passed()).isTrue();
    assertThat(model.kinks()).hasSize(4);
  }

  @Test
  void aKinkExcusesOnlyWhatLiesBetweenItsSlopes() {
    assertThat(GradientCheck.of(Regularizer.l1(1).plus(L2), new double[] {0, 1}).run().kinks())
        .extracting(Coordinate::name)
        .containsExactly("w[0]");
    assertThat(
            GradientCheck.of(Broken.scaledGradient(Loss.hinge(), -1), new double[] {3, 2, 4}, 0)
                .run()
                .coordinates()
                .get(0)
                .verdict())
        .isEqualTo(Verdict.WRONG);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-3, 1e-5, -1e-5, 1e-7, -1e-8, 1e-10, -1e-12, 1e-15})
  void aKinkNearbyIsNoFault(double distance) {
    GradientReport report = GradientCheck.of(Loss.hinge(), new double[] {3, 2 + distance}, 0).run();
    report.assertPassed();
    assertThat(report.kinks().isEmpty() || Math.abs(distance) < 1e-9).isTrue();
  }

  @Test
  void raisesNoFalseAlarmAtTiesOrFarFromZero() {
    Random random = new Random(1);
    List<Loss> losses =
        List.of(Loss.hinge(), Loss.softmax(), Loss.squaredHinge(), Loss.oneVsRestSquaredHinge());
    for (int trial = 0; trial < 4000; trial++) {
      double offset = Math.pow(10, random.nextInt(7));
      double[] scores =
          random.ints(2 + random.nextInt(6), 0, 4).mapToDouble(k -> offset + k).toArray();
      Loss loss = losses.get(trial % 4);
      GradientReport report = GradientCheck.of(loss, scores, 0).run();
      report.assertPassed();
      assertThat(loss.isSmooth() && !report.kinks().isEmpty()).isFalse();
    }
  }

  @Test
  void aFlatSpotIsNeitherKinkNorFault() {
    assertThat(GradientCheck.of(Loss.squaredHinge(), new double[] {3, 2}, 0).run().coordinates())
        .allMatch(c -> c.verdict() == Verdict.RIGHT);
    assertThat(GradientCheck.of(Loss.softmax(), new double[] {30, 0}, 0).run().coordinates())
        .allMatch(c -> c.verdict() == Verdict.RIGHT);
    assertThat(GradientCheck.of(Loss.softmax(), new double[] {1e6, 1e6}, 0).run().coordinates())
        .allMatch(c -> c.verdict() == Verdict.RIGHT);
    assertThat(
            GradientCheck.ofFunction((x, g) -> x[0] * x[0] * x[0], new double[1])
                .run()
                .worst()
                .verdict())
        .isEqualTo(Verdict.RIGHT);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-3, 1, 255, 1e9})
  void tellsRightFromWrongOnRowsOfAnyScale(double scale) {
    Random random = new Random(3);
    double[][] rows = new double[12][];
    Arrays.setAll(rows, i -> random.doubles(3, 0, scale).toArray());
    Dataset<Integer> data = Dataset.of(rows, IntStream.range(0, 12).map(i -> i % 3).toArray());
    for (Loss loss : List.of(Loss.softmax(), Loss.hinge(), Loss.squaredHinge())) {
      for (int seed = 0; seed < 10; seed++) {
        GradientCheck.of(LINEAR, loss, L2, data).withSeed(seed).run().assertPassed();
        GradientReport wrong =
            GradientCheck.of(LINEAR, Broken.scaledGradient(loss, 1.01), L2, data)
                .withSeed(seed)
                .run();
        assertThat(wrong.coordinates())
            .anyMatch(c -> c.verdict() == Verdict.WRONG && c.name().startsWith("W"));
      }
    }
  }

  @Test
  void weighsTheRows() {
    Dataset<Integer> data =
        Dataset.of(new double[][] {{2}, {4}, {1e9}}, new int[] {0, 1, 1})
            .withRowWeights(new double[] {3, 1, 0});
    // At W = 0 both probabilities are 1/2: (3·(−1/2)·2 + 1·(1/2)·4) / 4.
    assertThat(
            GradientCheck.of(LINEAR, Loss.softmax(), L2, data, Parameters.zeros(2, 1))
                .run()
                .coordinates()
                .get(0)
                .numeric())
        .isCloseTo(-0.25, within(1e-8));
  }

  @Test
  void checksAHandWrittenFunction() {
    double[] at = {0.5, 2};
    GradientReport report =
        GradientCheck.ofFunction(
                (x, g) -> {
                  g[0] = Math.cos(x[0]) * x[1];
                  g[1] = Math.cos(x[0]);
                  return Math.sin(x[0]) * x[1];
                },
                at)
            .run();
    assertThat(report.coordinates())
        .extracting(Coordinate::verdict)
        .containsExactly(Verdict.RIGHT, Verdict.WRONG);
    assertThat(report.worst().numeric()).isCloseTo(Math.sin(0.5), within(1e-9));
    assertThat(at).containsExactly(0.5, 2);
  }

  @ParameterizedTest
  @CsvSource({"2, true", "1, false", "0, false"})
  void checksThePenaltyOfAHandWrittenObjectiveApart(double factor, boolean right) {
    GradientReport report =
        GradientCheck.ofObjective(
                (p, lambda, g) -> {
                  double w = p.weights()[0][0];
                  double value = Math.exp(w + p.bias()[0]);
                  g.weights()[0][0] = value + factor * lambda * w;
                  g.bias()[0] = value;
                  return value + lambda * w * w;
                },
                Parameters.of(new double[][] {{1e-4}}, new double[] {1}))
            .run();
    assertThat(report.passed()).isEqualTo(right);
    assertThat(report.coordinates())
        .filteredOn(c -> c.term().equals("data term"))
        .hasSize(2)
        .allMatch(c -> c.verdict() == Verdict.RIGHT);
  }

  @Test
  void whatIsNotFiniteFails() {
    for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThat(GradientCheck.ofFunction((x, g) -> bad, new double[1]).run().toString())
          .contains("FAILED", "not finite");
      assertThat(
              GradientCheck.ofFunction(
                      (x, g) -> {
                        g[777] = bad;
                        return 0;
                      },
                      new double[1000])
                  .withSamples(1)
                  .run()
                  .worst()
                  .name())
          .isEqualTo("x[777]");
    }
  }

  @Test
  void namesBadArguments() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GradientCheck.of(Loss.hinge(), new double[2], 2))
        .withMessageContaining("label is 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GradientCheck.of(L2, new double[] {0, Double.NaN}))
        .withMessageContaining("number 1 is NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GradientCheck.of(LINEAR, Loss.hinge(), L2, IRIS, Parameters.zeros(3, 5)))
        .withMessageContainingAll("[5, 5, 5]", "[4, 4, 4]");
  }
}
