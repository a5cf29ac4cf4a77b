package io.halfspace.optim;

import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static io.halfspace.Fixtures.objective;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The record of a run, and the listener that hears it. */
@Tag("lanes")
class HistoryTest {
  private static final Split<Integer> DATA = clouds(150, 3, 3, 2, 1).holdOut(1 / 3.0, 1);
  private static final Regularizer L2 = Regularizer.l2(0.01);
  private static final Trainer TRAINER =
      Trainer.softmax().withScaling(Scaling.none()).withRegularizer(L2);

  static Stream<Optimizer> optimizers() {
    return Stream.of(
        Optimizer.sgd(),
        Optimizer.sgd().withBatchSize(30),
        Optimizer.sgd(0.1).withBatchSize(30),
        Optimizer.lbfgs());
  }

  @Test
  void anEpochsLossIsTheMeanOfItsBatchesByTheirRows() {
    History history =
        TRAINER
            .withOptimizer(Optimizer.sgd(0.1).withBatchSize(40).withSteps(5))
            .fit(DATA.train())
            .history();
    double[] batch = history.batchLosses();

    assertThat(history.initialLoss()).isCloseTo(Math.log(3), within(1e-12));
    assertThat(history.epochLosses())
        .containsExactly(
            new double[] {
              0.4 * batch[0] + 0.4 * batch[1] + 0.2 * batch[2], (batch[3] + batch[4]) / 2
            },
            within(1e-12));
    assertThat(history.epochs()).extracting(History.Epoch::number).containsExactly(1, 2);
    assertThat(history.epochs().get(0).validationLoss()).isEmpty();
    assertThat(history.toString())
        .startsWith("STEP_LIMIT after 5 steps in 2 epochs; loss from 1.0986 to 0.");
    batch[0] = -1;
    assertThat(history.batchLosses()[0]).isPositive();
  }

