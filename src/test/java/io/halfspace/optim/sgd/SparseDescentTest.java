package io.halfspace.optim.sgd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Objective;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparseDescentTest {
  private static final double LAMBDA = 0.5;
  private static final int[] ORDER = {0, 1, 2, 3, 4, 5};

  private final Dataset<Integer> data = Samples.blobs(6, 1500, 3, 1);
  private final DataObjective f = objective(Regularizer.l2(LAMBDA));
  private final Parameters p = Parameters.random(3, 1500, 0.01, new SplittableRandom(1));
  private final SparseDescent descent = new SparseDescent(p, f.penalty(p), 2 * LAMBDA);

  /** The penalty's step is due at the end of an epoch, or once it shrinks a weight by 2%. */
  @ParameterizedTest
  @CsvSource({"3, 0.01, false", "3, 0.06, true", "6, 0.01, true"})
  void stepsOnTheDataAndOnThePenaltyWhenItIsDue(int rows, double rate, boolean due) {
    int[] batch = Arrays.copyOf(ORDER, rows);
    Rates rates = new Rates(new double[] {rate}, new double[] {0.3, 0.3, 0.3});
    Parameters gradient = p.zerosLike();
    double before = objective(Regularizer.none()).gradient(p, batch, gradient) + f.penalty(p);
    Parameters expected = p.copy();
    for (int c = 0; c < 3; c++) {
      Vectors.addScaled(-0.5 * rate, gradient.weights()[c], expected.weights()[c]);
      Vectors.scale(due ? 1 - 0.5 * rate * 2 * LAMBDA : 1, expected.weights()[c]);
      expected.bias()[c] -= 0.5 * 0.3 * gradient.bias()[c];
    }

    assertThat(descent.step(f, ORDER, 0, rows, rates, 0.5)).isCloseTo(before, within(1e-12));
    double after = descent.step(f, ORDER, 0, rows, rates, 0);

    assertThat(p.bias()).containsExactly(expected.bias(), within(1e-12));
    for (int c = 0; c < 3; c++) {
      assertThat(p.weights()[c]).containsExactly(expected.weights()[c], within(1e-12));
    }
    if (due) {
      assertThat(after).isCloseTo(f.gradient(expected, batch, gradient), within(1e-12));
    }
  }

  private DataObjective objective(Regularizer regularizer) {
    return (DataObjective) Objective.of(data, ScoreFunction.linear(), Loss.softmax(), regularizer);
  }
}
