package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.optim.History;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.StopReason;
import io.halfspace.regularizer.Regularizer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EarlyStoppingTest {
  /** Few rows and many noise columns, so that a fit without a penalty soon overfits. */
  private static final Split<Integer> DATA = clouds(260, 40, 2, 1.5, 1).holdOut(200 / 260.0, 1);

  private static final Trainer UNPENALISED = Trainer.softmax().withRegularizer(Regularizer.none());
  private static final Sgd SGD = Optimizer.sgd(0.1).withEpochs(2000);

  private static History.Epoch best(Classifier<?> model) {
    return Collections.min(
        model.history().epochs(),
        Comparator.comparingDouble(epoch -> epoch.validationLoss().orElseThrow()));
  }

  static Stream<Optimizer> optimizers() {
    return Stream.of(SGD, Optimizer.sgd(), Optimizer.lbfgs());
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void stopsAfterItsPatienceAndKeepsTheBestWeights(Optimizer optimizer) {
    Trainer trainer = UNPENALISED.withOptimizer(optimizer);
    Classifier<Integer> model =
        trainer.withEarlyStopping(DATA.test()).withPatience(3).fit(DATA.train());

    assertThat(model.history().stopReason()).isEqualTo(StopReason.EARLY_STOPPING);
    assertThat(model.history().epochs()).hasSize(best(model).number() + 3);
    assertThat(model.evaluate(DATA.test()).logLoss())
        .isCloseTo(best(model).validationLoss().orElseThrow(), within(1e-5))
        .isLessThan(trainer.fit(DATA.train()).evaluate(DATA.test()).logLoss());
  }

  @Test
  void byDefaultItWaitsFiveEpochsAndAHundredSteps() {
    Trainer trainer = UNPENALISED.withEarlyStopping(DATA.test());
    Classifier<Integer> shortEpochs = trainer.withOptimizer(SGD).fit(DATA.train());
    Classifier<Integer> longEpochs = trainer.withOptimizer(SGD.withBatchSize(1)).fit(DATA.train());

    assertThat(shortEpochs.history().steps()).isEqualTo(best(shortEpochs).steps() + 100);
    assertThat(longEpochs.history().epochs()).hasSize(best(longEpochs).number() + 5);
  }

  @Test
  void runningOutOfEpochsStillKeepsTheBestAndSaysSo() {
    Classifier<Integer> model =
        UNPENALISED
            .withOptimizer(SGD.withEpochs(60))
            .withEarlyStopping(DATA.test())
            .fit(DATA.train());

    assertThat(model.history().stopReason()).isEqualTo(StopReason.EPOCH_LIMIT);
    assertThat(best(model).number()).isLessThan(60);
    assertThat(flat(model))
        .isEqualTo(
            flat(
                UNPENALISED.withOptimizer(SGD.withEpochs(best(model).number())).fit(DATA.train())));
  }

  @Test
  void aHeldOutFractionTakesNoPartInTheScalingOrTheFit() {
    Trainer trainer = UNPENALISED.withOptimizer(SGD).withSeed(9);
    Split<Integer> split = DATA.test().holdOut(0.3, 9);

    assertThat(flat(trainer.withEarlyStopping(0.3).fit(DATA.test())))
        .isEqualTo(flat(trainer.withEarlyStopping(split.test()).fit(split.train())));
  }

  @Test
  void validationRowsAreWeighedByClassAsTheTrainingRowsAre() {
    Dataset<Integer> data = clouds(200, 3, 5, 1, 1).mapLabels(label -> label / 4);
    Split<Integer> split = data.holdOut(0.5, 0);
    for (Trainer trainer :
        List.of(
            UNPENALISED.withBalancedClassWeights(), UNPENALISED.withClassWeights(Map.of(1, 4)))) {
      Trainer brief = trainer.withOptimizer(SGD.withEpochs(50));

      assertThat(
              best(brief.withEarlyStopping(split.test()).fit(split.train()))
                  .validationLoss()
                  .orElseThrow())
          .isCloseTo(
              best(brief.withEarlyStopping(0.5).fit(data)).validationLoss().orElseThrow(),
              within(1e-6));
    }
  }

  @Test
  void validationRowsAreMatchedByLabelAndMustFit() {
    Dataset<String> iris = Samples.iris();
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.lbfgs());

    assertThat(
            best(trainer.withValidation(iris.range(100, 150)).fit(iris))
                .validationAccuracy()
                .orElseThrow())
        .isGreaterThan(0.9);
    assertRefused(
        () -> trainer.withEarlyStopping(iris).fit(iris.range(0, 100)),
        "virginica",
        "[setosa, versicolor]");
    assertRefused(
        () -> trainer.withEarlyStopping(Dataset.of(new double[1][3], List.of("setosa"))).fit(iris),
        "4 features",
        "has 3");
    assertRefused(() -> trainer.withPatience(3).fit(iris), "withEarlyStopping");
  }
}
