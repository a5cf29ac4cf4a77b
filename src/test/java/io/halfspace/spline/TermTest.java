package io.halfspace.spline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.matrix.kernel.Vectors;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class TermTest {
  private static Axis axis(double low, double high, double... values) {
    return Axis.ofNumbers(0, low, high, values, Vectors.filled(values.length, 1));
  }

  @Test
  void aPositionIsThePlaceAmongTheKnots() {
    Axis skewed = axis(1, 1000, 1000, 1, 10, 100, 10);
    assertThat(skewed.position(10)).isEqualTo(1);
    assertThat(skewed.position(55)).isEqualTo(1.5);
    assertThat(skewed.valueAt(1.5)).isEqualTo(55);
    assertThat(skewed.position(-5)).isZero();
    assertThat(skewed.position(1e9)).isEqualTo(3);
    assertThat(skewed.position(Double.NaN))
        .as("a gap that training never saw is the median")
        .isEqualTo(1);
    assertThat(axis(1, 2, 1, 2, Double.NaN).position(Double.NaN)).isNaN();
  }

  @Test
  void aRareIndicatorStaysAtZeroAndOne() {
    double[] values = new double[1000];
    values[3] = 1;
    assertThat(axis(0, 1, values).standardized(-0.0)).isZero();
    assertThat(axis(0, 1, values).standardized(1)).isEqualTo(1);
  }

  @Test
  void theCellsOfAPairInterpolateAProductExactly() {
    Axis axis = axis(0, 6, 0, 1, 2, 3, 4, 5, 6);
    Term pair = new Term(Basis.over(axis, 3), Basis.over(axis, 2));
    int[] cells = new int[4];
    double[] shares = new double[4];
    Random random = new Random(1);
    for (int trial = 0; trial < 100; trial++) {
      double a = random.nextInt(25) / 4.0;
      double b = random.nextInt(25) / 4.0;
      double sum = 0;
      for (int k = pair.locate(a, b, cells, shares) - 1; k >= 0; k--) {
        // The hats stand at 0, 2, 4, 6 and at 0, 3, 6.
        sum += shares[k] * (1 + cells[k] / 3 * 2) * (1 + cells[k] % 3 * 3);
      }
      assertThat(sum).isCloseTo((1 + a) * (1 + b), within(1e-12));
    }
  }
}
