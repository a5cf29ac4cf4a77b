package io.halfspace;

import static io.halfspace.Fixtures.clouds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Samples;
import io.halfspace.features.Features;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.loss.Loss;
import io.halfspace.optim.DivergenceException;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.StopReason;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary data on which a rule of thumb goes wrong. */
@Tag("once")
class DefaultsTest {
  private final Random random = new Random(1);

  private static <L> double accuracy(Trainer trainer, Dataset<L> data, int trainRows) {
    return trainer
        .fit(data.range(0, trainRows))
        .evaluate(data.range(trainRows, data.size()))
        .accuracy();
  }

  /** Like letter recognition: many classes in a few numbers, which want a weak penalty. */
  private static Dataset<String> letters(Function<Random, String> extra) {
    Random values = new Random(2);
    Random others = new Random(3);
    Parameters centres = Parameters.random(12, 8, 1.3, values);
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 6000; i++) {
      Map<String, Object> record =
          new HashMap<>(Map.of("y", "c" + i % 12, "z", extra.apply(others)));
      double shared = 3 * values.nextGaussian();
      for (int j = 0; j < 8; j++) {
        record.put("x" + j, centres.weights()[i % 12][j] + shared + values.nextGaussian());
      }
      records.add(record);
    }
    return Dataset.ofRecords(records, "y");
  }

  @Test
  void aUselessColumnOfCodesOrSentencesCostsUnderAPoint() {
    double without = accuracy(Trainer.softmax(), letters(r -> "same"), 2000);

    for (Function<Random, String> column :
        List.<Function<Random, String>>of(
            r -> "P" + r.nextInt(400),
            r -> "P" + r.nextInt(100),
            r ->
                r.ints(8, 1000, 40_000)
                    .mapToObj(w -> Integer.toString(w, 36))
                    .collect(Collectors.joining(" ")))) {
      assertThat(accuracy(Trainer.softmax(), letters(column), 2000)).isGreaterThan(without - 0.01);
    }
  }

  @Test
  void aCategorySeenOnceStaysNearTheBaseRate() {
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      String shop = i == 0 ? "once" : "s" + random.nextInt(5);
      records.add(Map.of("shop", shop, "x", random.nextGaussian(), "y", i % 20 == 0));
    }

    Classifier<Boolean> model =
        Trainer.softmax().fit(Dataset.ofRecords(records, "y", Boolean.class));

    assertThat(model.probability(Map.of("shop", "once", "x", 0), true)).isBetween(0.03, 0.1);
  }

  /** The label depends on a small difference between columns that are nearly equal. */
  private Dataset<Integer> correlated(int rows, int columns) {
    double[][] x = new double[rows][columns];
    int[] y = new int[rows];
    for (int i = 0; i < rows; i++) {
      double[] z = random.doubles(columns).map(unused -> random.nextGaussian()).toArray();
      Arrays.setAll(x[i], j -> z[0] + (j == 0 ? 0 : 0.1 * z[j]));
      y[i] = random.nextDouble() < 1 / (1 + Math.exp(-3 * (z[1] - z[2]))) ? 1 : 0;
    }
    return Dataset.of(x, y);
  }

  @Test
  void aFaintSignalAmongCorrelatedColumnsIsFoundWithOneRowMoreOrLess() {
    Dataset<Integer> wide = correlated(4000, 192);
    Dataset<Integer> narrow = correlated(3500, 50);
    double all = accuracy(Trainer.softmax(), wide, 1024);

    assertThat(all).isGreaterThan(0.8);
    assertThat(accuracy(Trainer.softmax(), wide, 1023)).isCloseTo(all, within(0.01));
    assertThat(accuracy(Trainer.softmax(), narrow, 500)).isGreaterThan(0.83);
    assertThat(accuracy(Trainer.svm(), narrow, 500)).isGreaterThan(0.83);
  }

  @Test
  void wideNoiseGivesEvenOdds() {
    Dataset<Integer> noise = clouds(1245, 334, 2, 0, 1);

    assertThat(
            Trainer.softmax().fit(noise.range(0, 245)).evaluate(noise.range(245, 1245)).logLoss())
        .isLessThan(1.03 * Math.log(2));
  }

  @Test
  void aRareTagBesideEmbeddingsLeavesLambdaAlone() {
    Dataset<Integer> plain =
        Fixtures.mapRows(
            clouds(600, 60, 6, 3, 1), x -> Arrays.stream(x).map(v -> v / 20).toArray());
    AtomicInteger row = new AtomicInteger();
    Dataset<Integer> tagged =
        Fixtures.mapRows(
            plain,
            x ->
                DoubleStream.concat(
                        Arrays.stream(x), DoubleStream.of(row.getAndIncrement() < 2 ? 1 : 0))
                    .toArray());

    assertThat(Trainer.softmax().fit(tagged).settings().chosenLambda().orElseThrow())
        .isCloseTo(
            Trainer.softmax().fit(plain).settings().chosenLambda().orElseThrow(),
            withinPercentage(50));
  }

  @Test
  void calibrationUndoesClassWeights() {
    double[][] x = new double[9000][];
    int[] y = new int[x.length];
    Arrays.setAll(y, i -> random.nextDouble() < 0.03 ? 1 : 0);
    Arrays.setAll(x, i -> new double[] {y[i] + random.nextGaussian()});
    Dataset<Integer> data = Dataset.of(x, y);
    Dataset<Integer> test = data.range(6000, 9000);
    Trainer balanced = Trainer.softmax().withBalancedClassWeights();

    for (Classifier<Integer> model :
        List.of(
            balanced.fit(data.range(0, 3000)).calibrate(data.range(3000, 6000)),
            balanced.withCalibration(0.3).fit(data.range(0, 6000)),
            balanced.withLoss(Loss.hinge()).withCalibration(0.3).fit(data.range(0, 6000)))) {
      assertThat(
              model.probabilities(test.rows()).stream()
                  .mapToDouble(p -> p.get(1))
                  .average()
                  .orElseThrow())
          .isCloseTo(0.03, within(0.006));
      assertThat(model.evaluate(test).logLoss())
          .isLessThan(-0.03 * Math.log(0.03) - 0.97 * Math.log(0.97));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void withOneRowThatWeighsAMillionConvergedMeansTheOptimum(int seed) {
    Dataset<Integer> even = clouds(500, 5, 3, 1.5, seed);
    double[] weights = even.rowWeights();
    weights[7] = 1e6;
    Dataset<Integer> data = even.withRowWeights(weights);
    Regularizer l2 = Regularizer.l2(1e-6);
    Trainer trainer = Trainer.softmax().withScaling(Scaling.none()).withRegularizer(l2);
    double least =
        Fixtures.objective(
            data,
            Loss.softmax(),
            l2,
            trainer.withOptimizer(Optimizer.lbfgs().withTolerance(1e-9)).fit(data));

    for (Optimizer optimizer : List.of(Optimizer.automatic(), Optimizer.sgd())) {
      Classifier<Integer> model = trainer.withOptimizer(optimizer).fit(data);
      double excess = Fixtures.objective(data, Loss.softmax(), l2, model) / least - 1;

      assertThat(excess < 0.02 || model.history().stopReason() != StopReason.CONVERGED)
          .as("%s is %s above", optimizer, excess)
          .isTrue();
    }
  }

  @Test
  void aLossThatEndsFarAboveItsStartHasDiverged() {
    Trainer trainer =
        Trainer.softmax().withRegularizer(Regularizer.l2(1e-3)).withOptimizer(Optimizer.sgd(1000));

    assertThatExceptionOfType(DivergenceException.class)
        .isThrownBy(() -> trainer.fit(Samples.digits()));
  }

  @Test
  void aLossThatForgetsItsGradientIsPointedToTheCheck() {
    Loss forgetful =
        (scores, label, gradient) ->
            Loss.hinge().evaluate(scores, label, new double[scores.length]);

    for (Optimizer optimizer :
        List.of(Optimizer.automatic(), Optimizer.sgd(), Optimizer.sgd(0.1))) {
      assertThatIllegalStateException()
          .isThrownBy(() ->
              Trainer.of(forgetful).withOptimizer(optimizer).fit(Samples.digits().range(0, 200)))
          .withMessageContainingAll("did not fall", "9.000 to 9.000", "PlugInCheck");
    }
  }

  @Test
  void featuresThatLearnFromLabelsDoNotLeakIntoTheChoice() {
    // Remembers the label of every row that it was fitted on, and knows nothing of any other.
    Transform memory =
        (training, context) -> {
          Map<Double, Integer> labels = new HashMap<>();
          IntStream.range(0, training.size())
              .forEach(i -> labels.put(training.rows().row(i)[0], training.classIndices()[i]));
          return Features.from(
                  x -> new double[] {labels.containsKey(x[0]) ? labels.get(x[0]) - 0.5 : 0})
              .fit(training, context);
        };

    Settings settings =
        Trainer.softmax().withFeatures(memory).fit(clouds(200, 1, 2, 0, 1)).settings();

    assertThat(settings.lambdaCandidates().values()).isNotEmpty().allMatch(loss -> loss > 0.68);
  }

  @Test
  void neitherMirrorImagesNorRepeatedRowsLeakIntoTheChoice() {
    Dataset<Integer> noise = clouds(120, 100, 2, 0, 1);
    // An image one pixel wide is its own mirror image.
    Dataset<Integer> images = noise.withRows(noise.rows().asImages(ImageShape.grey(1, 100)));
    Dataset<Integer> thrice = noise.subset(IntStream.range(0, 360).map(i -> i % 120).toArray());

    for (Classifier<Integer> model :
        List.of(Trainer.softmax().withMirroring().fit(images), Trainer.softmax().fit(thrice))) {
      assertThat(model.settings().lambdaCandidates().values())
          .isNotEmpty()
          .allMatch(loss -> loss > 0.6);
    }
  }

  @Test
  void classesOfOneOrTwoRowsAreLearned() {
    double[][] x = {{0, 0}, {0.2, 0.1}, {0.1, 0.3}, {0.3, 0}, {0, 0.2}, {5, 0}, {5.1, 0.2}, {0, 5}};
    Dataset<Integer> data = Dataset.of(x, new int[] {0, 0, 0, 0, 0, 1, 1, 2});

    for (Trainer trainer : List.of(Trainer.softmax(), Trainer.svm())) {
      assertThat(trainer.fit(data).predict(data)).isEqualTo(data.labels());
    }
  }

  @Test
  void onDataOfManyShapesTheDefaultIsNearTheBestLambdaOfAGrid() {
    double[] ratios =
        IntStream.range(0, 24)
            .mapToDouble(seed -> RandomProblem.draw(seed).lossOverBest())
            .toArray();

    assertThat(Arrays.stream(ratios).max().orElseThrow()).isLessThan(1.25);
    assertThat(Arrays.stream(ratios).average().orElseThrow()).isLessThan(1.04);
  }
}
