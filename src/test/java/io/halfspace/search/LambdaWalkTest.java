package io.halfspace.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class LambdaWalkTest {
  private static final LambdaWalk WALK = new LambdaWalk(1, 1e-4, 0.05, 0.001);

  @ParameterizedTest
  @ValueSource(doubles = {-7.5, -2, -1 / 3.0, 0, 10 / 3.0})
  void findsTheLowPointOfAParabolaOnEitherSide(double low) {
    double found =
        LambdaWalk.interpolate(WALK.from(1, lambda -> Math.pow(Math.log10(lambda) - low, 2)));

    assertThat(Math.log10(found)).isCloseTo(low, within(1e-9));
  }

  @Test
  void crossesAPlateauButStopsAtAClearRise() {
    assertThat(WALK.from(1, lambda -> Math.abs(Math.log10(lambda) + 4) < 0.5 ? 0.3 : 0.69))
        .containsValue(0.3);
    assertThat(WALK.from(1, lambda -> Math.abs(Math.log10(lambda)))).hasSize(3);
  }

  @Test
  void aSampleThinsOutOnlyTheLargestClasses() {
    int[] labels = IntStream.range(0, 1000).map(i -> i % 100 == 0 ? 0 : 1 + i % 2).toArray();

    int[] sample = Dealer.sample(labels, 3, 110, 1);

    assertThat(sample).isSorted().doesNotHaveDuplicates();
    assertThat(
            IntStream.range(0, 3)
                .mapToLong(c -> Arrays.stream(sample).filter(i -> labels[i] == c).count()))
        .containsExactly(10L, 50L, 50L);
  }
}
