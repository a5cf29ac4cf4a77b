package io.halfspace.optim;

import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static io.halfspace.Fixtures.objective;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code Optimizer.sgd()} promises, whatever constants it uses to get there. */
class SelfTuningTest {
  private static final Dataset<String> IRIS = Fixtures.standardized(Samples.iris());
  private static final Regularizer L2 = Regularizer.l2(0.01);

  private static Trainer trainer(Loss loss, Regularizer penalty) {
    return Trainer.of(loss).withRegularizer(penalty).withScaling(Scaling.none());
  }

  private static void assertNearTheOptimum(
      Dataset<?> data, Loss loss, Regularizer penalty, Sgd sgd) {
    Trainer trainer = trainer(loss, penalty);
    double best =
        objective(data, loss, penalty, trainer.withOptimizer(Optimizer.lbfgs()).fit(data));
    Classifier<?> model = trainer.withOptimizer(sgd).fit(data);

    assertThat(objective(data, loss, penalty, model))
        .as("%s", model.settings())
        .isBetween(best - 1e-6, Math.max(1.01 * best, best + 0.002));
  }

  static Stream<Regularizer> penalties() {
    return Stream.of(Regularizer.none(), L2, Regularizer.l1(0.01), Regularizer.l1(0.01).plus(L2));
  }

  @ParameterizedTest
  @MethodSource("penalties")
  void everySmoothLossEndsWithinOnePerCentOfItsOptimum(Regularizer penalty) {
    for (Loss loss : List.of(Loss.softmax(), Loss.squaredHinge(), Loss.oneVsRestSquaredHinge())) {
      assertNearTheOptimum(clouds(90, 4, 3, 1.5, 1), loss, penalty, Optimizer.sgd());
      assertNearTheOptimum(clouds(600, 4, 3, 1.5, 2), loss, penalty, Optimizer.sgd());
    }
  }

  // The optima are SciPy 1.18's: HiGHS on the linear programme, SLSQP on the quadratic ones.
  @ParameterizedTest
  @CsvSource({"0, 0.01, 0.1733190", "0.01, 0, 0.1494590", "0.01, 0.01, 0.2383768"})
  void theHingeEndsWithinTwoPerCentOfItsOptimum(double l1, double l2, double best) {
    Regularizer penalty = Regularizer.l1(l1).plus(Regularizer.l2(l2));

    assertThat(objective(IRIS, Loss.hinge(), penalty, trainer(Loss.hinge(), penalty).fit(IRIS)))
        .isBetween(best - 1e-6, 1.02 * best);
  }

  @Test
  void findsARateForEveryUpdateRuleScheduleAndBatchSize() {
    for (UpdateRule rule :
        List.of(
            UpdateRule.plain(),
            UpdateRule.momentum(0.5),
            UpdateRule.adaGrad(),
            UpdateRule.adam())) {
      for (int batchSize : new int[] {8, 150}) {
        assertNearTheOptimum(
            IRIS,
            Loss.softmax(),
            L2,
            Optimizer.sgd().withUpdateRule(rule).withBatchSize(batchSize));
      }
    }
    assertNearTheOptimum(IRIS, Loss.squaredHinge(), L2, Optimizer.sgd().withBatchSize(1));
    assertNearTheOptimum(IRIS, Loss.softmax(), L2, Optimizer.sgd().withBatchSize(149));
    assertNearTheOptimum(
        IRIS,
        Loss.softmax(),
        L2,
        Optimizer.sgd().withUpdateRule(UpdateRule.plain()).withBatchSize(149));

    assertNearTheOptimum(
        IRIS,
        Loss.softmax(),
        L2,
        Optimizer.sgd().withBatchSize(16).withSchedule(Schedule.cosine()));
  }

  @Test
  void theUnitsOfColumnsLossAndWeightsDoNotMatter() {
    Dataset<Integer> data = clouds(300, 3, 3, 1.5, 3);
    Dataset<Integer> mixed =
        Fixtures.mapRows(data, x -> new double[] {1e6 * x[0], 1e-3 * x[1], 1.7e9 + x[2]});
    assertNearTheOptimum(mixed, Loss.softmax(), Regularizer.l2(1e-9), Optimizer.sgd());
    assertNearTheOptimum(data, Loss.squaredHinge(100), L2, Optimizer.sgd());
    for (double unit : new double[] {1e-200, 1e200}) {
      double[] weights = new Random(1).doubles(300, unit, 3 * unit).toArray();
      assertNearTheOptimum(data.withRowWeights(weights), Loss.softmax(), L2, Optimizer.sgd());
    }
  }

