package io.halfspace.regularizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.halfspace.check.PlugInCheck;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class RegularizerTest {
  static List<Regularizer> regularizers() {
    return List.of(
        Regularizer.none(),
        Regularizer.l1(0.3),
        Regularizer.l2(1e-8),
        Regularizer.l2(2.5e4),
        Regularizer.l1(0.1).plus(Regularizer.l2(2)).plus(Regularizer.l1(0.4)));
  }

  private static double[] gradient(Regularizer regularizer, double... w) {
    double[] gradient = new double[w.length];
    regularizer.addGradient(w, gradient);
    return gradient;
  }

  @Test
  void l2HasNoFactorOfAHalf() {
    assertThat(Regularizer.l2(1).value(new double[] {1, 2})).isEqualTo(5);
    assertThat(gradient(Regularizer.l2(1), 1, 2)).containsExactly(2, 4);
  }

  @Test
  void l1IsFlatAtZero() {
    assertThat(Regularizer.l1(0.5).value(new double[] {1, -2, 0})).isEqualTo(1.5);
    assertThat(gradient(Regularizer.l1(0.5), 1, -2, 0)).containsExactly(0.5, -0.5, 0);
  }

  @Test
  void l2PrefersSpreadWeightsAndL1DoesNotCare() {
    double[] spread = {0.25, 0.25, 0.25, 0.25};
    assertThat(Regularizer.l2(1).value(spread)).isEqualTo(0.25);
    assertThat(Regularizer.l1(1).value(spread))
        .isEqualTo(Regularizer.l1(1).value(new double[] {1, 0, 0, 0}));
  }

  @Test
  void aSumAddsValuesGradientsAndL1Parts() {
    Regularizer sum = Regularizer.l1(1).plus(Regularizer.l2(2)).plus(Regularizer.l1(3));
    assertThat(sum.value(new double[] {1, -2})).isEqualTo(4 * 3 + 2 * 5);
    assertThat(gradient(sum, 1, -2)).containsExactly(4 + 4, -4 - 8);
    assertThat(sum.parts().l1()).isEqualTo(4);
    PlugInCheck.compare(sum.parts().rest(), Regularizer.l2(2));
  }

  @Test
  void anElasticNetWithOneStrengthAtZeroIsTheOtherPenalty() {
    PlugInCheck.compare(Regularizer.l1(0).plus(Regularizer.l2(0.3)), Regularizer.l2(0.3));
    PlugInCheck.compare(Regularizer.l1(0.3).plus(Regularizer.l2(0)), Regularizer.l1(0.3));
  }

  @ParameterizedTest
  @MethodSource("regularizers")
  void keepsTheContract(Regularizer regularizer) {
    PlugInCheck.verify(regularizer);
    assertThat(regularizer.value(new double[3])).isZero();
    assertThat(regularizer.value(new double[] {1, -2}))
        .isNotNegative()
        .isEqualTo(regularizer.value(new double[] {2, -1}));
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
  void refusesABadStrength(double lambda) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Regularizer.l1(lambda))
        .withMessageContainingAll("L1", "" + lambda);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Regularizer.l2(lambda))
        .withMessageContainingAll("L2", "" + lambda);
  }
}
