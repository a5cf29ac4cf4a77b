package io.halfspace.optim;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.data.Dataset;
import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StretchTest {
  private static final Dataset<Integer> TWO_ROWS =
      Dataset.of(new double[][] {{1}, {-1}}, new int[] {0, 1});

  /** The objective of W = (t, −t) is ln(1 + e^(−2t)) + 2λt², whose slope is 0 at this λ. */
  @ParameterizedTest
  @ValueSource(doubles = {0.25, 0.7, 1, 1.5, 4})
  void itEndsWithinAStepOfTheBestLength(double best) {
    double lambda = 1 / (2 * best * (1 + Math.exp(2 * best)));

    double[][] w = stretched(Regularizer.l2(lambda));

    assertThat(w[0][0]).isBetween(best / 1.1, best * 1.1).isEqualTo(-w[1][0]);
  }

  @Test
  void aPenaltyThatIsNotQuadraticLeavesTheModelAlone() {
    assertThat(stretched(Regularizer.l1(1e-6))).isDeepEqualTo(new double[][] {{1}, {-1}});
  }

  private static double[][] stretched(Regularizer penalty) {
    Parameters p = Parameters.of(new double[][] {{1}, {-1}}, new double[2]);
    Stretch.apply(Objective.of(TWO_ROWS, ScoreFunction.linear(), Loss.softmax(), penalty), p);
    return p.weights();
  }
}
