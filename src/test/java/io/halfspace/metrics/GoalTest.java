package io.halfspace.metrics;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.metrics.Evaluations.labelled;
import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class GoalTest {
  private static final Dataset<Integer> DATA = labelled(List.of(1, 1, 0, 1, 0, 0, 1, 0));
  private static final double[] VALUES = {8, 7, 6, 5, 4, 3, 2, 1};

  @Test
  void theThresholdLiesHalfwayBetweenTwoRows() {
    assertThat(Goal.precision(1).threshold(1, DATA, VALUES)).isEqualTo(6.5);
    assertThat(Goal.precision(0.6).threshold(1, DATA, VALUES)).isEqualTo(4.5);
    assertThat(Goal.recall(0.25).threshold(1, DATA, VALUES)).isEqualTo(6.5);
    assertThat(Goal.recall(1).threshold(1, DATA, VALUES)).isEqualTo(1.5);
    assertThat(Goal.bestF1().threshold(1, DATA, VALUES)).isEqualTo(4.5);
    assertThat(Goal.leastCost(1, 10).threshold(1, DATA, VALUES)).isEqualTo(1.5);
  }

  @Test
  void itMayTakeEveryRowOrNoneAndPartsNeighbouringDoubles() {
    assertThat(Goal.recall(1).threshold(0, DATA, VALUES)).isFinite().isLessThan(1);
    assertThat(Goal.leastCost(10, 1).threshold(0, DATA, VALUES)).isFinite().isGreaterThan(8);
    for (double low : new double[] {1, Math.nextUp(1.0), -1e300}) {
      double[] values = {low, Math.nextUp(low)};
      assertThat(Goal.bestF1().threshold(1, labelled(List.of(0, 1)), values)).isEqualTo(low);
    }
  }

  @Test
  void noOtherThresholdDoesBetterOnWeightedRowsWithTies() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      Dataset<Integer> data =
          labelled(IntStream.range(0, 30).mapToObj(i -> i % 2).toList())
              .withRowWeights(random.ints(30, 0, 4).asDoubleStream().toArray());
      double[] values =
          IntStream.range(0, 30).mapToDouble(i -> random.nextInt(6) + i % 2 * 2).toArray();
      assertBest(Goal.bestF1(), data, values, e -> e.f1(1));
      assertBest(Goal.precision(0.4), data, values, e -> e.precision(1) >= 0.4 ? e.recall(1) : -1);
      assertBest(Goal.recall(0.7), data, values, e -> e.recall(1) >= 0.7 ? e.precision(1) : -1);
      assertBest(
          Goal.leastCost(2, 3),
          data,
          values,
          e -> -2 * e.confusionMatrix().count(0, 1) - 3 * e.confusionMatrix().count(1, 0));
    }
  }

  private static void assertBest(
      Goal goal,
      Dataset<Integer> data,
      double[] values,
      ToDoubleFunction<Evaluation<Integer>> merit) {
    Function<Double, Evaluation<Integer>> at =
        threshold ->
            Evaluations.ofMargins(data, 0, Arrays.stream(values).map(v -> v - threshold).toArray());
    double best =
        IntStream.range(-1, 8)
            .mapToDouble(t -> merit.applyAsDouble(at.apply(t + 0.0)))
            .max()
            .orElseThrow();
    assertThat(merit.applyAsDouble(at.apply(goal.threshold(1, data, values))))
        .as("%s", goal)
        .isEqualTo(best);
  }

  @Test
  void aClassifierMeetsTheGoalForEitherLabel() {
    Random random = new Random(1);
    double[][] rows = new double[200][];
    Arrays.setAll(rows, i -> new double[] {random.nextInt(12) / 10.0 + i % 2 * 0.7});
    Dataset<Integer> data = Dataset.of(rows, IntStream.range(0, 200).map(i -> i % 2).toArray());
    for (Trainer trainer : List.of(Trainer.softmax(), Trainer.svm())) {
      Classifier<Integer> model = trainer.fit(data);
      for (int label : data.classes()) {
        assertThat(model.withThreshold(label, Goal.recall(0.99), data).evaluate(data).recall(label))
            .isGreaterThanOrEqualTo(0.99)
            .isGreaterThan(model.evaluate(data).recall(label));
        assertThat(
                model.withThreshold(label, Goal.precision(1), data).evaluate(data).precision(label))
            .isEqualTo(1);
      }
    }
  }

  @Test
  void refusesWhatCannotBeMet() {
    assertRefused(
        () -> Goal.precision(0.9).threshold(0, DATA, VALUES),
        "at least 0.9",
        "highest precision is 0.5000");
    assertRefused(() -> Goal.bestF1().threshold(2, DATA, VALUES), "label 2", "no rows have it");
    assertRefused(() -> Goal.bestF1().threshold(1, DATA, new double[3]), "8 rows and 3 values");
    assertRefused(() -> Goal.recall(95), "at most 1, but is 95");
    assertRefused(() -> Goal.leastCost(Double.NaN, 1), "false positive");
  }
}
