package outside;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Prediction;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Curvature;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Schedule;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.StopReason;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What a user's own update rule, optimizer or stub can do with the public API alone. */
@Tag("lanes")
class OwnOptimizerTest {
  private static final Dataset<Integer> DATA = clouds(600, 8, 3, 2, 1);

  private static final UpdateRule RMS_PROP =
      (gradient, gain, memory, step) -> {
        double[] squares = memory[0];
        for (int j = 0; j < gradient.length; j++) {
          squares[j] = 0.9 * squares[j] + 0.1 * gradient[j] * gradient[j];
          gain[j] = 1 / (Math.sqrt(squares[j]) + 1e-8);
        }
      };

  @Test
  void rmsPropGetsBatchesSchedulesHistoryAndExactZeros() {
    Trainer trainer = Trainer.softmax().withRegularizer(Regularizer.l1(0.05));
    double[][] exact = trainer.withOptimizer(Optimizer.lbfgs()).fit(DATA).weights();

    for (Sgd sgd : List.of(Optimizer.sgd(0.02), Optimizer.sgd())) {
      Sgd rmsProp =
          sgd.withUpdateRule(RMS_PROP)
              .withBatchSize(300)
              .withEpochs(200)
              .withSchedule(Schedule.cosine());
      Classifier<Integer> model = trainer.withOptimizer(rmsProp).fit(DATA);

      assertThat(model.history().steps()).isEqualTo(400);
      for (int c = 0; c < 3; c++) {
        assertThat(model.weights()[c]).containsExactly(exact[c], within(0.05));
        assertThat(Arrays.copyOfRange(model.weights()[c], 3, 8))
            .as("noise columns")
            .containsOnly(0.0);
      }
    }
  }

  static Stream<Optimizer> builtIns() {
    return Stream.of(Optimizer.automatic(), Optimizer.sgd(), Optimizer.sgd(0.1), Optimizer.lbfgs());
  }

  @ParameterizedTest
  @MethodSource("builtIns")
  void aMethodReferenceTrainsAsItsOptimizerDoes(Optimizer optimizer) {
    for (Dataset<Integer> data : List.of(DATA, Fixtures.documents(300, 3000, 3, 1))) {
      Trainer trainer = Trainer.softmax().withScaling(Scaling.none());

      assertThat(flat(trainer.withOptimizer(optimizer::minimize).fit(data)))
          .isEqualTo(flat(trainer.withOptimizer(optimizer).fit(data)));
    }
  }

  @Test
  void proximalDescentFindsAllThatItNeedsInTheObjective() {
    Optimizer ista =
        (f, p, run) -> {
          Curvature curvature = f.curvature(p);
          double rate =
              1 / (curvature.ofLoss() * curvature.ofFeatures().trace() + curvature.ofPenalty());
          Regularizer.Parts penalty = f.regularizer().parts();
          Objective smooth = f.withRegularizer(penalty.rest());
          Parameters gradient = p.zerosLike();
          for (int step = 0; step < 1500; step++) {
            run.recordStep(smooth.gradient(p, gradient));
            p.add(-rate, gradient);
            for (double[] w : p.weights()) {
              Arrays.setAll(
                  w, j -> Math.signum(w[j]) * Math.max(0, Math.abs(w[j]) - rate * penalty.l1()));
            }
          }
          return StopReason.STEP_LIMIT;
        };
    Trainer trainer =
        Trainer.softmax().withRegularizer(Regularizer.l1(0.02).plus(Regularizer.l2(0.01)));

    assertThat(flat(trainer.withOptimizer(ista).fit(DATA)))
        .containsExactly(flat(trainer.withOptimizer(Optimizer.lbfgs()).fit(DATA)), within(1e-4));
  }

  @Test
  void aTextbookStepIsOneForwardAndOneBackwardPassUnderThePlainLambda() {
    AtomicInteger forwardRows = new AtomicInteger();
    AtomicInteger backwardRows = new AtomicInteger();
    List<Integer> forwardRowsByStep = new ArrayList<>();
    ScoreFunction counting =
        new ScoreFunction() {
          @Override
          public void forward(Parameters p, Batch x, double[][] scores) {
            forwardRows.addAndGet(x.size());
            ScoreFunction.linear().forward(p, x, scores);
          }

          @Override
          public void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient) {
            backwardRows.addAndGet(x.size());
            ScoreFunction.linear().backward(p, x, dScores, gradient);
          }

          @Override
          public boolean isLinear() {
            return true;
          }

          @Override
          public Parameters initialParameters(int classes, int features, RandomGenerator random) {
            return Parameters.zeros(classes, features);
          }
        };
    Listener recorder =
        Fixtures.afterEachStep(step -> {
          forwardRowsByStep.add(forwardRows.get());
          return Listener.Decision.CONTINUE;
        });

    Classifier<Integer> model =
        Trainer.softmax()
            .withScoreFunction(counting)
            .withOptimizer(Optimizer.sgd(1e-3).withBatchSize(50).withSteps(3))
            .withListener(recorder)
            .fit(DATA);

    assertThat(forwardRowsByStep).containsExactly(50, 100, 150);
    assertThat(backwardRows).hasValue(150);
    assertThat(model.settings().chosenLambda()).hasValue(1 / 1200.0);
  }

  @Test
  void aBreakpointInALossIsAtMostEightFramesFromFit() {
    List<Long> depths = new ArrayList<>();
    Loss spy =
        (scores, label, gradient) -> {
          depths.add(
              Arrays.stream(Thread.currentThread().getStackTrace())
                  .filter(frame -> frame.getClassName().startsWith("io.halfspace."))
                  .filter(frame -> !frame.getClassName().equals(Trainer.class.getName()))
                  .count());
          return Loss.softmax().evaluate(scores, label, gradient);
        };

    Trainer.of(spy).withThreads(1).withOptimizer(Optimizer.sgd(0.1).withSteps(1)).fit(DATA);

    assertThat(depths).hasSizeGreaterThan(200).allMatch(depth -> depth <= 8);
  }

  @Test
  @SuppressWarnings("unchecked")
  void aClassifierCanBeStubbed() {
    Prediction<String> answer = Prediction.of(Map.of("ham", 0.2, "spam", 0.8));
    Classifier<String> stub =
        (Classifier<String>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Classifier.class},
                (proxy, method, arguments) ->
                    method.isDefault()
                        ? InvocationHandler.invokeDefault(proxy, method, arguments)
                        : answer);

    assertThat(stub.predict("any text")).isEqualTo("spam");
    assertThat(stub.probability(new double[1], "ham")).isCloseTo(0.2, within(1e-12));
    assertRefused(() -> Trainer.softmax().withWarmStart(stub), "warm start", "Trainer.fit");
  }

  @Test
  void trainersAndParametersPrintWhatTheyHold() {
    assertThat(Trainer.svm().withRegularizer(Regularizer.l1(0.5)).withSeed(3))
        .hasToString(
            "Trainer: loss hinge(1.0); score linear; regularizer l1(0.5); optimizer automatic(); seed 3");
    assertThat(Parameters.of(new double[][] {{1, -2}}, new double[] {0.5}))
        .hasToString("1 rows of length [2] and 1 biases: W = [[1.000, -2.000]], b = [0.5000]");
  }
}
