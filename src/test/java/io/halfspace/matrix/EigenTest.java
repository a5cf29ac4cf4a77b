package io.halfspace.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class EigenTest {
  @Test
  void findsTheKnownSpectrumOfTheSecondDifferenceMatrix() {
    int n = 12;
    double[][] a = new double[n][n];
    for (int i = 0; i < n; i++) {
      int row = i;
      Arrays.setAll(a[i], j -> j == row ? 2 : Math.abs(j - row) == 1 ? -1 : 0);
    }
    double[] expected =
        IntStream.rangeClosed(1, n)
            .mapToDouble(k -> 2 + 2 * Math.cos(k * Math.PI / (n + 1)))
            .toArray();
    assertThat(Eigen.of(a).values()).containsExactly(expected, within(1e-13));
  }

  @Test
  void vectorsAreOrthonormalAndRebuildMatricesOfAnyRankAndScale() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 60; trial++) {
      int n = random.nextInt(1, 20);
      double scale = Math.pow(10, random.nextInt(-200, 200));
      double[][] a = new double[n][n];
      for (int rank = random.nextInt(n + 2); rank > 0; rank--) {
        double[] v = random.ints(n, -2, 3).asDoubleStream().toArray();
        double sign = random.nextBoolean() ? scale : -scale;
        for (int i = 0; i < n; i++) {
          Vectors.addScaled(sign * v[i], v, a[i]);
        }
      }
      Eigen eigen = Eigen.of(a);
      double[][] vectors = eigen.vectors();
      for (int i = 0; i < n; i++) {
        double[] rebuilt = new double[n];
        double[] dots = new double[n];
        for (int k = 0; k < n; k++) {
          Vectors.addScaled(eigen.values()[k] * vectors[k][i], vectors[k], rebuilt);
          dots[k] = Vectors.dot(vectors[i], vectors[k]) - (i == k ? 1 : 0);
        }
        assertThat(rebuilt).containsExactly(a[i], within(1e-11 * scale));
        assertThat(dots).containsExactly(new double[n], within(1e-13));
        assertThat(eigen.values()[i]).isLessThanOrEqualTo(eigen.values()[Math.max(0, i - 1)]);
      }
    }
  }

  @Test
  void refusesNaN() {
    assertThatIllegalArgumentException().isThrownBy(() -> Eigen.of(new double[][] {{Double.NaN}}));
  }
}
