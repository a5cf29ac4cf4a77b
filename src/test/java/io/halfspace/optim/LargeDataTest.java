package io.halfspace.optim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.SparseRow;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shortcuts that only large data takes must lead to the same minimum. */
class LargeDataTest {
  private static final double LAMBDA = 1e-3;

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void aFewStrongComponentsDoNotHoldBackTheRest() {
    int width = 200;
    double[] pattern = random.doubles(width, -1, 1).toArray();
    double[][] x = new double[1100][width];
    int[] y = new int[x.length];
    for (int i = 0; i < x.length; i++) {
      int label = i % 3;
      double brightness = 6 * random.nextGaussian();
      y[i] = label;
      Arrays.setAll(
          x[i], j -> (brightness + random.nextGaussian() + 0.2 * (label - 1) * pattern[j]) / 6);
    }
    Dataset<Integer> data = Dataset.of(x, y);
    Trainer trainer =
        Trainer.softmax().withScaling(Scaling.none()).withRegularizer(Regularizer.l2(LAMBDA));
    double least = objective(trainer.withOptimizer(Optimizer.lbfgs()).fit(data), data);
    Sgd brief = Optimizer.sgd().withSteps(100);

    double gap = objective(trainer.withOptimizer(brief).fit(data), data) - least;
    double gapWithout =
        objective(
                trainer.withOptimizer(brief.withUpdateRule(UpdateRule.momentum(0.9))).fit(data),
                data)
            - least;

    assertThat(gap).isBetween(0.0, 0.01 * least).isLessThan(gapWithout / 3);
  }

  @Test
  void theLayoutOfSparseWeightsDoesNotShow() {
    Dataset<Integer> data = documents(1500, 40_000, 7);
    Trainer trainer = Trainer.svm().withOptimizer(Optimizer.sgd().withEpochs(3));

    Classifier<Integer> interleaved = trainer.fit(data);
    // Validation reads the weights after each epoch, so they keep one row per class.
    Classifier<Integer> usual = trainer.withValidation(data.range(0, 10)).fit(data);

    assertThat(interleaved.evaluate(data).accuracy()).isGreaterThan(0.9);
    assertThat(interleaved.history().epochLosses())
        .containsExactly(usual.history().epochLosses(), within(1e-9));
    for (int i = 0; i < 20; i++) {
      assertThat(interleaved.scores(data.rows().row(i)))
          .containsExactly(usual.scores(data.rows().row(i)), within(1e-9));
    }
  }

  @Test
  void aDeferredPenaltyEndsAtTheSameMinimum() {
    Dataset<Integer> data = documents(800, 2000, 3);
    Trainer trainer =
        Trainer.softmax().withScaling(Scaling.none()).withRegularizer(Regularizer.l2(LAMBDA));

    double least = objective(trainer.withOptimizer(Optimizer.lbfgs()).fit(data), data);

    assertThat(objective(trainer.fit(data), data)).isBetween(least, 1.005 * least);
  }

  @Test
  void aPenaltyThatKnowsItsColumnsSeesThemInPlace() {
    Dataset<Integer> data = documents(100, 20_000, 2);
    int width = data.rows().schema().width();
    int column = 17_001;
    Regularizer pullsOneWeightToOne =
        new Regularizer() {
          @Override
          public double value(double[] w) {
            return (w[column] - 1) * (w[column] - 1);
          }

          @Override
          public void addGradient(double[] w, double[] gradient) {
            gradient[column] += 2 * (w[column] - 1);
          }
        };

    Classifier<Integer> model =
        Trainer.softmax()
            .withScaling(Scaling.none())
            .withRegularizer(pullsOneWeightToOne)
            .withOptimizer(Optimizer.lbfgs())
            .fit(data);

    assertThat(model.weights()[0]).hasSize(width);
    assertThat(model.weights()[0][column]).isCloseTo(1, within(1e-3));
  }

  @Test
  void aColumnOfOnesStandsInForTheBiasOfSparseRows() {
    List<SparseRow> rows = new ArrayList<>();
    int[] labels = new int[400];
    for (int i = 0; i < labels.length; i++) {
      rows.add(SparseRow.of(new int[] {0, 1 + i}, new double[] {1, 1}));
      labels[i] = i % 4 == 0 ? 1 : 0;
    }
    Dataset<Integer> data = Dataset.of(Rows.ofSparse(rows), labels);
    SparseRow onlyOnes = SparseRow.of(new int[] {0}, new double[] {1});
    Trainer trainer = Trainer.softmax().withRegularizer(Regularizer.l2(1e-2));

    assertThat(
            trainer
                .withScoreFunction(ScoreFunction.linearWithoutBias())
                .fit(data)
                .probability(onlyOnes, 0))
        .isBetween(0.7, 0.85);
    assertThat(trainer.fit(data).weights()[0][0]).isZero();
  }

  @Test
  void aRoundThatExplodesStartsAgain() {
    Dataset<Integer> data = Samples.blobs(300, 4, 3, 1);
    AtomicInteger calls = new AtomicInteger();
    Loss explodesOnceNearTheEnd =
        (scores, label, gradient) ->
            Loss.softmax().evaluate(scores, label, gradient)
                + (calls.get() == 98 && calls.compareAndSet(98, 99) ? 1e9 : 0);
    Listener counter =
        Fixtures.afterEachStep(step -> {
          calls.set(step);
          return Listener.Decision.CONTINUE;
        });

    Classifier<Integer> model =
        Trainer.of(explodesOnceNearTheEnd)
            .withRegularizer(Regularizer.l2(LAMBDA))
            .withListener(counter)
            .withOptimizer(Optimizer.sgd().withSteps(100))
            .fit(data);

    assertThat(model.history().steps()).isEqualTo(98 + 100);
  }

  /** Twenty rare words each, and five of the hundred that belong to the class. */
  private Dataset<Integer> documents(int count, int words, int classes) {
    List<SparseRow> rows = new ArrayList<>();
    int[] labels = new int[count];
    for (int i = 0; i < count; i++) {
      labels[i] = i % classes;
      int[] columns =
          IntStream.concat(
                  random.ints(5, 100 * labels[i], 100 * labels[i] + 100), random.ints(20, 0, words))
              .distinct()
              .toArray();
      rows.add(SparseRow.of(columns, random.doubles(columns.length, 0.5, 1).toArray()));
    }
    return Dataset.of(Rows.ofSparse(rows), labels);
  }

  private static double objective(Classifier<Integer> model, Dataset<Integer> data) {
    return Objective.of(data, ScoreFunction.linear(), Loss.softmax(), Regularizer.l2(LAMBDA))
        .value(Parameters.of(model.weights(), model.bias()));
  }
}
