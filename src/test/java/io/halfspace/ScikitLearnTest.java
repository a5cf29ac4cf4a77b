package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.features.Scaling;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expected values are from scikit-learn 1.9.1, solved to a tolerance of 1e-12. */
class ScikitLearnTest {
  private static final Dataset<String> IRIS = Samples.iris();

  private static void assertRow70(Classifier<String> model, double... expected) {
    assertThat(Fixtures.probabilities(model, IRIS.rows().row(70)))
        .containsExactly(expected, within(1e-5));
  }

  @ParameterizedTest
  @CsvSource({
    "0.01, 0.1457546, 0.4002880, 0.4539574",
    "1, 0.0023098, 0.4400810, 0.5576092",
    "100, 0.0000014, 0.4998817, 0.5001169"
  })
  void threeClasses(double c, double first, double second, double third) {
    assertRow70(Trainer.logisticRegression(c).fit(IRIS), first, second, third);
  }

  @ParameterizedTest
  @CsvSource({"0.01, 0.4901932", "1, 0.5044652", "100, 0.5055543"})
  void twoClasses(double c, double second) {
    assertRow70(Trainer.logisticRegression(c).fit(IRIS.range(50, 150)), 1 - second, second);
  }

  @Test
  void tenClassesOnUnscaledPixels() {
    Dataset<Integer> digits = Samples.digits();

    assertThat(
            Fixtures.probabilities(
                Trainer.logisticRegression(0.1).fit(digits.range(0, 300)), digits.rows().row(500)))
        .containsExactly(
            new double[] {
              0.0011986, 0.0000455, 0.0101460, 0.0000395, 0.0000841, 0.0001930, 0.0023179,
              0.0017236, 0.0087700, 0.9754818
            },
            within(1e-5));
  }

  @Test
  void sampleWeightsAndBalancedClassWeights() {
    double[] weights = IntStream.range(0, 150).mapToDouble(i -> 1 + i % 4).toArray();

    assertRow70(
        Trainer.logisticRegression(1).fit(IRIS.withRowWeights(weights)),
        0.0006634,
        0.4403699,
        0.5589667);
    assertRow70(
        Trainer.logisticRegression(1).withBalancedClassWeights().fit(IRIS.range(0, 115)),
        0.0032309,
        0.4505218,
        0.5462473);
  }

  @Test
  void aSingleRowOfCoefficientsMakesATwoClassModel() {
    double[][] coefficients = {{-0.3944335, -0.5132774, 2.9307514, 2.4170322}};

    assertRow70(
        Classifier.of(List.of("versicolor", "virginica"), coefficients, new double[] {-14.4307582}),
        1 - 0.5044652,
        0.5044652);
  }

  @Test
  void theOneVsRestLossIsThatOfLinearSvc() {
    Classifier<String> model =
        Trainer.of(Loss.oneVsRestSquaredHinge())
            .withScoreFunction(ScoreFunction.linearWithoutBias())
            .withScaling(Scaling.none())
            .withRegularizer(Regularizer.l2(1 / 300.0))
            .withOptimizer(Optimizer.lbfgs().withTolerance(1e-9))
            .fit(IRIS);

    // LinearSVC(C=1, fit_intercept=False).coef_[2]
    assertThat(model.weights()[2])
        .containsExactly(new double[] {-1.1155135, -1.1422270, 1.4228154, 1.9795848}, within(1e-5));
  }
}
