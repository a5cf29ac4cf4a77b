package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Scaling;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Sgd;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scaling as training sees it, and as it is folded into the weights. */
class ScalingTest {
  private static final Dataset<Integer> THREE_ROWS =
      Dataset.of(new double[][] {{1, 7}, {2, 7}, {6, 7}}, new int[] {0, 1, 1});

  static Stream<Arguments> formulas() {
    double deviation = Math.sqrt(14 / 3.0);
    return Stream.of(
        Arguments.of(Scaling.none(), 10, 8),
        Arguments.of(Scaling.center(), 10 - 3, 8 - 7),
        Arguments.of(Scaling.standardize(), (10 - 3) / deviation, 0),
        Arguments.of(Scaling.range(-1, 1), -1 + 2 * (10 - 1) / 5.0, 0),
        Arguments.of(Scaling.rootMeanSquare(), 10 / Math.sqrt(41 / 3.0), 8 / 7.0));
  }

  @ParameterizedTest
  @MethodSource("formulas")
  void theIdentityMatrixScoresARowAsItsScaledValues(Scaling scaling, double first, double second) {
    for (Sgd sgd : List.of(Optimizer.sgd(1), Optimizer.sgd())) {
      Classifier<Integer> untrained =
          Trainer.softmax()
              .withScaling(scaling)
              .withInitialWeights(new double[][] {{1, 0}, {0, 1}}, new double[2])
              .withOptimizer(sgd.withSteps(1).withSchedule((step, steps) -> 0))
              .fit(THREE_ROWS);

      assertThat(untrained.scores(new double[] {10, 8}))
          .containsExactly(new double[] {first, second}, within(1e-12));
      assertThat(Fixtures.scores(Fixtures.parameters(untrained), new double[] {10, 8}))
          .containsExactly(new double[] {first, second}, within(1e-12));
      assertThat(untrained.settings().scaling()).isEqualTo(scaling);
    }
  }

  @Test
  void thePenaltySeesTheScaledFeatures() {
    Dataset<String> byHand = Fixtures.standardized(Samples.iris());
    for (Optimizer optimizer : List.of(Optimizer.lbfgs(), Optimizer.sgd(0.5).withBatchSize(16))) {
      Trainer trainer =
          Trainer.softmax().withRegularizer(Regularizer.l2(0.1)).withOptimizer(optimizer);

      assertThat(
              trainer
                  .withScaling(Scaling.standardize())
                  .fit(Samples.iris())
                  .scores(Samples.iris().rows().row(70)))
          .containsExactly(
              trainer.withScaling(Scaling.none()).fit(byHand).scores(byHand.rows().row(70)),
              within(1e-4));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0, -1e15 / 3, 1e-300})
  void aConstantColumnGetsWeightZeroAndATinyOneIsARealFeature(double constant) {
    double[][] x = new double[777][];
    Arrays.setAll(x, i -> new double[] {constant, i % 2 == 0 ? 1e-15 : 3e-15});
    Dataset<Integer> data =
        Dataset.of(x, IntStream.range(0, 777).map(i -> i % 2).toArray())
            .withRowWeights(new Random(1).doubles(777, 0.1, 1).toArray());

    for (Dataset<Integer> stored : List.of(data, Fixtures.sparse(data))) {
      Classifier<Integer> model =
          Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(50)).fit(stored);
      assertThat(new double[] {model.weights()[0][0], model.weights()[1][0]}).containsOnly(0.0);
      assertThat(model.evaluate(stored).accuracy()).isEqualTo(1);
    }
  }

  @Test
  void byDefaultTheUnitsAndOriginOfAColumnDoNotMatter() {
    Dataset<Integer> data = clouds(120, 3, 3, 2, 1);
    Dataset<Integer> mixed =
        Fixtures.mapRows(data, x -> new double[] {1e6 * x[0], 1e-3 * x[1], 1.7e12 + 60 * x[2]});
    Dataset<Integer> extreme =
        Fixtures.mapRows(data, x -> new double[] {1e100 * x[0], 1e-100 * x[1], x[2]});

    for (Trainer trainer :
        List.of(Trainer.softmax(), Trainer.softmax().withOptimizer(Optimizer.lbfgs()))) {
      double logLoss = trainer.fit(data).evaluate(data).logLoss();
      for (Dataset<Integer> other :
          List.of(mixed, extreme, Fixtures.sparse(mixed), Fixtures.sparse(extreme))) {
        assertThat(trainer.fit(other).evaluate(other).logLoss()).isCloseTo(logLoss, within(1e-3));
      }
    }
  }

  @Test
  void aModelWithoutABiasIsNotGivenOneByTheDefaultScaling() {
    Classifier<String> model =
        Trainer.softmax().withScoreFunction(ScoreFunction.linearWithoutBias()).fit(Samples.iris());

    assertThat(model.scores(new double[4])).containsOnly(0.0);
    assertThat(model.evaluate(Samples.iris()).accuracy()).isGreaterThan(0.8);
  }

  @Test
  void aRangeNeedsTwoFiniteEndsInOrder() {
    assertRefused(() -> Scaling.range(1, 1), "1.0 to 1.0");
    assertRefused(() -> Scaling.range(0, Double.NaN), "NaN");
  }
}
