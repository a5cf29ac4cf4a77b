package io.halfspace;

import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.features.Scaling;
import io.halfspace.io.Npy;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The result depends on the values and the seed: not on threads, and not on storage. */
@Tag("lanes")
class RepeatabilityTest {
  /** Large enough for every phase to be shared between threads. */
  private static final Dataset<Integer> LARGE = clouds(900, 600, 30, 3, 1);

  private static final Trainer BRIEF =
      Trainer.softmax()
          .withRegularizer(Regularizer.l1(1e-4).plus(Regularizer.l2(1e-3)))
          .withSeed(7);

  static Stream<Optimizer> optimizers() {
    return Stream.of(
        Optimizer.sgd().withSteps(5),
        Optimizer.sgd(0.01).withUpdateRule(UpdateRule.momentum(0.9)).withSteps(5),
        Optimizer.lbfgs().withMaxIterations(2));
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void anyNumberOfThreadsGivesTheSameBits(Optimizer optimizer) {
    for (Dataset<Integer> data : List.of(LARGE, Fixtures.documents(600, 2000, 12, 1))) {
      Classifier<Integer> alone = BRIEF.withOptimizer(optimizer).withThreads(1).fit(data);
      Classifier<Integer> together = BRIEF.withOptimizer(optimizer).withThreads(8).fit(data);

      assertThat(flat(together)).isEqualTo(flat(alone));
      assertThat(together.history().epochs()).isEqualTo(alone.history().epochs());
    }
  }

  @ParameterizedTest
  @MethodSource("optimizers")
  void everyKindOfStorageTrainsTheSameModel(Optimizer optimizer, @TempDir Path folder)
      throws IOException {
    for (double density : new double[] {0.6, 0.02}) {
      Random random = new Random(1);
      byte[][] bytes = new byte[300][180];
      float[][] floats = new float[300][180];
      double[][] doubles = new double[300][180];
      for (int i = 0; i < 300; i++) {
        for (int j = 0; j < 180; j++) {
          int value = j % 3 != 1 && random.nextDouble() < density ? random.nextInt(256) : 0;
          bytes[i][j] = (byte) value;
          floats[i][j] = value;
          doubles[i][j] = value;
        }
      }
      Dataset<Integer> data = Dataset.of(doubles, random.ints(300, 0, 3).toArray());
      Path mapped = folder.resolve(density + ".npy");
      Npy.write(data, mapped, folder.resolve(density + "-labels.npy"));
      Trainer trainer = Trainer.softmax().withOptimizer(optimizer);
      Classifier<Integer> expected = trainer.fit(data);

      for (Rows rows :
          List.of(
              Rows.of(floats),
              Rows.ofImages(bytes, ImageShape.grey(12, 15)),
              Fixtures.sparse(data).rows(),
              Npy.readRows(mapped))) {
        Classifier<Integer> model = trainer.fit(data.withRows(rows));
        assertThat(model.settings().scaling()).isEqualTo(expected.settings().scaling());
        assertThat(model.settings().batchSize()).isEqualTo(expected.settings().batchSize());
        assertThat(model.settings().chosenLambda().orElseThrow())
            .isCloseTo(expected.settings().chosenLambda().orElseThrow(), withinPercentage(1e-6));
        for (int i = 0; i < 300; i += 37) {
          assertThat(model.scores(rows.subset(new int[] {i}))[0])
              .as("%s at %s", rows, density)
              .containsExactly(expected.scores(doubles[i]), within(1e-4));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("io.halfspace.WeightsTest#scalings")
  void sixRowsGiveTheSameWeightsSparseAndDense(Scaling scaling) {
    Dataset<Integer> dense =
        Dataset.of(
            new double[][] {
              {1, 0, 0, 2}, {0, 0, 3, 0}, {0, 0, 0, 0}, {4, 0, 0, 1}, {0, 0, -1, 1}, {2, 0, 1, 0}
            },
            new int[] {0, 1, 2, 0, 1, 2});
    for (Sgd sgd :
        List.of(
            Optimizer.sgd(0.1).withBatchSize(2),
            Optimizer.sgd(0.1),
            Optimizer.sgd().withSteps(30))) {
      Trainer trainer = BRIEF.withScaling(scaling).withOptimizer(sgd);

      assertThat(flat(trainer.fit(Fixtures.sparse(dense))))
          .containsExactly(flat(trainer.fit(dense)), within(1e-5));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 11})
  void documentsTrainTheSameByDefaultSparseOrDenseAloneOrTogether(int classes) {
    Dataset<Integer> sparse = Fixtures.documents(400, 1500, classes, 2);
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withEpochs(5));
    Classifier<Integer> model = trainer.fit(sparse);
    double[] row = sparse.rows().row(0);

    assertThat(flat(trainer.withThreads(1).fit(sparse))).isEqualTo(flat(model));
    assertThat(trainer.withValidation(sparse).fit(sparse).scores(row))
        .containsExactly(model.scores(row), within(1e-4));
    // The rough fits that choose λ magnify rounding, so only a given λ gives the same digits.
    Dataset<Integer> dense = Fixtures.mapRows(sparse, x -> x);
    Trainer given = trainer.withRegularizer(Regularizer.l2(1e-3));
    assertThat(given.fit(dense).scores(row))
        .containsExactly(given.fit(sparse).scores(row), within(1e-4));
    assertThat(Fixtures.probabilities(trainer.fit(dense), row))
        .containsExactly(Fixtures.probabilities(model, row), within(1e-3));
  }
}