  @Test
  void copesWithNearlyEqualColumnsARareSteepRowAndOneHeavyRow() {
    Dataset<Integer> data = clouds(600, 6, 2, 1.5, 4);
    assertNearTheOptimum(
        Fixtures.mapRows(data, x -> Arrays.stream(x).map(v -> 5 * x[5] + v).toArray()),
        Loss.softmax(),
        L2,
        Optimizer.sgd());
    double[][] x = Fixtures.rows(data);
    Arrays.setAll(x[77], j -> 300 * x[77][j]);
    assertNearTheOptimum(data.withRows(Rows.of(x)), Loss.squaredHinge(), L2, Optimizer.sgd());
    double[] weights = data.rowWeights();
    weights[77] = 300;
    assertNearTheOptimum(data.withRowWeights(weights), Loss.squaredHinge(), L2, Optimizer.sgd());
  }

  @Test
  void reachesTheOptimumOfSparseRowsWithExactZerosUnderL1() {
    Dataset<Integer> documents = Fixtures.documents(400, 600, 3, 1);
    Regularizer elastic = Regularizer.l1(3e-3).plus(Regularizer.l2(1e-3));

    assertNearTheOptimum(documents, Loss.softmax(), Regularizer.l2(1e-3), Optimizer.sgd());
    assertNearTheOptimum(documents, Loss.softmax(), elastic, Optimizer.sgd());
    // Only 60 of the words say anything about the class.
    assertThat(
            Arrays.stream(trainer(Loss.softmax(), elastic).fit(documents).weights()[0])
                .filter(w -> w != 0)
                .count())
        .isBetween(15L, 80L);
  }

  @Test
  void manyCorrelatedColumnsTakeFewEpochs() {
    // Six hidden causes drive 200 columns, as light and shade drive pixels.
    Random random = new Random(1);
    Parameters mixing = Parameters.random(200, 6, 1, random);
    Dataset<Integer> data =
        Fixtures.mapRows(
            clouds(1100, 6, 3, 1.5, 7),
            x ->
                Arrays.stream(Fixtures.scores(mixing, x))
                    .map(v -> v + random.nextGaussian())
                    .toArray());

    assertNearTheOptimum(
        Fixtures.standardized(data),
        Loss.softmax(),
        Regularizer.l2(0.03),
        Optimizer.sgd().withEpochs(40));
  }

  @Test
  void aTighterToleranceEndsCloserAndABudgetIsNeverCalledConvergence() {
    Dataset<String> data = IRIS.subset(IntStream.range(0, 30).map(i -> 5 * i).toArray());
    Trainer trainer = trainer(Loss.hinge(), L2);
    Classifier<String> loose = trainer.withOptimizer(Optimizer.sgd().withTolerance(0.1)).fit(data);
    Classifier<String> tight =
        trainer.withOptimizer(Optimizer.sgd().withTolerance(1e-300)).fit(data);

    assertThat(objective(data, Loss.hinge(), L2, tight))
        .isLessThan(objective(data, Loss.hinge(), L2, loose));
    assertThat(loose.history().stopReason()).isEqualTo(StopReason.CONVERGED);
    assertThat(tight.history().stopReason()).isEqualTo(StopReason.BUDGET_SPENT);
  }

  static Stream<Optimizer> optimizers() {
    return Stream.of(
        Optimizer.sgd(), Optimizer.lbfgs(), Optimizer.sgd().withUpdateRule(UpdateRule.adam()));
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void l1LeavesFiveNoiseColumnsAtExactlyZero(Optimizer optimizer) {
    for (int rows : new int[] {200, 1000}) {
      Dataset<Integer> data =
          Fixtures.mapRows(clouds(rows, 7, 2, 3, 5), x -> Arrays.copyOfRange(x, 1, 7));
      for (double[] w :
          Trainer.softmax()
              .withRegularizer(Regularizer.l1(0.08))
              .withOptimizer(optimizer)
              .fit(data)
              .weights()) {
        assertThat(w[0]).isNotZero();
        assertThat(Arrays.copyOfRange(w, 1, 6)).containsOnly(0.0);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void aHugePenaltyLeavesTheBiasFree(Optimizer optimizer) {
    for (int rows : new int[] {40, 600}) {
      Dataset<Integer> data = clouds(rows, 1, 4, 0, 6).mapLabels(label -> label / 3);
      for (Regularizer huge :
          List.of(Regularizer.l2(1e6), Regularizer.l2(1e30), Regularizer.l1(1e6))) {
        Classifier<Integer> model =
            Trainer.softmax().withRegularizer(huge).withOptimizer(optimizer).fit(data);
        assertThat(model.probability(new double[] {2}, 0))
            .as("%s", model.settings())
            .isCloseTo(0.75, within(0.01));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void anElasticNetWithOneStrengthAtZeroTrainsAsTheOther(Optimizer optimizer) {
    Function<Regularizer, double[]> fit =
        penalty -> flat(trainer(Loss.softmax(), penalty).withOptimizer(optimizer).fit(IRIS));

    assertThat(fit.apply(Regularizer.l1(0).plus(L2))).isEqualTo(fit.apply(L2));
    assertThat(fit.apply(Regularizer.l1(0.05).plus(Regularizer.l2(0))))
        .isEqualTo(fit.apply(Regularizer.l1(0.05)));
  }
}
