package io.halfspace.optim;

import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which method runs, and that each leads to the same model. */
@Tag("once")
class AutomaticTest {

  @ParameterizedTest
  @CsvSource({
    "PRECISE, false, true, 150, 3, LBFGS",
    "PRECISE, false, true, 10000, 3, LBFGS",
    "PRECISE, false, true, 60000, 10, LBFGS",
    "PRECISE, false, true, 60000, 3, SGD",
    "PRECISE, false, false, 150, 1000, SGD",
    "PRECISE, false, false, 60000, 10, SGD",
    "ROUGH, false, false, 150, 1000, LBFGS",
    "ROUGH, false, false, 60000, 3, SGD",
    "PRECISE, true, true, 1000000, 3, DUAL_ASCENT",
    "ROUGH, true, false, 150, 1000, DUAL_ASCENT"
  })
  void theTable(
      Automatic optimizer,
      boolean texts,
      boolean smooth,
      int rows,
      int epochsOfSgd,
      Automatic.Method method) {
    assertThat(optimizer.choose(texts, smooth, rows, () -> epochsOfSgd)).isEqualTo(method);
  }

  @ParameterizedTest
  @CsvSource({"20000, lbfgs", "600000, self-tuning sgd"})
  void sgdRunsOnlyWhereAFewEpochsWillDo(int rows, String solver) {
    Trainer trainer = Trainer.softmax().withRegularizer(Regularizer.l2(1e-4));
    assertThat(trainer.fit(Samples.blobs(rows, 4, 12, 1)).settings().toString()).contains(solver);
  }

  /** Words, beside a year and a number that tells much of the class. */
  private static Dataset<Integer> wordsAndNumbers() {
    Dataset<Integer> words = Fixtures.documents(900, 6000, 60, 1);
    Random random = new Random(1);
    AtomicInteger row = new AtomicInteger();
    return Fixtures.sparse(
        Fixtures.mapRows(
            words,
            x -> {
              x[0] = 2000 + random.nextGaussian();
              x[1] = row.getAndIncrement() % 60 / 10.0 + random.nextGaussian();
              return x;
            }));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-3, 1e-2, 100})
  void dualAscentEndsWithinItsGapOfTheOptimum(double lambda) {
    Dataset<Integer> words = Fixtures.documents(500, 3000, 12, 1);
    Dataset<Integer> unbalanced =
        words.withRowWeights(IntStream.range(0, 500).mapToDouble(i -> 1 + i % 6).toArray());
    Regularizer l2 = Regularizer.l2(lambda);

    for (Loss loss : List.of(Loss.softmax(), Loss.squaredHinge(), Loss.oneVsRestSquaredHinge())) {
      for (ScoreFunction score :
          List.of(ScoreFunction.linear(), ScoreFunction.linearWithoutBias())) {
        Trainer trainer =
            Trainer.of(loss)
                .withScoreFunction(score)
                .withScaling(Scaling.none())
                .withRegularizer(l2);
        double least =
            Fixtures.objective(
                unbalanced, loss, l2, trainer.withOptimizer(Optimizer.lbfgs()).fit(unbalanced));
        Classifier<Integer> model = trainer.fit(unbalanced);

        assertThat(model.settings().optimizer()).contains("dual ascent");
        assertThat(model.history().stopReason()).isEqualTo(StopReason.CONVERGED);
        assertThat(Fixtures.objective(unbalanced, loss, l2, model))
            .as("%s, %s", loss, score)
            .isBetween(least - 1e-6, Math.max(1.01 * least, least + 0.002));
      }
    }
  }

  @Test
  void heavyColumnsBesideWordsEndAtTheSameMinimum() {
    Dataset<Integer> data = wordsAndNumbers();
    Regularizer l2 = Regularizer.l2(1e-3);
    Trainer trainer = Trainer.softmax().withScaling(Scaling.center()).withRegularizer(l2);
    double least =
        Fixtures.objective(
            data,
            Loss.softmax(),
            l2,
            trainer.withOptimizer(Optimizer.lbfgs().withTolerance(1e-3)).fit(data));

    Classifier<Integer> model = trainer.fit(data);

    assertThat(model.settings().optimizer()).contains("dual ascent");
    assertThat(Fixtures.objective(data, Loss.softmax(), l2, model))
        .isCloseTo(least, withinPercentage(1));
  }

  @Test
  void aModelKeepsTheDigitsThatItsSolverHad() {
    Dataset<Integer> data = wordsAndNumbers();
    Trainer trainer = Trainer.softmax().withRegularizer(Regularizer.l2(1e-2));
    Optimizer refining =
        (f, p, run) -> {
          Optimizer.sgd().minimize(f, p, run);
          return Optimizer.sgd(0.01).withSteps(1).minimize(f, p, run);
        };

    Classifier<Integer> narrow = trainer.fit(data);
    Classifier<Integer> wide = trainer.withOptimizer(refining).fit(data);

    assertThat(narrow.settings().optimizer()).contains("dual ascent");
    assertThat(Arrays.stream(narrow.weights()).flatMapToDouble(Arrays::stream))
        .allMatch(w -> w.floatValue() == w);
    assertThat(Arrays.stream(wide.weights()[0])).anyMatch(w -> w.floatValue() != w);
  }

  @Test
  void aWarmStartSurvivesADualAscentThatIsCutShort() {
    Dataset<Integer> words = Fixtures.documents(900, 3000, 12, 1);
    Trainer trainer = Trainer.softmax().withRegularizer(Regularizer.l2(1e-3));
    Classifier<Integer> first = trainer.fit(words);

    Classifier<Integer> second =
        trainer
            .withWarmStart(first)
            .withListener(Fixtures.afterEachStep(step -> Listener.Decision.STOP))
            .fit(words);

    assertThat(second.settings().optimizer()).contains("dual ascent");
    assertThat(flat(second)).containsExactly(flat(first), within(1e-9));
  }
}
