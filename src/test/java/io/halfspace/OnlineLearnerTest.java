package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.SparseRow;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnlineLearnerTest {
  private static final Split<Integer> DATA =
      Fixtures.shuffled(
              Fixtures.mapRows(
                  clouds(900, 6, 3, 2, 1),
                  x -> new double[] {1e6 * x[0], 1e-3 * x[1], 1e9 + x[2], x[3], x[4], x[5]}),
              1)
          .holdOut(0.5, 1);
  private static final Dataset<String> LETTERS =
      Dataset.of(new double[][] {{1, 0}, {0, 1}, {-1, -1}}, new String[] {"a", "b", "c"});

  private static <L> Classifier<L> stream(Trainer trainer, Dataset<L> data, int batchSize) {
    OnlineLearner<L> learner = trainer.online(data.classes());
    for (int from = 0; from < data.size(); from += batchSize) {
      learner.learn(data.range(from, Math.min(data.size(), from + batchSize)));
    }
    return learner.snapshot();
  }

  private static double accuracy(Classifier<Integer> model) {
    return model.evaluate(DATA.test()).accuracy();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 17, 450})
  void onePassComesCloseToAFullFitHoweverTheRowsAreCut(int batchSize) {
    for (Trainer trainer : List.of(Trainer.softmax(), Trainer.svm())) {
      assertThat(accuracy(stream(trainer, DATA.train(), batchSize)))
          .isGreaterThan(accuracy(trainer.fit(DATA.train())) - 0.025);
    }
  }

  @Test
  void learnsSparseRows() {
    Split<Integer> documents = Fixtures.documents(600, 1000, 3, 1).holdOut(0.3, 1);

    assertThat(stream(Trainer.svm(), documents.train(), 50).evaluate(documents.test()).accuracy())
        .isGreaterThan(0.97);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 20})
  void aWarmStartIsKeptAndImproved(int batchSize) {
    Classifier<Integer> good = Trainer.softmax().fit(DATA.train());
    Classifier<Integer> poor = Trainer.softmax().fit(DATA.train().range(0, 8));

    assertThat(
            accuracy(
                stream(
                    Trainer.softmax().withWarmStart(good), DATA.train().range(0, 20), batchSize)))
        .isGreaterThan(accuracy(good) - 0.02);
    assertThat(accuracy(stream(Trainer.softmax().withWarmStart(poor), DATA.train(), batchSize)))
        .isGreaterThan(accuracy(good) - 0.04)
        .isGreaterThan(accuracy(poor) + 0.1);
  }

  @Test
  void textbookStepsCarryTheirMomentumAndScheduleFromBatchToBatch() {
    Dataset<Integer> data = clouds(12, 3, 3, 1, 1);
    Sgd sgd =
        Optimizer.sgd(0.3)
            .withUpdateRule(UpdateRule.momentum(0.9))
            .withSchedule(Schedule.step(2, 0.5));
    Trainer trainer =
        Trainer.softmax()
            .withScaling(Scaling.none())
            .withRegularizer(Regularizer.l2(0.1))
            .withClassWeights(Map.of(1, 3));
    OnlineLearner<Integer> learner = trainer.withOptimizer(sgd).online(List.of(2, 1, 0));

    IntStream.range(0, 5).forEach(step -> learner.learn(data));

    assertThat(flat(learner.snapshot()))
        .containsExactly(flat(trainer.withOptimizer(sgd.withSteps(5)).fit(data)), within(1e-6));
    assertThat(learner.snapshot().settings().steps()).isEqualTo(5);
  }

  @Test
  void aClassMayComeLateIfItWasDeclaredAndASnapshotStaysAsItWas() {
    OnlineLearner<String> learner = Trainer.softmax().online(List.of("c", "a", "b"));
    learner.learn(LETTERS.range(0, 2));
    Classifier<String> early = learner.snapshot();
    double[] before = flat(early);

    learner.learn(LETTERS.range(2, 3));

    assertThat(flat(early)).isEqualTo(before);
    assertThat(learner.snapshot().probability(new double[] {-1, -1}, "c"))
        .isGreaterThan(early.probability(new double[] {-1, -1}, "c"));
  }

  @Test
  void aBatchThatFailsLeavesTheModelAsItWas() {
    AtomicBoolean failing = new AtomicBoolean();
    OnlineLearner<String> learner =
        Trainer.softmax()
            .withListener(
                epoch -> {
                  if (failing.get()) {
                    throw new ArithmeticException();
                  }
                  return Listener.Decision.CONTINUE;
                })
            .online(List.of("a", "b"));
    learner.learn(LETTERS.range(0, 2));
    double[] before = flat(learner.snapshot());

    assertRefused(() -> learner.learn(LETTERS), "label c", "[a, b]");
    assertRefused(
        () -> learner.learn(Dataset.of(new double[1][3], new String[] {"a"})),
        "2 features",
        "has 3");
    failing.set(true);
    assertThatExceptionOfType(ArithmeticException.class)
        .isThrownBy(() -> learner.learn(LETTERS.range(0, 1)));

    assertThat(flat(learner.snapshot())).isEqualTo(before);
    failing.set(false);
    learner.learn(LETTERS.range(0, 2));
    assertThat(learner.snapshot().predict(LETTERS.range(0, 2))).containsExactly("a", "b");
  }

  @Test
  void aStepThatExplodesIsUndone() {
    OnlineLearner<String> learner =
        Trainer.of(Loss.squaredHinge())
            .withScaling(Scaling.none())
            .withOptimizer(Optimizer.sgd(0.1).withUpdateRule(UpdateRule.momentum(0.9)))
            .online(LETTERS.classes());
    learner.learn(LETTERS);
    double[] before = flat(learner.snapshot());

    assertThatExceptionOfType(DivergenceException.class)
        .isThrownBy(
            () ->
                learner.learn(
                    Dataset.of(new double[][] {{1e15, 0}, {1e15, 0}}, new String[] {"a", "b"})));
    assertThat(flat(learner.snapshot())).isEqualTo(before);
    // The momentum of the failed step is gone too.
    learner.learn(LETTERS);
    assertThat(learner.snapshot().predict(LETTERS)).isEqualTo(LETTERS.labels());
  }

  @Test
  void aSparseColumnBeyondTheFirstBatchIsNotDroppedUnnoticed() {
    OnlineLearner<Integer> learner = Trainer.softmax().online(List.of(0, 1));
    learner.learn(
        Dataset.of(
            Rows.ofSparse(List.of(SparseRow.of(new int[] {2, 9}, new double[] {1, 0}))),
            new int[] {0}));

    learner.learn(
        Dataset.of(SparseRow.of(new int[] {7}, new double[] {1}).asRows(), new int[] {1}));

    assertThat(learner.snapshot().weights()[1][7]).isPositive();
    assertRefused(
        () ->
            learner.learn(
                Dataset.of(SparseRow.of(new int[] {10}, new double[] {1}).asRows(), new int[] {1})),
        "index 10",
        "0 to 9");
  }

  @Test
  void refusesWhatNeedsAllTheRowsAtOnce() {
    List<String> classes = List.of("a", "b");
    Trainer trainer = Trainer.softmax();

    assertRefused(
        () -> trainer.withOptimizer(Optimizer.lbfgs()).online(classes), "lbfgs", "Optimizer.sgd()");
    assertRefused(() -> trainer.withEarlyStopping(0.1).online(classes), "snapshot");
    assertRefused(() -> trainer.withCalibration(0.1).online(classes), "snapshot");
    assertRefused(() -> trainer.withBalancedClassWeights().online(classes), "withClassWeights");
    assertRefused(() -> trainer.withClassWeights(Map.of("z", 2)).online(classes), "z", "[a, b]");
    assertRefused(() -> trainer.online(List.of("a")), "at least 2 classes");
    assertRefused(
        () -> trainer.withWarmStart(trainer.fit(LETTERS)).online(classes), "warm start", "[a, b]");
    assertRefused(
        () ->
            trainer
                .online(classes)
                .learn(Dataset.ofRecords(List.of(Map.of("legs", 6, "kind", "a")), "kind")),
        "first batch",
        "1 row");
    assertThatIllegalStateException()
        .isThrownBy(trainer.online(classes)::snapshot)
        .withMessageContaining("learn");
  }
}
