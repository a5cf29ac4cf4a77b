package io.halfspace.loss;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Fixtures;
import io.halfspace.check.GradientCheck;
import io.halfspace.check.PlugInCheck;
import io.halfspace.matrix.kernel.Vectors;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class LossTest {
  private static final Offset<Double> CLOSE = within(1e-12);

  static List<Loss> losses() {
    return List.of(
        Loss.hinge(),
        Loss.hinge(0),
        Loss.hinge(2.5),
        Loss.squaredHinge(),
        Loss.squaredHinge(0.3),
        Loss.oneVsRestSquaredHinge(),
        Loss.softmax());
  }

  private static double value(Loss loss, int label, double... scores) {
    return loss.evaluate(scores, label, new double[scores.length]);
  }

  private static double[] gradient(Loss loss, int label, double... scores) {
    double[] gradient = new double[scores.length];
    loss.evaluate(scores, label, gradient);
    return gradient;
  }

  // The worked numbers in this class are those of the CS231n notes and slides, or by hand.
  @Test
  void hingeOnWorkedNumbers() {
    assertThat(value(Loss.hinge(), 0, 3.2, 5.1, -1.7)).isCloseTo(2.9, CLOSE);
    assertThat(value(Loss.hinge(), 1, 1.3, 4.9, 2.0)).isZero();
    assertThat(value(Loss.hinge(), 2, 2.2, 2.5, -3.1)).isCloseTo(12.9, CLOSE);
    assertThat(value(Loss.hinge(10), 0, 13, -7, 11)).isEqualTo(8);
    assertThat(gradient(Loss.hinge(), 2, 2.2, 2.5, -3.1)).containsExactly(1, 1, -2);
  }

  @Test
  void squaredHingesOnWorkedNumbers() {
    assertThat(value(Loss.squaredHinge(), 2, 2.2, 2.5, -3.1))
        .isCloseTo(6.3 * 6.3 + 6.6 * 6.6, CLOSE);
    assertThat(value(Loss.squaredHinge(10), 0, 13, -7, 11)).isEqualTo(64);
    assertThat(value(Loss.oneVsRestSquaredHinge(), 0, 0.5, 1, -2)).isEqualTo(0.25 + 4);
    assertThat(gradient(Loss.oneVsRestSquaredHinge(), 0, 0.5, 1, -2)).containsExactly(-1, 4, 0);
  }

  @Test
  void softmaxOnWorkedNumbers() {
    assertThat(probabilities(new double[] {1, -2, 0}))
        .containsExactly(new double[] {0.7054, 0.0351, 0.2595}, within(5e-5));
    assertThat(probabilities(new double[] {0.5, -1, 0}))
        .containsExactly(new double[] {0.5465, 0.1220, 0.3315}, within(5e-5));
    assertThat(value(Loss.softmax(), 0, 1, -2, 0))
        .isCloseTo(Math.log(Math.E + Math.exp(-2) + 1) - 1, CLOSE);
  }

  @Test
  void softmaxIsExactAtExtremeScores() {
    assertThat(probabilities(new double[] {-2000, -2001, -2002}))
        .containsExactly(new double[] {0.66524, 0.24473, 0.09003}, within(5e-6));
    assertThat(value(Loss.softmax(), 0, 0, 5000)).isEqualTo(5000);
    assertThat(gradient(Loss.softmax(), 0, 0, 5000)).containsExactly(-1, 1);
    assertThat(value(Loss.softmax(), 1, -1e300, 1e300)).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 10, 1000})
  void zeroWeightsGiveTheTextbookLoss(int classes) {
    assertThat(value(Loss.hinge(), 1, new double[classes])).isEqualTo(classes - 1);
    assertThat(value(Loss.squaredHinge(), 1, new double[classes])).isEqualTo(classes - 1);
    assertThat(value(Loss.oneVsRestSquaredHinge(), 1, new double[classes])).isEqualTo(classes);
    assertThat(value(Loss.softmax(), 1, new double[classes])).isCloseTo(Math.log(classes), CLOSE);
  }

  @ParameterizedTest
  @MethodSource("losses")
  void keepsTheContract(Loss loss) {
    PlugInCheck.verify(loss);
  }

  @ParameterizedTest
  @MethodSource("losses")
  void isConvexNonNegativeAndBlindToTheOrderOfClasses(Loss loss) {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int classes = 2 + random.nextInt(8);
      int label = random.nextInt(classes);
      double[] a = random.doubles(classes, -4, 4).toArray();
      double[] step = random.doubles(classes, -4, 4).toArray();
      double[] b = IntStream.range(0, classes).mapToDouble(j -> a[j] + step[j]).toArray();
      double[] reversed =
          IntStream.range(0, classes).mapToDouble(j -> a[classes - 1 - j]).toArray();
      double value = value(loss, label, a);
      double[] gradient = gradient(loss, label, a);
      assertThat(value)
          .isNotNegative()
          .isCloseTo(value(loss, classes - 1 - label, reversed), CLOSE);
      assertThat(value(loss, label, b)).isGreaterThan(value + Vectors.dot(gradient, step) - 1e-9);
      // Raising the true score never costs, and raising another never pays.
      assertThat(IntStream.range(0, classes))
          .allMatch(j -> j == label ? gradient[j] <= 0 : gradient[j] >= 0);
    }
  }

  @Test
  void onlyDifferencesOfScoresMatterToTheMulticlassLosses() {
    for (Loss loss : List.of(Loss.hinge(), Loss.squaredHinge(), Loss.softmax())) {
      assertThat(value(loss, 1, 101, 100.5, 98)).isCloseTo(value(loss, 1, 1, 0.5, -2), CLOSE);
      assertThat(Vectors.sum(gradient(loss, 1, 1, 0.5, -2))).isCloseTo(0, CLOSE);
    }
  }

  @ParameterizedTest
  @MethodSource("losses")
  void isSmoothExactlyIfItHasNoKinkAtTheMargin(Loss loss) {
    boolean kink =
        DoubleStream.of(0, 0.3, 1, 2.5)
            .anyMatch(
                lead -> !GradientCheck.of(loss, new double[] {lead, 0}, 0).run().kinks().isEmpty());
    assertThat(loss.isSmooth()).isNotEqualTo(kink);
  }

  @Test
  void onlySoftmaxGivesProbabilities() {
    assertThat(losses())
        .filteredOn(loss -> loss.link() == Link.SOFTMAX)
        .containsExactly(Loss.softmax());
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
  void refusesABadMargin(double margin) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Loss.hinge(margin))
        .withMessageContainingAll("margin", "" + margin);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Loss.squaredHinge(margin))
        .withMessageContainingAll("margin", "" + margin);
  }

  /** The probabilities of a classifier whose bias is these scores. */
  private static double[] probabilities(double[] scores) {
    return Fixtures.probabilities(Classifier.of(List.of(0, 1, 2), new double[3][1], scores), 0);
  }
}
