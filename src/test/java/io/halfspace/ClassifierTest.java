package io.halfspace;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.SparseRow;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("lanes")
class ClassifierTest {
  /** Scores (x₀, x₁, 1) for ant, bee and cat, given in another order. */
  private static final Classifier<String> KNOWN =
      Classifier.of(
          List.of("cat", "ant", "bee"),
          new double[][] {{0, 0}, {1, 0}, {0, 1}},
          new double[] {1, 0, 0});

  @Test
  void knownWeightsFollowTheirClassesIntoSortedOrder() {
    assertThat(KNOWN.classes()).containsExactly("ant", "bee", "cat");
    assertThat(KNOWN.weights()).isDeepEqualTo(new double[][] {{1, 0}, {0, 1}, {0, 0}});
    assertThat(KNOWN.bias()).containsExactly(0, 0, 1);
    assertThat(KNOWN.weightsByFeature("bee"))
        .containsExactly(Map.entry("feature 0", 0.0), Map.entry("feature 1", 1.0));
    assertThat(KNOWN.history().steps()).isZero();
  }

  @Test
  void aSingleRowIsTheLeadOfTheSecondClassGiven() {
    Classifier<String> model =
        Classifier.of(List.of("spam", "ham"), new double[][] {{2}}, new double[] {-1});

    assertThat(model.probability(new double[] {1}, "ham"))
        .isCloseTo(1 / (1 + Math.exp(-1)), within(1e-15));
    assertThat(model.predict(new double[] {0})).isEqualTo("spam");
  }

  @Test
  void everyFormOfARowGivesTheSameAnswers() {
    double[] doubles = {0, 3};
    float[] floats = {0, 3};
    SparseRow sparse = SparseRow.of(new int[] {1, 9}, new double[] {3, 100});
    Rows rows = Rows.of(new double[][] {doubles});
    double bee = Math.exp(3) / (1 + Math.exp(3) + Math.E);

    assertThat(
            List.of(
                KNOWN.scores(doubles),
                KNOWN.scores(floats),
                KNOWN.scores(sparse),
                KNOWN.scores(rows)[0]))
        .allSatisfy(scores -> assertThat(scores).containsExactly(0, 3, 1));
    assertThat(
            List.of(
                KNOWN.predict(doubles),
                KNOWN.predict(floats),
                KNOWN.predict(sparse),
                KNOWN.predict(rows).get(0)))
        .containsOnly("bee");
    assertThat(
            List.of(
                KNOWN.probabilities(doubles),
                KNOWN.probabilities(floats),
                KNOWN.probabilities(sparse),
                KNOWN.probabilities(rows).get(0)))
        .allSatisfy(p -> assertThat(p.keySet()).containsExactly("ant", "bee", "cat"))
        .allSatisfy(p -> assertThat(p.get("bee")).isCloseTo(bee, within(1e-15)));
    assertThat(
            List.of(
                KNOWN.probability(doubles, "bee"),
                KNOWN.probability(floats, "bee"),
                KNOWN.probability(sparse, "bee")))
        .containsOnly(KNOWN.probabilities(doubles).get("bee"));
  }

  @Test
  void probabilitiesAreExactAtExtremeScores() {
    Classifier<Integer> model =
        Classifier.of(
            List.of(0, 1, 2), new double[][] {{0}, {0}, {1}}, new double[] {-2000, -2001, -2002});

    assertThat(Fixtures.probabilities(model, 0))
        .containsExactly(new double[] {0.66524, 0.24473, 0.09003}, within(1e-5));
    assertThat(Fixtures.probabilities(model, 1e308)).containsExactly(0, 0, 1);
  }

