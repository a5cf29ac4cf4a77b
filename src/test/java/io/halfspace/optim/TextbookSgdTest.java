package io.halfspace.optim;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static io.halfspace.Fixtures.objective;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code Optimizer.sgd(rate)} against loops written by hand. */
@Tag("lanes")
class TextbookSgdTest {
  private static final Dataset<Integer> DATA =
      Fixtures.mapRows(
          clouds(30, 4, 3, 1.5, 1), x -> new double[] {x[0] + 1, x[1], 2 * x[2], x[3]});
  private static final Regularizer L2 = Regularizer.l2(0.05);
  private static final double RATE = 0.1;
  private static final int STEPS = 12;
  private static final Sgd FULL_BATCH = Optimizer.sgd(RATE).withBatchSize(30).withSteps(STEPS);
  private static final Trainer TRAINER =
      Trainer.softmax().withScaling(Scaling.none()).withRegularizer(L2);

  /** What one number moves by, per unit of rate, at step t from 1; it may keep two more numbers. */
  private interface Formula {
    double step(double g, double[] memory, int t);
  }

  private static Formula adam(double beta1, double beta2) {
    return (g, m, t) -> {
      m[0] = beta1 * m[0] + (1 - beta1) * g;
      m[1] = beta2 * m[1] + (1 - beta2) * g * g;
      return m[0] / (1 - Math.pow(beta1, t)) / (Math.sqrt(m[1] / (1 - Math.pow(beta2, t))) + 1e-8);
    };
  }

  static Stream<Arguments> rules() {
    return Stream.of(
        Arguments.of(UpdateRule.plain(), (Formula) (g, m, t) -> g),
        Arguments.of(UpdateRule.momentum(0), (Formula) (g, m, t) -> g),
        Arguments.of(UpdateRule.momentum(0.8), (Formula) (g, m, t) -> m[0] = 0.8 * m[0] + g),
        Arguments.of(
            UpdateRule.adaGrad(), (Formula) (g, m, t) -> g / (Math.sqrt(m[0] += g * g) + 1e-8)),
        Arguments.of(
            UpdateRule.nesterov(0.8), (Formula) (g, m, t) -> g + 0.8 * (m[0] = 0.8 * m[0] + g)),
        Arguments.of(UpdateRule.adam(), adam(0.9, 0.999)),
        Arguments.of(UpdateRule.adam(0.5, 0.7), adam(0.5, 0.7)));
  }

  private static Parameters start() {
    Parameters p = Parameters.random(3, 4, 0.3, new Random(2));
    p.bias()[1] = 0.7;
    return p;
  }

  /** Full-batch descent in place; returns the objective before each step. */
  private static double[] descend(
      Dataset<?> data, Loss loss, Parameters p, Formula formula, IntToDoubleFunction rate) {
    double[] losses = new double[STEPS];
    double[][][] memory = new double[3][5][2];
    for (int step = 0; step < STEPS; step++) {
      Parameters g = p.zerosLike();
      losses[step] = objective(data, loss, L2, p, g);
      for (int c = 0; c < 3; c++) {
        for (int j = 0; j < 4; j++) {
          p.weights()[c][j] -=
              rate.applyAsDouble(step) * formula.step(g.weights()[c][j], memory[c][j], step + 1);
        }
        p.bias()[c] -= rate.applyAsDouble(step) * formula.step(g.bias()[c], memory[c][4], step + 1);
      }
    }
    return losses;
  }

  @ParameterizedTest
  @MethodSource("rules")
  void everyUpdateRuleFollowsItsFormulaUnderASchedule(UpdateRule rule, Formula formula) {
    Parameters p = start();
    Classifier<Integer> model =
        TRAINER
            .withInitialWeights(p.weights(), p.bias())
            .withOptimizer(FULL_BATCH.withUpdateRule(rule).withSchedule(Schedule.linear()))
            .fit(DATA);

    double[] losses = descend(DATA, Loss.softmax(), p, formula, step -> RATE * (1 - step / 12.0));

    assertThat(flat(model)).containsExactly(flat(p), within(1e-5));
    assertThat(model.history().batchLosses()).containsExactly(losses, within(1e-5));
    assertThat(model.history().initialLoss()).isCloseTo(losses[0], within(1e-5));
  }