  @Test
  void anEpochsAccuracyIsThatOfItsOwnBatches() {
    Dataset<Integer> train =
        DATA.train().withRowWeights(new Random(1).doubles(100, 0.1, 3).toArray());
    Classifier<Integer> twoSteps =
        TRAINER.withOptimizer(Optimizer.sgd(0.5).withSteps(2)).fit(train);
    // A third epoch at a rate of 0 sees these weights in each of its batches.
    History standingStill =
        TRAINER
            .withWarmStart(twoSteps)
            .withOptimizer(
                Optimizer.sgd(1).withBatchSize(30).withEpochs(2).withSchedule((step, steps) -> 0))
            .fit(train)
            .history();
    History moving = TRAINER.withOptimizer(Optimizer.sgd(0.5).withSteps(3)).fit(train).history();

    double accuracy = twoSteps.evaluate(train).accuracy();
    assertThat(standingStill.epochs().get(1).accuracy()).isCloseTo(accuracy, within(1e-12));
    assertThat(moving.epochs().get(2).accuracy()).isCloseTo(accuracy, within(1e-12));
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void validationFiguresAreThoseOfTheModelAndChangeNothing(Optimizer optimizer) {
    Trainer trainer = TRAINER.withOptimizer(optimizer).withScaling(Scaling.standardize());
    Classifier<Integer> model = trainer.withValidation(DATA.test()).fit(DATA.train());
    List<History.Epoch> epochs = model.history().epochs();
    History.Epoch last = epochs.getLast();

    assertThat(last.validationLoss().orElseThrow())
        .isCloseTo(model.evaluate(DATA.test()).logLoss(), within(0.01));
    assertThat(last.validationAccuracy().orElseThrow())
        .isCloseTo(model.evaluate(DATA.test()).accuracy(), within(0.021));
    assertThat(last.steps()).isEqualTo(model.history().steps()).isEqualTo(model.settings().steps());
    assertThat(flat(model)).isEqualTo(flat(trainer.fit(DATA.train())));
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void theListenerHearsTheHistoryOnTheCallersThread(Optimizer optimizer) {
    Recording heard = new Recording(0, 0);
    History history =
        TRAINER.withOptimizer(optimizer).withListener(heard).fit(DATA.train()).history();

    assertThat(heard.epochs).isEqualTo(history.epochs());
    assertThat(heard.losses.build().toArray()).isEqualTo(history.batchLosses());
    assertThat(heard.threads).containsExactly(Thread.currentThread());
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void theListenerStopsTrainingAfterAStepOrAnEpoch(Optimizer optimizer) {
    Trainer trainer = TRAINER.withOptimizer(optimizer);
    Classifier<Integer> byStep = trainer.withListener(new Recording(3, 0)).fit(DATA.train());
    Classifier<Integer> byEpoch = trainer.withListener(new Recording(0, 2)).fit(DATA.train());

    assertThat(byStep.history().steps()).isEqualTo(3);
    assertThat(byEpoch.history().epochs()).hasSize(2);
    for (Classifier<Integer> model : List.of(byStep, byEpoch)) {
      assertThat(model.history().stopReason()).isEqualTo(StopReason.LISTENER);
      assertThat(objective(DATA.train(), Loss.softmax(), L2, model)).isLessThan(Math.log(3));
    }
  }

  @Test
  void progressIsPrintedEverMoreRarely() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Listener progress =
        Listener.progress(
            new PrintStream(new BufferedOutputStream(bytes), false, StandardCharsets.UTF_8));
    progress.onProgress("features", 1, 2);
    assertThat(bytes.toString(StandardCharsets.UTF_8)).isEqualTo("\rfeatures: 1 of 2");
    progress.onProgress("features", 2, 2);
    assertThat(bytes.toString(StandardCharsets.UTF_8)).endsWith("2 of 2" + System.lineSeparator());
    assertThat(progress.afterStep(1, 0.5)).isEqualTo(Listener.Decision.CONTINUE);
    assertThat(
            progress.afterEpoch(
                new History.Epoch(1, 1, 0.5, 1, OptionalDouble.empty(), OptionalDouble.empty())))
        .isEqualTo(Listener.Decision.CONTINUE);
    bytes.reset();

    TRAINER
        .withOptimizer(Optimizer.sgd(0.1).withEpochs(250))
        .withListener(progress)
        .fit(DATA.train());

    assertThat(
            bytes
                .toString(StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.replaceAll("epoch (\\d+):.*", "$1"))
                .collect(Collectors.joining(" ")))
        .isEqualTo("1 2 3 4 5 6 7 8 9 10 20 30 40 50 60 70 80 90 100 200");
  }

  @Test
  void epochsReadWell() {
    assertThat(new History.Epoch(3, 9, 0.5, 0.875, OptionalDouble.of(0.25), OptionalDouble.of(0.5)))
        .hasToString(
            "epoch 3: loss 0.5000, accuracy 87.5%; validation loss 0.2500, accuracy 50.0%");
    assertThat(new History.Epoch(3, 9, 0.5, 0.875, OptionalDouble.empty(), OptionalDouble.empty()))
        .hasToString("epoch 3: loss 0.5000, accuracy 87.5%");
    assertThat(History.empty()).hasToString("no steps, NONE");
  }

  private static final class Recording implements Listener {
    final List<History.Epoch> epochs = new ArrayList<>();
    final DoubleStream.Builder losses = DoubleStream.builder();
    final Set<Thread> threads = new HashSet<>();
    private final int lastStep;
    private final int lastEpoch;

    Recording(int lastStep, int lastEpoch) {
      this.lastStep = lastStep;
      this.lastEpoch = lastEpoch;
    }

    @Override
    public Decision afterEpoch(History.Epoch epoch) {
      epochs.add(epoch);
      threads.add(Thread.currentThread());
      return epoch.number() == lastEpoch ? Decision.STOP : Decision.CONTINUE;
    }

    @Override
    public Decision afterStep(int step, double loss) {
      losses.add(loss);
      threads.add(Thread.currentThread());
      return step == lastStep ? Decision.STOP : Decision.CONTINUE;
    }
  }
}
