package io.halfspace.optim;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static io.halfspace.Fixtures.objective;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.halfspace.Fixtures;
import io.halfspace.data.Dataset;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("lanes")
class ObjectiveTest {
  private static final Regularizer PENALTY = Regularizer.l1(0.02).plus(Regularizer.l2(0.1));

  @ParameterizedTest
  @CsvSource({"7, 1, 2", "40, 5, 3", "1500, 3, 7", "40, 300, 40"})
  void isTheWeightedMeanLossPlusThePenalty(int rows, int features, int classes) {
    Random random = new Random(rows);
    Dataset<Integer> data =
        clouds(rows, features, classes, 1, 1).withRowWeights(random.doubles(rows, 0, 2).toArray());
    Parameters p = Parameters.random(classes, features, 0.5, random);
    Arrays.setAll(p.bias(), c -> random.nextGaussian());
    Parameters expected = p.zerosLike();
    double value = objective(data, Loss.softmax(), PENALTY, p, expected);

    for (Dataset<Integer> stored : List.of(data, Fixtures.sparse(data))) {
      Objective f = Objective.of(stored, ScoreFunction.linear(), Loss.softmax(), PENALTY);
      Parameters gradient = p.copy();
      assertThat(f.rows()).isEqualTo(rows);
      assertThat(f.value(p)).isCloseTo(value, withinPercentage(1e-10));
      assertThat(f.gradient(p, gradient)).isCloseTo(value, withinPercentage(1e-10));
      gradient.add(-1, expected);
      assertThat(Arrays.stream(flat(gradient)).map(Math::abs).max().orElseThrow())
          .isLessThan(1e-12);
    }
  }

  @Test
  void miniBatchesAverageToTheWholeAlsoWithUnevenWeights() {
    Dataset<Integer> data = clouds(6, 2, 2, 1, 1).withRowWeights(new double[] {1, 9, 0, 2, 0.5, 3});
    Objective f = Objective.of(data, ScoreFunction.linear(), Loss.squaredHinge(), PENALTY);
    Parameters p = Parameters.random(2, 2, 1, new Random(1));
    Parameters mean = p.zerosLike();
    Parameters gradient = p.copy();
    double meanValue = 0;

    for (int[] batch : new int[][] {{4, 0}, {1, 5}, {3, 2}}) {
      meanValue += f.gradient(p, batch, gradient) / 3;
      mean.add(1 / 3.0, gradient);
    }

    assertThat(meanValue).isCloseTo(f.gradient(p, gradient), within(1e-12));
    assertThat(flat(mean)).containsExactly(flat(gradient), within(1e-12));
    assertRefused(() -> f.gradient(p, new int[0], gradient), "0 rows");
    assertRefused(() -> f.gradient(p, new int[] {6}, gradient), "no row 6", "0 to 5");
    assertRefused(() -> f.gradient(p, new int[] {-1}, gradient), "no row -1");
  }

  @Test
  void parametersOfAnotherShapeAreRefused() {
    Objective f =
        Objective.of(clouds(9, 4, 3, 1, 1), ScoreFunction.linear(), Loss.softmax(), PENALTY);

    assertRefused(() -> f.value(Parameters.zeros(2, 4)), "2", "3");
    assertRefused(() -> f.gradient(Parameters.zeros(3, 5), Parameters.zeros(3, 4)), "5", "4");
    assertRefused(() -> f.gradient(Parameters.zeros(3, 4), Parameters.zeros(3, 7)), "7", "4");
    assertRefused(
        () -> f.gradient(Parameters.zeros(3, 7), new int[] {0}, Parameters.zeros(3, 4)), "7", "4");
  }
}
