package io.halfspace.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.features.Features;
import io.halfspace.features.Transform;
import io.halfspace.loss.Loss;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class CrossValidationTest {
  private static final Dataset<String> IRIS = Samples.iris();
  private static final Trainer QUICK =
      Trainer.softmax()
          .withRegularizer(Regularizer.l2(0.01))
          .withOptimizer(Optimizer.sgd(0.5).withSteps(30));

  /** Row i holds the number i. */
  static Dataset<Integer> numbered(int... labels) {
    return Dataset.of(
        IntStream.range(0, labels.length).mapToObj(i -> new double[] {i}).toArray(double[][]::new),
        labels);
  }

  static List<Integer> numbers(Dataset<?> data) {
    return IntStream.range(0, data.size()).mapToObj(i -> (int) data.rows().row(i)[0]).toList();
  }

  @Test
  void foldsTestEveryRowOnceAndAreEvenInEveryClass() {
    Random random = new Random(1);
    for (int trial = 0; trial < 30; trial++) {
      int folds = 2 + random.nextInt(5);
      Dataset<Integer> data =
          numbered(
              IntStream.range(0, 24 + random.nextInt(40))
                  .map(i -> i < 24 ? i % 4 : random.nextInt(3))
                  .toArray());
      List<Split<Integer>> splits = CrossValidation.of(folds).withSeed(trial).splits(data);
      assertThat(splits.stream().flatMap(split -> numbers(split.test()).stream()).sorted())
          .isEqualTo(numbers(data));
      for (Split<Integer> split : splits) {
        assertThat(numbers(split.train()))
            .doesNotContainAnyElementsOf(numbers(split.test()))
            .hasSize(data.size() - split.test().size());
        assertThat((double) split.test().size())
            .isCloseTo((double) data.size() / folds, within(0.99));
        for (int label : data.classes()) {
          assertThat((double) Collections.frequency(split.test().labels(), label))
              .isCloseTo(
                  (double) Collections.frequency(data.labels(), label) / folds, within(0.99));
        }
      }
    }
  }

  @Test
  void theSeedDealsTheRowsAndWeightlessOnesAreInNoFold() {
    Dataset<Integer> data = numbered(IntStream.range(0, 41).map(i -> i / 20).toArray());
    Dataset<Integer> weighted =
        data.withRowWeights(IntStream.range(0, 41).mapToDouble(i -> i < 40 ? 1 : 0).toArray());
    Split<Integer> first = CrossValidation.of(2).splits(weighted).get(0);
    assertThat(first.train().classes()).containsExactly(0, 1);
    assertThat(numbers(first.test()))
        .isEqualTo(numbers(CrossValidation.of(2).splits(data.range(0, 40)).get(0).test()))
        .isNotEqualTo(numbers(CrossValidation.of(2).withSeed(1).splits(weighted).get(0).test()));
  }

  @Test
  void scoresAreThoseOfTheLoopWrittenByHand() {
    CrossValidation cv = CrossValidation.of(2).withMetric(Metric.logLoss());
    double[] byHand =
        cv.splits(IRIS).stream()
            .mapToDouble(split -> QUICK.fit(split.train()).evaluate(split.test()).logLoss())
            .toArray();
    FoldScores scores = cv.score(QUICK, IRIS);
    assertThat(scores.values())
        .containsExactly(byHand)
        .containsExactly(cv.withThreads(1).score(QUICK, IRIS).values());
    assertThat(scores.mean()).isEqualTo((byHand[0] + byHand[1]) / 2);
    assertThat(scores.deviation())
        .isCloseTo(Math.abs(byHand[0] - byHand[1]) / Math.sqrt(2), within(1e-15));
    assertThat(scores.warnings()).isEmpty();
  }

  @Test
  void aClassOfOneRowStaysInEveryFoldAndIsNamed() {
    Dataset<String> data =
        numbered(0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2)
            .mapLabels(List.of("cat", "dog", "fox")::get);
    CrossValidation cv = CrossValidation.of(3).withMetric(Metric.logLoss());
    assertThat(cv.splits(data))
        .allMatch(split ->
            split.train().classes().equals(data.classes())
                && split.test().classes().equals(data.classes()));
    FoldScores scores = cv.score(Trainer.softmax(), data);
    assertThat(scores.mean()).isFinite();
    assertThat(scores.warnings()).singleElement().asString().contains("[fox: 1]");
    assertThat(scores.toString()).contains("log loss", "Warning", "fox");
  }

  @Test
  void featuresAreFittedOnTheTrainingPartOfEachFold() {
    Dataset<Integer> data = numbered(0, 1, 0, 1, 0, 1, 0, 1, 0);
    List<List<Integer>> seen = Collections.synchronizedList(new ArrayList<>());
    Transform spy =
        (training, context) -> {
          seen.add(numbers(training));
          return Features.from(x -> x).fit(training, context);
        };
    CrossValidation cv = CrossValidation.of(3);
    List<List<Integer>> expected =
        cv.splits(data).stream().map(split -> numbers(split.train())).toList();
    cv.score(QUICK.withFeatures(spy), data);
    assertThat(seen).containsExactlyInAnyOrderElementsOf(expected);

    seen.clear();
    cv.chooseLambda(QUICK.withFeatures(spy), data, Regularizer::l2, 0.1, 0.01, 0.001);
    assertThat(seen.subList(0, 3)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(seen).hasSize(4).endsWith(numbers(data));
  }

  @Test
  void aTrainerOfOneThreadKeepsEveryFitOnTheCaller() {
    Set<Object> seen = ConcurrentHashMap.newKeySet();
    Transform spy =
        (training, context) -> {
          seen.add(context.threads());
          return Features.from(
                  x -> {
                    seen.add(Thread.currentThread());
                    return x;
                  })
              .fit(training, context);
        };
    Trainer alone = QUICK.withFeatures(spy).withThreads(1);
    Dataset<Integer> digits = Samples.digits();
    CrossValidation.of(3).search(Grid.of(alone), digits);
    CrossValidation.of(3).chooseLambda(alone, digits, Regularizer::l2, 0.1);
    CrossValidation.against(digits).score(alone, digits);
    assertThat(seen).containsOnly(1, Thread.currentThread());
  }

  @Test
  void anInterruptStopsEveryFit() throws Exception {
    CountDownLatch running =
        new CountDownLatch(Math.min(2, Runtime.getRuntime().availableProcessors()));
    Trainer endless =
        QUICK.withOptimizer((f, p, run) -> {
          running.countDown();
          while (true) {
            LockSupport.parkNanos(1_000_000);
            run.recordStep(1);
          }
        });
    CompletableFuture<Boolean> stillInterrupted = new CompletableFuture<>();
    Thread caller =
        new Thread(() -> {
          try {
            CrossValidation.of(4).withThreads(2).score(endless, IRIS);
          } catch (CancellationException e) {
            stillInterrupted.complete(Thread.currentThread().isInterrupted());
          }
        });
    caller.setDaemon(true);
    caller.start();
    assertThat(running.await(60, TimeUnit.SECONDS)).isTrue();
    caller.interrupt();
    assertThat(stillInterrupted.get(60, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void everyMetricReadsItsOwnFigure() {
    Evaluation<String> e = QUICK.fit(IRIS).evaluate(IRIS.range(20, 130));
    Map<Metric, Double> expected =
        Map.of(
            Metric.accuracy(),
            e.accuracy(),
            Metric.balancedAccuracy(),
            e.balancedAccuracy(),
            Metric.topKAccuracy(2),
            e.topKAccuracy(2),
            Metric.brierScore(),
            e.brierScore(),
            Metric.matthewsCorrelation(),
            e.matthewsCorrelation(),
            Metric.macroF1(),
            e.macroAverage().f1(),
            Metric.f1("virginica"),
            e.f1("virginica"),
            Metric.rocArea("virginica"),
            e.roc("virginica").area(),
            Metric.precisionRecallArea("virginica"),
            e.precisionRecall("virginica").area());
    assertThat(expected)
        .allSatisfy((metric, value) -> assertThat(metric.measure(e)).isEqualTo(value));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metric.f1(2).measure(e))
        .withMessageContainingAll("label 2", "setosa");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metric.minimizing("odd", any -> Double.NaN).measure(e))
        .withMessageContaining("'odd' gave NaN");
  }

  @Test
  void refusesFoldsThatCannotWork() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CrossValidation.of(1))
        .withMessageContaining("at least 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CrossValidation.of(5).splits(numbered(0, 0, 1, 1)))
        .withMessageContainingAll("5 folds", "there are 4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> CrossValidation.of(2).splits(numbered(0, 0, 0, 1)))
        .withMessageContaining("[0: 3, 1: 1]");
    assertThatIllegalStateException()
        .isThrownBy(() ->
            CrossValidation.of(2)
                .withMetric(Metric.logLoss())
                .score(QUICK.withLoss(Loss.hinge()), IRIS))
        .withMessageContaining("withCalibration");
  }
}
