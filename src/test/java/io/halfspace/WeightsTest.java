package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.features.Scaling;
import io.halfspace.optim.Optimizer;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Row weights and class weights. */
class WeightsTest {
  private static final Dataset<Integer> DATA = clouds(45, 3, 3, 1.5, 1);
  private static final Trainer EXACT =
      Trainer.softmax().withOptimizer(Optimizer.lbfgs().withTolerance(1e-9));

  static Stream<Scaling> scalings() {
    return Stream.of(
        Scaling.none(),
        Scaling.center(),
        Scaling.standardize(),
        Scaling.range(-1, 1),
        Scaling.rootMeanSquare(),
        Scaling.sparse());
  }

  @ParameterizedTest
  @MethodSource("scalings")
  void aWildOutlierOfWeightZeroIsAsGoodAsAbsent(Scaling scaling) {
    double[][] x = Fixtures.rows(DATA);
    x[0] = new double[] {1e200, -1e30, 0};
    double[] weights = DATA.rowWeights();
    weights[0] = 0;
    Trainer trainer =
        Trainer.svm().withScaling(scaling).withOptimizer(Optimizer.sgd().withSteps(20));

    assertThat(flat(trainer.fit(DATA.withRows(Rows.of(x)).withRowWeights(weights))))
        .isEqualTo(flat(trainer.fit(DATA.range(1, 45))));
  }

  @ParameterizedTest
  @MethodSource("scalings")
  void aWeightCountsAsThatManyCopies(Scaling scaling) {
    int[] counts = new Random(2).ints(45, 0, 4).toArray();
    Dataset<Integer> copies =
        DATA.subset(
            IntStream.range(0, 45)
                .flatMap(i -> IntStream.range(0, counts[i]).map(copy -> i))
                .toArray());

    Classifier<Integer> weighted =
        EXACT
            .withScaling(scaling)
            .fit(DATA.withRowWeights(Arrays.stream(counts).asDoubleStream().toArray()));
    Classifier<Integer> repeated = EXACT.withScaling(scaling).fit(copies);

    assertThat(flat(weighted)).containsExactly(flat(repeated), within(1e-6));
  }

  @Test
  void aClassWeightMultipliesTheWeightsOfItsRows() {
    double[] own = new Random(3).doubles(45, 0.5, 2).toArray();
    double[] product =
        IntStream.range(0, 45)
            .mapToDouble(i -> own[i] * new double[] {1, 5, 0.25}[i % 3])
            .toArray();

    assertThat(flat(EXACT.withClassWeights(Map.of(1, 5, 2, 0.25)).fit(DATA.withRowWeights(own))))
        .isEqualTo(flat(EXACT.fit(DATA.withRowWeights(product))));
  }

  @Test
  void balancingCountsWeightsAndNotRows() {
    Dataset<String> data = Dataset.of(new double[5][1], new String[] {"A", "B", "B", "B", "B"});
    double[] row = {0};

    assertThat(EXACT.fit(data).probability(row, "A")).isCloseTo(0.2, within(1e-6));
    for (double weight : new double[] {1, 4, 100}) {
      Dataset<String> weighted = data.withRowWeights(new double[] {weight, 1, 1, 1, 1});
      assertThat(EXACT.withBalancedClassWeights().fit(weighted).probability(row, "A"))
          .isCloseTo(0.5, within(1e-6));
    }
  }

  @Test
  void aClassMayBeWeighedEvenIfItsRowsWeighNothing() {
    Dataset<Integer> data =
        DATA.withRowWeights(IntStream.range(0, 45).mapToDouble(i -> i % 3 == 2 ? 0 : 1).toArray());

    assertThat(flat(EXACT.withClassWeights(Map.of(2, 9)).fit(data)))
        .isEqualTo(flat(EXACT.fit(data)));
  }

  @Test
  void badClassWeightsAreNamed() {
    assertRefused(() -> EXACT.withClassWeights(Map.of(1, -2)), "class 1", "-2.0");
    assertRefused(() -> EXACT.withClassWeights(Map.of(7, 2)).fit(DATA), "7", "[0, 1, 2]");
    assertRefused(
        () -> EXACT.withClassWeights(Map.of("1", 2)).fit(DATA), "1 (String, not Integer)");
  }
}
