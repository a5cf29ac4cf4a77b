package io.halfspace.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Features;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.loss.Loss;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.LambdaPath.Step;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class SearchTest {
  private static final Dataset<String> IRIS = Samples.iris();
  private static final CrossValidation THREE = CrossValidation.of(3);
  private static final CrossValidation BY_LOG_LOSS = THREE.withMetric(Metric.logLoss());
  private static final Trainer EXACT = Trainer.softmax().withOptimizer(Optimizer.lbfgs());
  private static final Trainer QUICK =
      Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(40));

  private static Trainer withL2(Trainer trainer, double lambda) {
    return trainer.withRegularizer(Regularizer.l2(lambda));
  }

  @Test
  void ranksEveryCombinationAndRefitsTheBestAtAnyThreadCount() {
    Grid grid =
        Grid.of(QUICK)
            .vary("loss", List.of(Loss.softmax(), Loss.hinge()), Trainer::withLoss)
            .vary("lambda", List.of(10.0, 0.001), SearchTest::withL2);
    SearchResult<String> result = THREE.search(grid, IRIS);
    assertThat(result.ranking())
        .hasSize(4)
        .isSortedAccordingTo(
            Comparator.comparingDouble(candidate -> (float) -candidate.scores().mean()));
    assertThat(result.best().choices()).containsEntry("lambda", 0.001);
    assertThat(result.ranking())
        .allSatisfy(candidate -> {
          Trainer byHand =
              withL2(
                  QUICK.withLoss((Loss) candidate.choices().get("loss")),
                  (double) candidate.choices().get("lambda"));
          assertThat(candidate.scores().values())
              .containsExactly(THREE.score(byHand, IRIS).values());
        });
    assertThat(result.classifier().weights())
        .isDeepEqualTo(result.best().trainer().fit(IRIS).weights());
    assertThat(result.toString())
        .isEqualTo(THREE.withThreads(1).search(grid, IRIS).toString())
        .hasLineCount(5)
        .contains("hinge(1.0)", "accuracy");
  }

  @Test
  void lessLogLossIsBetterAndATieGoesToTheEarlierTrainer() {
    Grid grid =
        Grid.of(QUICK)
            .vary("lambda", List.of(10.0, 0.01), SearchTest::withL2)
            .vary("twin", List.of("first", "second"), (trainer, name) -> trainer);
    assertThat(BY_LOG_LOSS.search(grid, IRIS).best().choices())
        .isEqualTo(Map.of("lambda", 0.01, "twin", "first"));
  }

  @Test
  void aTrainerThatDivergesOrIsRefusedDoesNotEndTheSearch() {
    Trainer trainer = withL2(Trainer.svm(), 1);
    Optimizer wild = Optimizer.sgd(1e6);
    SearchResult<String> result =
        THREE.search(
            Grid.of(trainer)
                .vary(
                    "optimizer",
                    List.of(wild, Optimizer.lbfgs(), Optimizer.sgd(0.1)),
                    Trainer::withOptimizer),
            IRIS);
    assertThat(result.ranking()).hasSize(1);
    assertThat(result.failures()).hasSize(2);
    assertThat(result.toString()).contains("failed: Training diverged");
    assertThatThrownBy(() -> THREE.score(trainer.withOptimizer(wild), IRIS))
        .isInstanceOf(DivergenceException.class);
  }

  @Test
  void refusesBadGrids() {
    Grid grid = Grid.of(QUICK).vary("seed", List.of(1L, 2L), Trainer::withSeed);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> grid.vary("seed", List.of(3L), Trainer::withSeed))
        .withMessageContaining("already varies 'seed'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> grid.vary("loss", List.of(), Trainer::withLoss))
        .withMessageContaining("no values");
    assertThatIllegalArgumentException()
        .isThrownBy(() ->
            grid.vary("threads", Collections.nCopies(Integer.MAX_VALUE, 1), Trainer::withThreads))
        .withMessageContaining("limit is 100000");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> THREE.chooseLambda(QUICK, IRIS, Regularizer::l2, 1, Double.NaN))
        .withMessageContaining("NaN");
  }

  @Test
  void theWarmPathScoresAsColdFitsDo() {
    LambdaPath<String> path =
        BY_LOG_LOSS.chooseLambda(EXACT, IRIS, Regularizer::l1, 0.01, 10, 0.1, 0.1);
    assertThat(path.steps()).extracting(Step::lambda).containsExactly(10.0, 0.1, 0.01);
    for (Step step : path.steps()) {
      assertThat(step.scores().values())
          .containsExactly(
              BY_LOG_LOSS
                  .score(EXACT.withRegularizer(Regularizer.l1(step.lambda())), IRIS)
                  .values(),
              within(2e-3));
    }
    assertThat(path.lambda()).isEqualTo(0.01);
    assertThat(path.classifier().weights())
        .isDeepEqualTo(EXACT.withRegularizer(Regularizer.l1(0.01)).fit(IRIS).weights());
    assertThat(path.toString().lines())
        .hasSize(4)
        .last()
        .asString()
        .startsWith("0.01 ")
        .endsWith("best");
  }

  @Test
  void aTieGoesToTheStrongerPenalty() {
    assertThat(THREE.chooseLambda(QUICK, IRIS.range(0, 100), Regularizer::l2, 0.001, 0.1).lambda())
        .isEqualTo(0.1);
  }

  // Features 100 times as large need a λ 10,000 times as large for the same model.
  @Test
  void theDefaultPathFollowsTheScaleOfTheFeatures() {
    Trainer unscaled = EXACT.withScaling(Scaling.center());
    double lambda = BY_LOG_LOSS.chooseLambda(unscaled, IRIS).lambda();
    Transform larger = Features.from(x -> Arrays.stream(x).map(value -> 100 * value).toArray());
    assertThat(BY_LOG_LOSS.chooseLambda(unscaled.withFeatures(larger), IRIS).lambda())
        .isCloseTo(1e4 * lambda, withinPercentage(1));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1e3})
  void theDefaultPathGoesOnWhileAnEndIsTheBest(double factor) {
    LambdaPath<String> path =
        BY_LOG_LOSS.chooseLambda(EXACT, IRIS, lambda -> Regularizer.l2(factor * lambda));
    assertThat(path.steps().indexOf(path.best())).isStrictlyBetween(0, path.steps().size() - 1);
    assertThat(path.steps())
        .hasSizeGreaterThan(9)
        .isSortedAccordingTo(Comparator.comparingDouble(step -> -step.lambda()));
  }

  @Test
  void theDefaultPathEndsADecadePastTheBest() {
    LambdaPath<String> path =
        BY_LOG_LOSS.chooseLambda(EXACT, IRIS, lambda -> Regularizer.l2(100 * lambda));
    assertThat(path.steps().get(path.steps().size() - 1).lambda())
        .isCloseTo(path.lambda() / 10, withinPercentage(1));
  }

  // A step multiplies the weights by 1 − 2·rate·λ, which is −99 at λ = 100.
  @Test
  void aStrengthThatDivergesIsLeftOutOfThePath() {
    Trainer textbook = Trainer.svm().withOptimizer(Optimizer.sgd(0.5).withEpochs(50));
    assertThat(THREE.chooseLambda(textbook, IRIS, Regularizer::l2, 100, 0.01).steps())
        .extracting(Step::lambda)
        .containsExactly(0.01);
    assertThat(THREE.chooseLambda(textbook, IRIS).best().scores().mean()).isGreaterThan(0.9);
    assertThatExceptionOfType(DivergenceException.class)
        .isThrownBy(() -> THREE.chooseLambda(textbook, IRIS, Regularizer::l2, 100));
  }
}
