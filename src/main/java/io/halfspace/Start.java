package io.halfspace;

import io.halfspace.internal.Require;
import io.halfspace.score.Parameters;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Where training starts. */
interface Start {
  /** Where the score function says. */
  Start DEFAULT = (p, random) -> {};

  /** Changes the score function's own initial parameters, which apply to the scaled features. */
  void overwrite(Parameters p, RandomGenerator random);

  /** The earlier model, whose weights take their place. */
  default Optional<Model<?>> model() {
    return Optional.empty();
  }

  static Start gaussian(double deviation) {
    return (p, random) -> {
      for (double[] row : p.weights()) {
        Arrays.setAll(row, j -> deviation * random.nextGaussian());
      }
    };
  }

  static Start given(double[][] weights, double[] bias) {
    KnownWeights.checkFinite(weights, bias);
    Parameters copy = Parameters.of(weights, bias).copy();
    return (p, random) -> {
      Require.that(
          copy.shape().equals(p.shape()),
          "The initial weights have %s, but the model needs %s",
          copy.shape(),
          p.shape());
      p.set(copy);
    };
  }

  static Start warm(Model<?> earlier) {
    return new Start() {
      @Override
      public void overwrite(Parameters p, RandomGenerator random) {
        // The earlier weights apply to unscaled features, so Problem.start translates them.
      }

      @Override
      public Optional<Model<?>> model() {
        return Optional.of(earlier);
      }
    };
  }
}
