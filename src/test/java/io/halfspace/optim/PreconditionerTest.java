package io.halfspace.optim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PreconditionerTest {
  @Test
  void itInvertsItsModelOfTheHessian() {
    // 2·(0.5·diag(4, 100) + vvᵀ) + 3·I with v = (1, 2) is [[9, 4], [4, 111]].
    Moments moments = new Moments(new double[] {4, 100}, 0.5, new double[][] {{1, 2}}, 1);
    Preconditioner inverse = new Preconditioner(moments, 2, 3, 1);
    double[][] gradient = {{9 * 5 + 4 * -7, 4 * 5 + 111 * -7}};

    inverse.shrink(gradient, 0, 1, new Preconditioner.Room(KernelChoice.fastest()));

    assertThat(new double[] {gradient[0][0] * inverse.rates[0], gradient[0][1] * inverse.rates[1]})
        .containsExactly(new double[] {5, -7}, within(1e-5));
  }

  /** Threads take the rows of W in different orders, each with a room of its own. */
  @Test
  void itGivesTheSameBitsWhicheverRowsComeFirst() {
    Random random = new Random(1);
    double[][] strong = Parameters.random(8, 200, 1, random).weights();
    Moments moments = new Moments(Vectors.filled(200, 1), 0.5, strong, 1);
    Preconditioner inverse = new Preconditioner(moments, 2, 3, 1);
    double[][] upwards = Parameters.random(17, 200, 1, random).weights();
    double[][] downwards = Vectors.copy(upwards);
    Preconditioner.Room first = new Preconditioner.Room(KernelChoice.fastest());
    Preconditioner.Room second = new Preconditioner.Room(KernelChoice.fastest());

    inverse.shrink(upwards, 0, 15, first);
    inverse.shrink(upwards, 15, 17, first);
    inverse.shrink(downwards, 15, 17, second);
    inverse.shrink(downwards, 0, 15, second);

    assertThat(downwards).isDeepEqualTo(upwards);
  }
}
