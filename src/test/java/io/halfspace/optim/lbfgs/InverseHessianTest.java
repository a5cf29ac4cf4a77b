package io.halfspace.optim.lbfgs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class InverseHessianTest {
  private static final double[] DIAGONAL = {1, 0.5, 4, 2};
  private static final double[] G = {1, -2, 0.5, 3};
  private static final double[][] STEPS = {
    {1, 0.2, -0.5, 0.1}, {-0.3, 1, 0.4, 0}, {0.2, 0.1, 0.3, -1}
  };
  private static final double[][] CHANGES = {
    {2, 0.1, -0.3, 0.4}, {-0.5, 3, 0.1, 0.2}, {0.1, 0.5, 0.6, -1.5}
  };

  private static InverseHessian remembering() {
    InverseHessian model = new InverseHessian(DIAGONAL);
    for (int k = 0; k < STEPS.length; k++) {
      model.remember(STEPS[k].clone(), CHANGES[k].clone());
    }
    return model;
  }

  /**
   * −H·g in the first n coordinates, with H built as a matrix: Nocedal and Wright, 6.17 and 7.20.
   */
  private static double[] byMatrix(int n) {
    double[][] h = new double[n][n];
    double gamma =
        sum(n, i -> STEPS[2][i] * CHANGES[2][i])
            / sum(n, i -> CHANGES[2][i] * DIAGONAL[i] * CHANGES[2][i]);
    IntStream.range(0, n).forEach(i -> h[i][i] = gamma * DIAGONAL[i]);
    for (int k = 0; k < STEPS.length; k++) {
      double[] s = STEPS[k];
      double[] y = CHANGES[k];
      double rho = 1 / sum(n, i -> s[i] * y[i]);
      double[] hy = Arrays.stream(h).mapToDouble(row -> sum(n, j -> row[j] * y[j])).toArray();
      double yhy = sum(n, i -> y[i] * hy[i]);
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
          h[i][j] += rho * ((1 + rho * yhy) * s[i] * s[j] - s[i] * hy[j] - hy[i] * s[j]);
        }
      }
    }
    return Arrays.copyOf(
        Arrays.stream(h).mapToDouble(row -> -sum(n, j -> row[j] * G[j])).toArray(), G.length);
  }

  private static double sum(int n, IntToDoubleFunction term) {
    return IntStream.range(0, n).mapToDouble(term).sum();
  }

  @Test
  void theTwoLoopsGiveTheBfgsMatrixOfTheCoordinatesThatAreFree() {
    InverseHessian model = remembering();

    assertThat(model.descentDirection(new double[] {1, -2, 0.5, 0}, new int[] {3}))
        .containsExactly(byMatrix(3), within(1e-12));
    assertThat(model.descentDirection(G, new int[0])).containsExactly(byMatrix(4), within(1e-12));
  }

  @Test
  void aStepAlongWhichTheSlopeDidNotRiseIsPassedOver() {
    InverseHessian model = remembering();
    model.remember(new double[] {1, 0, 0, 0}, new double[4]);
    model.remember(new double[] {1, 0, 0, 0}, new double[] {-1, 0, 0, 0});

    assertThat(model.descentDirection(G, new int[0])).containsExactly(byMatrix(4), within(1e-12));
  }

  @Test
  void forgettingLeavesTheDiagonal() {
    InverseHessian model = new InverseHessian(DIAGONAL);
    model.remember(G.clone(), G.clone());

    assertThat(model.forget()).isTrue();
    assertThat(model.forget()).isFalse();
    assertThat(model.descentDirection(G, new int[0])).containsExactly(-1, 1, -2, -6);
    IntStream.range(0, 3).forEach(k -> model.remember(STEPS[k], CHANGES[k]));
    assertThat(model.descentDirection(G, new int[0])).containsExactly(byMatrix(4), within(1e-12));
  }
}