  @Test
  void tiesGoToTheFirstClass() {
    assertThat(KNOWN.predict(new double[] {1, 1})).isEqualTo("ant");
    assertThat(KNOWN.predict(new double[] {0, 1})).isEqualTo("bee");
    for (List<Integer> classes : List.of(List.of(7, 3), List.of(7, 3, 5))) {
      Classifier<Integer> blank =
          Classifier.of(classes, new double[classes.size()][800], new double[classes.size()]);
      assertThat(blank.predict(Rows.of(new float[1000][800]))).containsOnly(3);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1e3, 1e3", "1.7e9, 1e3", "1.7e9, 1e7"})
  void manyRowsAtOnceGetTheAnswersOfOneAtATime(double origin, double spread) {
    Random random = new Random(1);
    Parameters p = Parameters.random(5, 200, 0.1, random);
    double[][] x = Fixtures.rows(clouds(1100, 200, 5, 1, 1));
    // A start and an end time: large, but only their difference counts.
    for (double[] w : p.weights()) {
      w[1] = -w[0];
    }
    for (double[] row : x) {
      row[0] += origin + spread * row[2];
      row[1] += origin + spread * row[2];
    }
    Classifier<Integer> model = Classifier.of(List.of(0, 1, 2, 3, 4), p.weights(), p.bias());
    List<Integer> oneByOne = Arrays.stream(x).map(model::predict).toList();
    Dataset<Integer> data = Dataset.of(x, oneByOne);

    assertThat(model.evaluate(data).accuracy()).isEqualTo(1);
    assertThat(model.predict(data)).isEqualTo(oneByOne);
    assertThat(
            Arrays.deepEquals(
                model.scores(data.rows()), Arrays.stream(x).map(model::scores).toArray()))
        .isTrue();
    assertThat(model.evaluate(data).logLoss())
        .isCloseTo(
            IntStream.range(0, x.length)
                .mapToDouble(i -> -Math.log(model.probability(x[i], oneByOne.get(i))))
                .average()
                .orElseThrow(),
            within(1e-4));
  }

  @Test
  void anExplanationSplitsTheLeadOverTheRunnerUp() {
    assertThat(KNOWN.explain(new double[] {2, 5}))
        .containsExactly(new Contribution("feature 1", 5, 5), new Contribution("feature 0", 2, -2));
    assertThat(KNOWN.explain(new float[] {2, 5})).isEqualTo(KNOWN.explain(new double[] {2, 5}));
    assertThat(KNOWN.explain(SparseRow.of(new int[] {0}, new double[] {4})))
        .containsExactly(new Contribution("feature 0", 4, 4));
  }

  @Test
  void sharesNoArrayWithItsCaller() {
    double[][] weights = {{1}, {2}};
    double[] bias = {3, 4};
    Classifier<Integer> model = Classifier.of(List.of(0, 1), weights, bias);

    weights[0][0] = 9;
    bias[0] = 9;
    model.weights()[1][0] = 9;
    model.bias()[1] = 9;

    assertThat(model.scores(new double[] {1})).containsExactly(4, 6);
  }

  @Test
  void badRowsAndLabelsAreNamed() {
    for (int width : new int[] {1, 3}) {
      assertRefused(() -> KNOWN.predict(new double[width]), "2 features", "has " + width);
      assertRefused(() -> KNOWN.probabilities(new float[width]), "2 features", "has " + width);
      assertRefused(
          () -> KNOWN.predict(Rows.of(new double[2][width])), "2 features", "has " + width);
      assertRefused(() -> KNOWN.explain(new double[width]), "2 features", "has " + width);
    }
    assertRefused(() -> KNOWN.predict(new double[] {0, Double.NaN}), "column 1", "NaN");
    assertRefused(
        () -> KNOWN.predict(new float[] {Float.NEGATIVE_INFINITY, 0}), "column 0", "-Infinity");
    assertRefused(() -> KNOWN.predict(Map.of("legs", 6)), "legs", "double[]");
    assertRefused(() -> KNOWN.probability(new double[2], "dog"), "dog", "[ant, bee, cat]");
    assertRefused(
        () ->
            Classifier.of(List.of(0, 1), new double[][] {{1e300}}, new double[1])
                .predict(new double[] {1e300}),
        "too large");
  }

  @Test
  void badNumbersAreNamed() {
    List<Integer> three = List.of(0, 1, 2);

    assertRefused(
        () -> Classifier.of(List.of(0), new double[1][1], new double[1]), "at least 2 classes");
    assertRefused(
        () -> Classifier.of(three, new double[2][1], new double[3]), "3 classes", "2 rows");
    assertRefused(
        () -> Classifier.of(three, new double[3][1], new double[1]), "3 classes", "1 biases");
    assertRefused(
        () -> Classifier.of(List.of(0, 1, 0), new double[3][1], new double[3]), "class 0", "twice");
    assertRefused(
        () -> Classifier.of(three, new double[][] {{1}, {1}, {1, 2}}, new double[3]),
        "Row 2 has 2");
    assertRefused(
        () -> Classifier.of(three, new double[][] {{1}, {Double.NaN}, {1}}, new double[3]),
        "row 1, column 0",
        "NaN");
    assertRefused(
        () -> Classifier.of(three, new double[3][1], new double[] {0, 0, Double.NaN}),
        "Bias 2",
        "NaN");
  }
}