  @Test
  void everyLossDescendsFromZeroOnWeightedRowsWithNothingAutomatic() {
    Dataset<Integer> weighted = DATA.withRowWeights(new Random(3).doubles(30, 0.1, 5).toArray());
    for (Loss loss :
        List.of(
            Loss.softmax(), Loss.hinge(), Loss.squaredHinge(0.5), Loss.oneVsRestSquaredHinge())) {
      Parameters p = Parameters.zeros(3, 4);
      double[] losses = descend(weighted, loss, p, (g, m, t) -> g, step -> RATE);

      Classifier<Integer> model = TRAINER.withLoss(loss).withOptimizer(FULL_BATCH).fit(weighted);

      assertThat(flat(model)).as("%s", loss).containsExactly(flat(p), within(1e-5));
      assertThat(model.history().initialLoss()).isCloseTo(losses[0], within(1e-12));
    }
  }

  @Test
  void schedulesFollowTheirFormulas() {
    assertThat(factors(Schedule.constant())).containsExactly(1, 1, 1, 1, 1, 1);
    assertThat(factors(Schedule.step(2, 0.5))).containsExactly(1, 1, 0.5, 0.5, 0.25, 0.25);
    assertThat(factors(Schedule.linear()))
        .containsExactly(new double[] {1, 5 / 6.0, 4 / 6.0, 0.5, 2 / 6.0, 1 / 6.0}, within(1e-15));
    assertThat(factors(Schedule.cosine()))
        .containsExactly(new double[] {1, 0.9330127, 0.75, 0.5, 0.25, 0.0669873}, within(1e-7));
    assertThat(
            List.of(
                Schedule.constant(), Schedule.step(2, 0.5), Schedule.linear(), Schedule.cosine()))
        .hasToString("[constant, step(2, 0.5), linear, cosine]");
  }

  @Test
  void theSettingsNameEveryPart() {
    assertThat(
            List.of(
                UpdateRule.plain(),
                UpdateRule.momentum(0.8),
                UpdateRule.adaGrad(),
                UpdateRule.adam(),
                UpdateRule.adam(0, 0.5)))
        .hasToString("[plain, momentum(0.8), adaGrad, adam(0.9, 0.999), adam(0.0, 0.5)]");
    assertThat(List.of(Optimizer.sgd(), Optimizer.sgd(0.5))).hasToString("[sgd(), sgd(0.5)]");
    assertThat(
            List.of(
                Loss.squaredHinge(2),
                Loss.oneVsRestSquaredHinge(),
                Regularizer.none(),
                Regularizer.l1(1).plus(L2)))
        .hasToString("[squaredHinge(2.0), oneVsRestSquaredHinge, none, l1(1.0) + l2(0.05)]");
  }

  private static double[] factors(Schedule schedule) {
    return IntStream.range(0, 6).mapToDouble(step -> schedule.factor(step, 6)).toArray();
  }

