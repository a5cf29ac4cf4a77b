package io.halfspace.optim;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static io.halfspace.Fixtures.objective;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LbfgsTest {
  private static final Trainer EXACT =
      Trainer.softmax().withScaling(Scaling.none()).withOptimizer(Optimizer.lbfgs());

  /** The steepest slope that is left, by the textbook loops; at the optimum it is zero. */
  private static double steepestSlope(
      Dataset<?> data, Loss loss, double l1, double l2, Classifier<?> model) {
    Parameters p = Fixtures.parameters(model);
    Parameters g = p.zerosLike();
    objective(data, loss, Regularizer.l1(l1).plus(Regularizer.l2(l2)), p, g);
    for (int c = 0; c < p.bias().length; c++) {
      for (int j = 0; j < p.weights()[c].length; j++) {
        // A weight may rest at zero as long as L1 can cancel the data's pull.
        g.weights()[c][j] =
            Math.max(0, Math.abs(g.weights()[c][j]) - (p.weights()[c][j] == 0 ? l1 : 0));
      }
    }
    return Arrays.stream(flat(g)).map(Math::abs).max().orElseThrow();
  }

  @Test
  void endsWhereTheOptimalityConditionsHoldOnRandomProblems() {
    Random random = new Random(1);
    List<Loss> losses = List.of(Loss.softmax(), Loss.squaredHinge(), Loss.oneVsRestSquaredHinge());
    for (int trial = 0; trial < 36; trial++) {
      int rows = 20 + random.nextInt(40);
      Dataset<Integer> data =
          clouds(rows, 1 + random.nextInt(9), 2 + random.nextInt(4), 1, trial)
              .withRowWeights(random.doubles(rows, 0.1, 3).toArray());
      Loss loss = losses.get(trial % 3);
      double l1 = trial % 4 == 0 ? 0 : Math.pow(10, -3 * random.nextDouble());
      double l2 = trial % 4 == 1 ? 0 : Math.pow(10, -3 * random.nextDouble());

      Classifier<Integer> model =
          EXACT
              .withLoss(loss)
              .withRegularizer(Regularizer.l1(l1).plus(Regularizer.l2(l2)))
              .fit(data);

      assertThat(steepestSlope(data, loss, l1, l2, model)).as("trial %d", trial).isLessThan(1e-5);
      assertThat(model.history().stopReason()).isEqualTo(StopReason.CONVERGED);
      assertThat(model.history().steps()).as("trial %d", trial).isLessThan(150);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-3})
  void correlatedColumnsTakeFewIterationsAndNoneGoesUphill(double l1) {
    Classifier<String> model =
        EXACT.withRegularizer(Regularizer.l1(l1).plus(Regularizer.l2(1e-4))).fit(Samples.iris());
    double[] losses = model.history().epochLosses();

    assertThat(steepestSlope(Samples.iris(), Loss.softmax(), l1, 1e-4, model)).isLessThan(1e-5);
    assertThat(losses.length).isEqualTo(model.history().steps()).isBetween(10, 120);
    for (int i = 1; i < losses.length; i++) {
      assertThat(losses[i]).isLessThan(losses[i - 1] + 1e-7);
      assertThat(model.history().batchLosses()[i]).isCloseTo(losses[i - 1], within(1e-6));
    }
  }

  @Test
  void aTighterToleranceEndsCloserAndEachRunSaysWhyItStopped() {
    Trainer trainer = EXACT.withRegularizer(Regularizer.l2(0.01));
    List<Lbfgs> optimizers =
        List.of(
            Optimizer.lbfgs().withMaxIterations(3),
            Optimizer.lbfgs().withTolerance(1e-3),
            Optimizer.lbfgs().withTolerance(1e-10),
            Optimizer.lbfgs().withTolerance(1e-300));
    List<Classifier<String>> models =
        optimizers.stream().map(lbfgs -> trainer.withOptimizer(lbfgs).fit(Samples.iris())).toList();
    double[] slopes =
        models.stream()
            .mapToDouble(model -> steepestSlope(Samples.iris(), Loss.softmax(), 0, 0.01, model))
            .toArray();

    assertThat(models)
        .extracting(model -> model.history().stopReason())
        .containsExactly(
            StopReason.STEP_LIMIT,
            StopReason.CONVERGED,
            StopReason.CONVERGED,
            StopReason.PRECISION_LIMIT);
    assertThat(models.get(0).history().steps()).isEqualTo(3);
    assertThat(slopes[1]).isBetween(1e-6, 1e-2);
    assertThat(slopes[2]).isLessThan(1e-9);
    assertThat(slopes[3]).isLessThan(1e-11);
    assertThat(models.get(3).history().steps()).isLessThan(200);
    assertThat(models.get(1).settings().optimizer()).isEqualTo("lbfgs(tolerance 0.001)");
  }

  @Test
  void aColumnOfTimestampsLosesNothing() {
    Dataset<Integer> data = clouds(60, 2, 2, 1, 1);
    Dataset<Integer> late = Fixtures.mapRows(data, x -> new double[] {x[0], 1.7e9 + x[1]});
    Trainer trainer = EXACT.withRegularizer(Regularizer.l2(0.01));

    assertThat(trainer.fit(late).weights()[0])
        .containsExactly(trainer.fit(data).weights()[0], within(1e-5));
  }

  @Test
  void onAParabolaWithUncorrelatedColumnsTheFirstGuessAtTheCurvatureIsRight() {
    Loss leastSquares =
        (scores, label, gradient) -> {
          Arrays.setAll(gradient, j -> 3 * (scores[j] - (j == label ? 1 : 0)));
          return Arrays.stream(gradient).map(g -> g * g / 6).sum();
        };
    Dataset<Integer> data =
        Dataset.of(
            new double[][] {{50, 0.1}, {50, -0.1}, {-50, 0.1}, {-50, -0.1}},
            new int[] {0, 1, 1, 1});

    Classifier<Integer> model =
        EXACT
            .withLoss(leastSquares)
            .withRegularizer(Regularizer.l2(0.02))
            .withOptimizer(Optimizer.lbfgs().withMaxIterations(1))
            .fit(data);

    assertThat(steepestSlope(data, leastSquares, 0, 0.02, model)).isLessThan(1e-4);
  }

  @Test
  void aGradientOfTheWrongSignIsPointedOut() {
    Loss backwards =
        (scores, label, gradient) -> {
          double loss = Loss.softmax().evaluate(scores, label, gradient);
          Arrays.setAll(gradient, j -> -gradient[j]);
          return loss;
        };

    assertThatIllegalStateException()
        .isThrownBy(
            () -> EXACT.withLoss(backwards).withRegularizer(Regularizer.none()).fit(Samples.iris()))
        .withMessageContainingAll("did not fall", "PlugInCheck");
  }

  @Test
  void twoRowsWithAllFiveLabelsEndAtOnce() {
    double[][] x = new double[10][];
    Arrays.setAll(x, i -> i < 5 ? new double[] {1, 2} : new double[] {-3, 0.5});
    Dataset<Integer> data = Dataset.of(x, IntStream.range(0, 10).map(i -> i % 5).toArray());

    for (Trainer trainer : List.of(EXACT, Trainer.logisticRegression(1), Trainer.softmax())) {
      Classifier<Integer> model = trainer.fit(data);
      assertThat(Fixtures.probabilities(model, 1, 2))
          .containsExactly(new double[] {0.2, 0.2, 0.2, 0.2, 0.2}, within(1e-6));
      assertThat(model.history().stopReason()).isEqualTo(StopReason.CONVERGED);
    }
    assertThat(EXACT.fit(data).history().steps()).isZero();
  }

  @Test
  void separableRowsWithoutAPenaltyEndWithFiniteWeights() {
    Dataset<Integer> data = clouds(30, 3, 3, 20, 1);
    for (Loss loss : List.of(Loss.softmax(), Loss.squaredHinge())) {
      Classifier<Integer> model =
          EXACT.withLoss(loss).withRegularizer(Regularizer.none()).fit(data);

      assertThat(objective(data, loss, Regularizer.none(), model)).isLessThan(1e-5);
      assertThat(model.history().steps()).isLessThan(100);
    }
  }

  @Test
  void aLossWithKinksIsRefusedBeforeAnyFeatureIsComputed() {
    Transform slow =
        (training, context) -> {
          throw new AssertionError("The features were fitted");
        };

    assertRefused(
        () -> EXACT.withLoss(Loss.hinge()).withFeatures(slow).fit(Samples.iris()),
        "hinge(1.0)",
        "Optimizer.sgd()",
        "Loss.squaredHinge()");
    Optimizer wrapped = (f, p, run) -> Optimizer.lbfgs().minimize(f, p, run);
    assertRefused(
        () -> EXACT.withLoss(Loss.hinge()).withOptimizer(wrapped).fit(Samples.iris()),
        "hinge(1.0)");
    assertRefused(() -> Optimizer.lbfgs().withTolerance(0), "tolerance", "0.0");
    assertRefused(() -> Optimizer.lbfgs().withMaxIterations(0), "iterations", "0");
  }
}
