package io.halfspace;

import static io.halfspace.Fixtures.clouds;
import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stream may bring does no lasting damage. */
@Tag("once")
class OnlineHarmTest {
  private static final Dataset<Integer> TRAIN = rows(2000, 1);
  private static final Dataset<Integer> TEST = rows(4000, 2);
  private static final List<Trainer> TRAINERS =
      List.of(
          Trainer.softmax(),
          Trainer.of(Loss.squaredHinge()),
          Trainer.softmax().withOptimizer(Optimizer.sgd(0.05)));

  /** The best accuracy is Φ(1.6/√2), or 87%. The second column lies far from zero. */
  private static Dataset<Integer> rows(int count, long seed) {
    return Fixtures.shuffled(
        Fixtures.mapRows(
            clouds(count, 3, 2, 1.6, seed), x -> new double[] {x[0], 500 + x[1], x[2]}),
        seed);
  }

  private static double accuracy(OnlineLearner<Integer> learner) {
    return learner.snapshot().evaluate(TEST).accuracy();
  }

  private static Dataset<Integer> withValue(int[] rows, int column, double value) {
    double[][] x = Fixtures.rows(TRAIN);
    Arrays.stream(rows).forEach(row -> x[row][column] = value);
    return TRAIN.withRows(Rows.of(x));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5, 1000, 1999})
  void oneWildValueAnywhere(int row) {
    int[] rows = {row};
    for (Trainer trainer : TRAINERS) {
      for (Dataset<Integer> data :
          List.of(withValue(rows, 0, 9999), withValue(rows, 0, -1e12), withValue(rows, 1, 0))) {
        assertThat(accuracy(Streams.learn(trainer, data, 1, 20))).isGreaterThan(0.86);
      }
    }
  }

  @Test
  void aWildValueThatComesAgain() {
    Dataset<Integer> data = withValue(new int[] {300, 700, 701, 1500, 1990}, 0, 9999);

    assertThat(accuracy(Streams.learn(Trainer.softmax(), data, 1, 20))).isGreaterThan(0.86);
  }

  @Test
  void aWildValueRightAfterAWarmStart() {
    Classifier<Integer> good = Trainer.softmax().fit(TRAIN);
    for (Trainer trainer : TRAINERS) {
      for (double wild : new double[] {9999, -9999}) {
        Dataset<Integer> data = withValue(new int[] {0}, 0, wild).range(0, 30);

        assertThat(accuracy(Streams.learn(trainer.withWarmStart(good), data, 1, 1)))
            .isGreaterThan(0.85);
      }
    }
  }

  @Test
  void oneWildRowWeight() {
    double[] weights = TRAIN.rowWeights();
    weights[3] = 1e6;

    assertThat(accuracy(Streams.learn(Trainer.softmax(), TRAIN.withRowWeights(weights), 1, 20)))
        .isGreaterThan(0.86);
  }

  @Test
  void aHeavyClassCountsAsInAFit() {
    Dataset<Integer> all = rows(12_000, 3);
    Dataset<Integer> rare =
        all.subset(
            IntStream.range(0, 12_000)
                .filter(i -> all.labels().get(i) == 0 || i % 20 == 0)
                .toArray());
    Trainer trainer = Trainer.softmax().withClassWeights(Map.of(1, 20));

    assertThat(accuracy(Streams.learn(trainer, rare, 1, 20))).isGreaterThan(0.86);
  }

  @Test
  void aRunOfOneClassFirstOrLater() {
    Dataset<Integer> run =
        TRAIN.subset(IntStream.range(0, 1000).filter(i -> TRAIN.labels().get(i) == 1).toArray());
    OnlineLearner<Integer> learner = Trainer.softmax().online(TRAIN.classes());

    for (int time = 0; time < 2; time++) {
      Streams.batches(run, 10, 10).forEach(learner::learn);
      Streams.batches(TRAIN.range(1000, 2000), 10, 10).forEach(learner::learn);

      assertThat(accuracy(learner)).isGreaterThan(0.86);
    }
  }

  @Test
  void correctFeedbackCostsAGoodModelAtMostHalfAPoint() {
    Dataset<String> all = Streams.messages(6000, 8, 1);
    Dataset<String> test = all.range(3000, 6000);
    Classifier<String> good = Trainer.softmax().fit(all.range(0, 2500));
    OnlineLearner<String> learner = Trainer.softmax().withWarmStart(good).online(all.classes());

    for (Dataset<String> batch : Streams.batches(all.range(2500, 3000), 20, 160)) {
      learner.learn(batch);

      assertThat(learner.snapshot().evaluate(test).accuracy())
          .isGreaterThan(good.evaluate(test).accuracy() - 0.005);
    }
  }
}