  /** The rows of each step's batch, which a loss can tell since each row has a class of its own. */
  private static List<List<Integer>> batches(Sgd sgd, long seed) {
    List<List<Integer>> batches = new ArrayList<>();
    List<Integer> seen = new ArrayList<>();
    Loss spy =
        (scores, label, gradient) -> {
          seen.add(label);
          return Loss.softmax().evaluate(scores, label, gradient);
        };
    Listener cutter =
        Fixtures.afterEachStep(step -> {
          batches.add(List.copyOf(seen));
          seen.clear();
          return Listener.Decision.CONTINUE;
        });
    Dataset<Integer> data = clouds(10, 2, 10, 1, 4);
    Classifier<Integer> model =
        TRAINER
            .withLoss(spy)
            .withListener(cutter)
            .withThreads(1)
            .withSeed(seed)
            .withOptimizer(sgd)
            .fit(data);
    // Before the first step, the loss is also asked for the initial objective.
    List<Integer> first = batches.get(0);
    batches.set(0, first.subList(first.size() - model.settings().batchSize(), first.size()));

    Parameters p = Parameters.zeros(10, 2);
    for (List<Integer> batch : batches) {
      Parameters g = p.zerosLike();
      objective(
          data.withClasses(data.classes()).subset(batch.stream().mapToInt(i -> i).toArray()),
          Loss.softmax(),
          L2,
          p,
          g);
      p.add(-RATE, g);
    }
    assertThat(flat(model)).containsExactly(flat(p), within(1e-6));
    return batches;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5, 7, 10, Integer.MAX_VALUE})
  void eachEpochDealsEveryRowOnceAndEachStepUsesTheMeanOfItsBatch(int size) {
    List<List<Integer>> batches = batches(Optimizer.sgd(RATE).withBatchSize(size).withEpochs(3), 1);

    int perEpoch = (int) Math.ceil(10.0 / size);
    assertThat(batches).hasSize(3 * perEpoch);
    for (int epoch = 0; epoch < 3; epoch++) {
      List<List<Integer>> own = batches.subList(epoch * perEpoch, (epoch + 1) * perEpoch);
      assertThat(own.stream().flatMap(List::stream))
          .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
      assertThat(own.get(0)).hasSize(Math.min(size, 10));
    }
  }

  @Test
  void theSeedShufflesEachEpochAnew() {
    Sgd sgd = Optimizer.sgd(RATE).withBatchSize(5).withEpochs(3);

    assertThat(batches(sgd, 1))
        .doesNotHaveDuplicates()
        .isEqualTo(batches(sgd, 1))
        .isNotEqualTo(batches(sgd, 2));
  }

  @Test
  void l1IsAppliedBySoftThresholdingAndSparesTheBias() {
    Parameters p = start();
    Classifier<Integer> model =
        TRAINER
            .withRegularizer(Regularizer.l1(0.2).plus(L2))
            .withInitialWeights(p.weights(), p.bias())
            .withOptimizer(FULL_BATCH)
            .fit(DATA);

    for (int step = 0; step < STEPS; step++) {
      Parameters g = p.zerosLike();
      objective(DATA, Loss.softmax(), L2, p, g);
      p.add(-RATE, g);
      for (double[] w : p.weights()) {
        Arrays.setAll(w, j -> Math.signum(w[j]) * Math.max(0, Math.abs(w[j]) - RATE * 0.2));
      }
    }

    assertThat(flat(model)).containsExactly(flat(p), within(1e-6)).contains(0.0);
  }

  @ParameterizedTest
  @MethodSource("rules")
  void everyUpdateRuleSettlesAtTheOptimumUnderL1(UpdateRule rule) {
    Trainer elastic = TRAINER.withRegularizer(Regularizer.l1(0.08).plus(L2));
    double[][] exact = elastic.withOptimizer(Optimizer.lbfgs()).fit(DATA).weights();

    double[][] found =
        elastic
            .withOptimizer(
                Optimizer.sgd(0.3)
                    .withSteps(600)
                    .withUpdateRule(rule)
                    .withSchedule(Schedule.cosine()))
            .fit(DATA)
            .weights();

    for (int c = 0; c < 3; c++) {
      assertThat(found[c]).containsExactly(exact[c], within(1e-3));
      for (int j = 0; j < 4; j++) {
        assertThat(found[c][j] == 0).isEqualTo(exact[c][j] == 0);
      }
    }
  }

  @Test
  void adaptiveRulesThresholdByTheirOwnStepAlsoWhereTheGradientIsTiny() {
    Dataset<Integer> tiny = Fixtures.mapRows(DATA, x -> new double[] {x[0], 1e-7 * x[1]});
    Parameters g = Parameters.zeros(3, 2);
    objective(tiny, Loss.softmax(), Regularizer.none(), Parameters.zeros(3, 2), g);
    for (UpdateRule rule : List.of(UpdateRule.adaGrad(), UpdateRule.adam())) {
      for (double l1 : new double[] {0, 5e-9}) {
        Classifier<Integer> model =
            TRAINER
                .withRegularizer(Regularizer.l1(l1))
                .withOptimizer(FULL_BATCH.withSteps(1).withUpdateRule(rule))
                .fit(tiny);

        assertThat(model.weights()[1])
            .containsExactly(
                Arrays.stream(g.weights()[1])
                    .map(slope ->
                        -RATE * (slope - Math.copySign(l1, slope)) / (Math.abs(slope) + 1e-8))
                    .toArray(),
                within(1e-6));
      }
    }
  }

  @Test
  void runsTenEpochsOf256RowsUnlessToldOtherwiseAndTheLastLengthGivenCounts() {
    Dataset<Integer> data = clouds(600, 2, 2, 1, 5);
    Classifier<Integer> plain = TRAINER.withOptimizer(Optimizer.sgd(RATE)).fit(data);

    assertThat(plain.settings())
        .hasToString(
            "loss softmax; score linear; regularizer l2(0.05); scaling none; sgd, plain, constant schedule, learning rate 0.100; 30 steps of 256 rows; seed 0");
    for (Sgd sgd : List.of(Optimizer.sgd(RATE), Optimizer.sgd())) {
      History byEpochs =
          TRAINER
              .withOptimizer(sgd.withBatchSize(200).withSteps(99).withEpochs(2))
              .fit(data)
              .history();
      History bySteps =
          TRAINER
              .withOptimizer(sgd.withEpochs(2).withSteps(7).withBatchSize(200))
              .fit(data)
              .history();
      assertThat(byEpochs.epochs()).extracting(History.Epoch::steps).containsExactly(3, 6);
      assertThat(byEpochs.stopReason()).isEqualTo(StopReason.EPOCH_LIMIT);
      assertThat(bySteps.epochs()).extracting(History.Epoch::steps).containsExactly(3, 6, 7);
      assertThat(bySteps.stopReason()).isEqualTo(StopReason.STEP_LIMIT);
    }
  }

  @Test
  void aRateThatExplodesSaysWhenAndWhatToChange() {
    for (Loss loss : List.of(Loss.squaredHinge(), Loss.oneVsRestSquaredHinge())) {
      for (int steps : new int[] {1, 2, 500}) {
        Trainer trainer =
            Trainer.of(loss)
                .withScaling(Scaling.none())
                .withOptimizer(Optimizer.sgd(1e6).withSteps(steps));
        assertThatExceptionOfType(DivergenceException.class)
            .as("%s, %d steps", loss, steps)
            .isThrownBy(() ->
                trainer.fit(
                    Fixtures.mapRows(
                        Samples.digits().range(0, 100),
                        x -> Arrays.stream(x).map(v -> 16 * v).toArray())))
            .withMessageContainingAll("diverged at step", "epoch", "learning rate");
      }
    }
    assertThatExceptionOfType(DivergenceException.class)
        .isThrownBy(
            () -> TRAINER.withRegularizer(Regularizer.l2(1e3)).withOptimizer(FULL_BATCH).fit(DATA));
  }

  @Test
  void refusesSettingsThatCannotWork() {
    for (double bad : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertRefused(() -> Optimizer.sgd(bad), "learning rate", "" + bad);
      assertRefused(() -> Optimizer.sgd().withTolerance(bad), "tolerance", "" + bad);
      assertRefused(() -> Schedule.step(1, bad), "factor", "" + bad);
    }
    for (double bad : new double[] {1, -0.1, Double.NaN}) {
      assertRefused(() -> UpdateRule.momentum(bad), "beta", "" + bad);
      assertRefused(() -> UpdateRule.adam(bad, 0.5), "beta1", "" + bad);
      assertRefused(() -> UpdateRule.adam(0.5, bad), "beta2", "" + bad);
    }
    assertRefused(() -> Optimizer.sgd().withBatchSize(0), "batch size", "0");
    assertRefused(() -> Optimizer.sgd().withEpochs(0), "epochs", "0");
    assertRefused(() -> Optimizer.sgd().withSteps(-1), "steps", "-1");
    assertRefused(() -> Schedule.step(0, 0.5), "period", "0");
    assertRefused(() -> Optimizer.sgd(1).withTolerance(0.1), "fixed length", "Optimizer.lbfgs()");
    for (double bad : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertRefused(
          () ->
              TRAINER
                  .withOptimizer(FULL_BATCH.withSchedule((step, steps) -> step < 3 ? step : bad))
                  .fit(DATA),
          "schedule",
          "" + bad,
          "step 3");
    }
  }
}
