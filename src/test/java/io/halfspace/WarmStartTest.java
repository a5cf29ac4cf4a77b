package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Features;
import io.halfspace.features.Hog;
import io.halfspace.features.NGrams;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.optim.Lbfgs;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Sgd;
import io.halfspace.regularizer.Regularizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WarmStartTest {
  private static final Dataset<String> IRIS = Samples.iris();
  private static final Trainer TRAINER = Trainer.softmax().withRegularizer(Regularizer.l2(0.01));
  private static final Classifier<String> FIRST =
      TRAINER.withOptimizer(Optimizer.lbfgs()).fit(IRIS);

  @ParameterizedTest
  @MethodSource("io.halfspace.WeightsTest#scalings")
  void startsFromTheSameScoresUnderAnyScalingAndOnAnyRows(Scaling scaling) {
    for (Dataset<String> rows :
        List.of(IRIS.range(60, 120), IRIS.range(149, 150), Fixtures.sparse(IRIS))) {
      for (Sgd sgd : List.of(Optimizer.sgd(), Optimizer.sgd(1))) {
        Classifier<String> model =
            TRAINER
                .withScaling(scaling)
                .withWarmStart(FIRST)
                .withOptimizer(sgd.withSteps(1).withSchedule((step, steps) -> 0))
                .fit(rows);

        assertThat(model.classes()).isEqualTo(FIRST.classes());
        assertThat(flat(model)).containsExactly(flat(FIRST), within(1e-9));
      }
    }
  }

  @Test
  void twoRunsOfTextbookDescentMakeOne() {
    Trainer trainer = TRAINER.withOptimizer(Optimizer.sgd(0.2).withSteps(10));
    Classifier<String> half = trainer.fit(IRIS);
    double[] before = flat(half);

    assertThat(flat(trainer.withWarmStart(half).fit(IRIS)))
        .containsExactly(
            flat(TRAINER.withOptimizer(Optimizer.sgd(0.2).withSteps(20)).fit(IRIS)), within(1e-5));
    assertThat(flat(half)).isEqualTo(before);
  }

  @Test
  void anOptimumStaysOneAndTakesNoMoreSteps() {
    for (Optimizer optimizer : List.of(Optimizer.sgd(), Optimizer.lbfgs())) {
      Trainer trainer = TRAINER.withOptimizer(optimizer);
      Classifier<String> warm = trainer.withWarmStart(FIRST).fit(IRIS);

      assertThat(flat(warm)).containsExactly(flat(FIRST), within(1e-3));
      assertThat(warm.history().steps())
          .isLessThanOrEqualTo(
              optimizer instanceof Lbfgs ? 3 : trainer.fit(IRIS).history().steps());
    }
  }

  @Test
  void keepsTheEncodingOfATable() {
    List<Map<String, Object>> records =
        IntStream.range(0, 30)
            .mapToObj(i ->
                Map.<String, Object>of(
                    "colour",
                    List.of("red", "green", "blue").get(i % 3),
                    "ripe",
                    i % 3 == 0 ? "yes" : "no"))
            .toList();
    Classifier<String> first = TRAINER.fit(Dataset.ofRecords(records, "ripe"));

    Classifier<String> second =
        TRAINER.withWarmStart(first).fit(Dataset.ofRecords(records.subList(0, 2), "ripe"));

    assertThat(second.featureNames()).isEqualTo(first.featureNames());
    assertThat(second.predict(Map.of("colour", "red"))).isEqualTo("yes");
  }

  @Test
  void keepsTheThresholdAndTheCalibration() {
    Dataset<Integer> data = clouds(600, 2, 2, 1, 1);
    Trainer trainer = Trainer.svm().withRegularizer(Regularizer.l2(0.01));
    Classifier<Integer> first = trainer.withCalibration(0.3).fit(data).withThreshold(1, 0.2);
    OnlineLearner<Integer> learner = trainer.withWarmStart(first).online(data.classes());
    learner.learn(data.range(0, 50));

    for (Classifier<Integer> next :
        List.of(trainer.withWarmStart(first).fit(data), learner.snapshot())) {
      assertThat(next.evaluate(data).logLoss())
          .isCloseTo(first.evaluate(data).logLoss(), within(0.01));
      for (double[] row : Fixtures.rows(data)) {
        assertThat(next.predict(row)).isEqualTo(next.probability(row, 1) > 0.2 ? 1 : 0);
      }
    }
    assertRefused(() -> TRAINER.withWarmStart(first).fit(data), "hinge", "withCalibration");
    assertRefused(() -> learner.addClass(2), "threshold", "withScoreThreshold");
    assertRefused(() -> trainer.withWarmStart(first, List.of(2)), "threshold");
  }

  @Test
  void refusesOtherFeaturesThatAreEqualInNumber() {
    Dataset<String> texts = Streams.messages(30, 2, 1);
    NGrams grams = NGrams.defaults().withMaxFeatures(20);
    refusesInPlaceOf(texts, grams, grams.withWeighting(NGrams.Weighting.PRESENCE));
    refusesInPlaceOf(
        texts, Features.fit(texts, grams), Features.fit(Streams.messages(30, 2, 2), grams));
    refusesInPlaceOf(
        IRIS, Features.from(x -> new double[] {x[2]}), Features.from(x -> new double[] {x[3]}));
  }

  private static void refusesInPlaceOf(Dataset<String> data, Transform own, Transform other) {
    Classifier<String> first = TRAINER.withFeatures(own).fit(data);
    Trainer warm = TRAINER.withWarmStart(first);

    assertThat(warm.withFeatures(own).fit(data).featureNames()).isEqualTo(first.featureNames());
    assertRefused(() -> warm.withFeatures(other).fit(data), "warm start", "withFeatures");
    assertRefused(() -> warm.withFeatures(other).online(data.classes()), "withFeatures");
  }

  @Test
  void refusesDataThatDoesNotFitTheClassifier() {
    Trainer warm = TRAINER.withWarmStart(FIRST);

    assertRefused(
        () -> warm.fit(clouds(9, 4, 3, 1, 1)), "[setosa, versicolor, virginica]", "[0, 1, 2]");
    assertRefused(
        () -> warm.fit(IRIS.mapLabels(label -> label.equals("setosa") ? "rose" : label)),
        "rose",
        "withClasses");
    assertRefused(
        () -> warm.fit(Fixtures.mapRows(IRIS, x -> Arrays.copyOf(x, 5))), "4 features", "has 5");
    assertRefused(() -> warm.withFeatures(Hog.defaults()).fit(IRIS), "warm start", "withFeatures");
  }
}
