package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Features;
import io.halfspace.features.NGrams;
import io.halfspace.features.Scaling;
import io.halfspace.features.Splines;
import io.halfspace.loss.Loss;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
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
    return Streams.learn(trainer, data, batchSize, batchSize).snapshot();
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
            .withListener(epoch -> {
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
        .isThrownBy(() ->
            learner.learn(
                Dataset.of(new double[][] {{1e15, 0}, {1e15, 0}}, new String[] {"a", "b"})));
    assertThat(flat(learner.snapshot())).isEqualTo(before);
    // The momentum of the failed step is gone too.
    learner.learn(LETTERS);
    assertThat(learner.snapshot().predict(LETTERS)).isEqualTo(LETTERS.labels());
  }

  @Test
  void theTextbookScalesAsAFitDoes() {
    Dataset<Integer> data = clouds(12, 3, 3, 1, 1);
    for (Scaling scaling :
        List.of(
            Scaling.center(),
            Scaling.standardize(),
            Scaling.range(-1, 2),
            Scaling.rootMeanSquare())) {
      Trainer trainer =
          Trainer.softmax().withScaling(scaling).withRegularizer(Regularizer.l1(0.02));
      Sgd sgd = Optimizer.sgd(0.1).withUpdateRule(UpdateRule.adam());
      OnlineLearner<Integer> learner = trainer.withOptimizer(sgd).online(data.classes());

      IntStream.range(0, 4).forEach(step -> learner.learn(data));

      assertThat(flat(learner.snapshot()))
          .containsExactly(flat(trainer.withOptimizer(sgd.withSteps(4)).fit(data)), within(1e-5));
    }
  }

  @Test
  void theTextbookLearnsAScoreThatIsNotLinear() {
    Dataset<Integer> data = clouds(12, 3, 3, 1, 1);
    ScoreFunction linear = ScoreFunction.linear();
    ScoreFunction opaque =
        new ScoreFunction() {
          @Override
          public void forward(Parameters p, Batch x, double[][] scores) {
            linear.forward(p, x, scores);
          }

          @Override
          public void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient) {
            linear.backward(p, x, dScores, gradient);
          }
        };
    Trainer trainer =
        Trainer.softmax()
            .withScoreFunction(opaque)
            .withScaling(Scaling.standardize())
            .withRegularizer(Regularizer.l2(0.1));
    Classifier<Integer> half = trainer.withOptimizer(Optimizer.sgd(0.3).withSteps(1)).fit(data);
    Trainer online = trainer.withOptimizer(Optimizer.sgd(0.3));
    OnlineLearner<Integer> cold = online.online(data.classes());
    OnlineLearner<Integer> warm = online.withWarmStart(half).online(data.classes());

    cold.learn(data);
    cold.learn(data);
    warm.learn(data);

    double[] whole = flat(trainer.withOptimizer(Optimizer.sgd(0.3).withSteps(2)).fit(data));
    assertThat(flat(cold.snapshot())).containsExactly(whole, within(1e-6));
    assertThat(flat(warm.snapshot())).containsExactly(whole, within(1e-6));
    assertRefused(() -> trainer.online(data.classes()), "linear", "Optimizer.sgd(rate)");
    assertRefused(() -> cold.addClass(7), "linear");
  }

  @Test
  void eachBatchIsJudgedAsTheSnapshotBeforeItWouldHave() {
    Dataset<Integer> data = clouds(400, 4, 2, 1.5, 3);
    Classifier<Integer> start =
        Trainer.svm().withCalibration(0.3).fit(data.range(0, 200)).withThreshold(1, 0.3);
    OnlineLearner<Integer> learner =
        Trainer.svm()
            .withRegularizer(Regularizer.l2(0.01))
            .withWarmStart(start)
            .online(data.classes());
    double losses = 0;
    double hits = 0;

    for (int from = 200; from < 400; from += 4) {
      Dataset<Integer> batch = data.range(from, from + 4).withRowWeights(new double[] {1, 3, 0, 2});
      Evaluation<Integer> before = learner.snapshot().evaluate(batch);
      OnlineLearner.Progress judged = learner.learn(batch);

      assertThat(judged.loss()).isCloseTo(before.logLoss(), within(1e-9));
      assertThat(judged.accuracy()).isCloseTo(before.accuracy(), within(1e-9));
      losses += before.logLoss();
      hits += before.accuracy();
    }

    assertThat(learner.progress().rows()).isEqualTo(150);
    assertThat(learner.progress().loss()).isCloseTo(losses / 50, within(1e-9));
    assertThat(learner.progress().accuracy()).isCloseTo(hits / 50, within(1e-9));
  }

  @Test
  void everyChoiceThatIsAcceptedActs() {
    Dataset<Integer> data = DATA.train().range(0, 60);
    Trainer trainer = Trainer.softmax();
    List<Trainer> trainers =
        List.of(
            trainer,
            trainer.withSeed(1),
            trainer.withLoss(Loss.squaredHinge()),
            trainer.withScoreFunction(ScoreFunction.linearWithoutBias()),
            trainer.withRegularizer(Regularizer.l2(0.1)),
            trainer.withRegularizer(Regularizer.l1(0.1)),
            trainer.withScaling(Scaling.center()),
            trainer.withScaling(Scaling.range(0, 1)),
            trainer.withScaling(Scaling.sparse()),
            trainer.withClassWeights(Map.of(1, 3)),
            trainer.withRandomInitialWeights(0.1),
            trainer.withFeatures(Features.from(x -> new double[] {x[3]})),
            trainer.withListener(Fixtures.afterEachStep(step -> Listener.Decision.STOP)),
            trainer.withOptimizer(Optimizer.sgd().withSchedule(Schedule.step(5, 0.5))),
            trainer.withOptimizer(Optimizer.sgd(0.1).withEpochs(1)),
            trainer.withOptimizer(Optimizer.sgd(0.1).withBatchSize(3)),
            trainer.withOptimizer(
                Optimizer.sgd(0.1).withSchedule((step, steps) -> 1 / (1.0 + step))));

    assertThat(trainers.stream().map(each -> Arrays.toString(flat(stream(each, data, 10)))))
        .doesNotHaveDuplicates();
  }

  @Test
  void aPenaltyLeadsToTheOptimumOfItsObjective() {
    Dataset<Integer> data = Fixtures.shuffled(Fixtures.documents(6000, 60, 2, 1), 1);
    for (Regularizer penalty : List.of(Regularizer.l2(0.02), Regularizer.l1(0.02))) {
      Trainer trainer = Trainer.softmax().withScaling(Scaling.none()).withRegularizer(penalty);
      double least =
          Fixtures.objective(
              data, Loss.softmax(), penalty, trainer.withOptimizer(Optimizer.lbfgs()).fit(data));

      assertThat(Fixtures.objective(data, Loss.softmax(), penalty, stream(trainer, data, 10)))
          .isBetween(least - 1e-6, 1.02 * least);
    }
  }

  @Test
  void rowsThatWeighNothingAreSkipped() {
    OnlineLearner<String> learner =
        Trainer.softmax().withClassWeights(Map.of("c", 0)).online(LETTERS.classes());
    learner.learn(LETTERS);
    double[] before = flat(learner.snapshot());

    assertThat(learner.learn(LETTERS.range(2, 3)).rows()).isZero();
    assertThat(flat(learner.snapshot())).isEqualTo(before);
  }

  @Test
  void otherThreadsSeeOnlyTheModelsBetweenBatches() throws Exception {
    Dataset<String> messages = Streams.messages(200, 3, 1);
    List<Dataset<String>> batches = Streams.batches(messages, 5, 5);
    String probe = "w1 w2 w30 w100";
    OnlineLearner<String> alone = Trainer.softmax().online(messages.classes());
    Set<Map<String, Double>> between = new HashSet<>();
    for (Dataset<String> batch : batches) {
      alone.learn(batch);
      between.add(alone.snapshot().probabilities(probe));
    }
    OnlineLearner<String> shared = Trainer.softmax().online(messages.classes());
    shared.learn(batches.get(0));
    Classifier<String> early = shared.snapshot();
    Map<String, Double> answer = early.probabilities(probe);

    FutureTask<Void> learning =
        new FutureTask<>(() -> batches.subList(1, batches.size()).forEach(shared::learn), null);
    new Thread(learning).start();
    do {
      assertThat(between).contains(shared.snapshot().probabilities(probe));
      assertThat(early.probabilities(probe)).isEqualTo(answer);
    } while (!learning.isDone());
    learning.get();

    assertThat(flat(shared.snapshot())).isEqualTo(flat(alone.snapshot()));
  }

  @Test
  void aListenerCannotSeeHalfABatch() {
    AtomicReference<OnlineLearner<String>> learner = new AtomicReference<>();
    Listener peeking =
        Fixtures.afterEachStep(step -> {
          learner.get().snapshot();
          return Listener.Decision.CONTINUE;
        });
    learner.set(Trainer.softmax().withListener(peeking).online(LETTERS.classes()));

    assertThatIllegalStateException()
        .isThrownBy(() -> learner.get().learn(LETTERS))
        .withMessageContaining("listener");
    assertThatIllegalStateException()
        .isThrownBy(learner.get()::snapshot)
        .withMessageContaining("no model yet");
  }

  @Test
  void refusesAnOptimizersSettingsThatCouldNotAct() {
    Map<Optimizer, String> remedies =
        Map.of(
            Optimizer.rough(), "Optimizer.sgd()",
            Optimizer.sgd().withEpochs(3), "withEpochs",
            Optimizer.sgd(0.1).withEpochs(10), "withEpochs",
            Optimizer.sgd(0.1).withSteps(3), "withSteps",
            Optimizer.sgd().withTolerance(0.1), "withTolerance",
            Optimizer.sgd().withBatchSize(8), "Optimizer.sgd(rate)",
            Optimizer.sgd().withUpdateRule(UpdateRule.adam()), "Optimizer.sgd(rate)",
            Optimizer.sgd().withSchedule(Schedule.cosine()), "Schedule.step",
            Optimizer.sgd(0.1).withSchedule(Schedule.linear()), "Schedule.step");

    remedies.forEach((optimizer, remedy) ->
        assertRefused(
            () -> Trainer.softmax().withOptimizer(optimizer).online(List.of(0, 1)), remedy));
  }

  @Test
  void aFitRefusesAToleranceBesideALength() {
    Trainer trainer =
        Trainer.softmax().withOptimizer(Optimizer.sgd().withTolerance(0.1).withEpochs(2));

    assertRefused(() -> trainer.fit(LETTERS), "withTolerance", "withEpochs");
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
    assertRefused(() -> trainer.withPatience(3).online(classes), "patience");
    assertRefused(() -> trainer.withValidation(LETTERS).online(classes), "validation");
    assertRefused(
        () -> trainer.withFeatures(Splines.defaults()).online(LETTERS.classes()).learn(LETTERS),
        "first batch",
        "3 rows",
        "Features.fit");
    assertRefused(
        () -> trainer.online(classes).learn(Dataset.ofTexts(List.of(""), List.of("a"))),
        "first batch",
        "a word");
    Dataset<String> texts = Streams.messages(9, 2, 1);
    assertRefused(
        () ->
            trainer
                .withFeatures(NGrams.defaults().withMinCount(3))
                .online(texts.classes())
                .learn(texts),
        "withMinCount");
    assertThatIllegalStateException()
        .isThrownBy(trainer.online(classes)::snapshot)
        .withMessageContaining("learn");
  }
}
