package io.halfspace.matrix.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongVectorsTest {
  private final LongVectors shared = new LongVectors(Team.ofAllCores());

  @ParameterizedTest
  @ValueSource(ints = {1, 8192, 8193, 50_001})
  void sumsAreRightOnAnyNumberOfThreads(int n) {
    double[] counting = IntStream.rangeClosed(1, n).asDoubleStream().toArray();
    double[] sevenths = Arrays.stream(counting).map(k -> k / 7).toArray();

    double dot = shared.dot(counting, sevenths);
    double[] sum = shared.plus(counting, -3, counting);

    assertThat(dot).isCloseTo(n * (n + 1.0) * (2.0 * n + 1) / 6 / 7, withinPercentage(1e-10));
    assertThat(dot).isEqualTo(new LongVectors(Team.alone()).dot(counting, sevenths));
    assertThat(Arrays.equals(sum, Arrays.stream(counting).map(k -> -2 * k).toArray())).isTrue();
  }
}
