package io.halfspace.optim.sgd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Samples;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.objective.Geometry;
import io.halfspace.optim.objective.Spectrum;
import org.junit.jupiter.api.Test;

class PreconditionerTest {
  @Test
  void shrinksAlongADirectionOfTheStandardisedFeatures() {
    // Features of size 2 and 10. The gradient (6, 40) is (3, 4) when they are standardised.
    Geometry geometry = new Geometry(new double[] {4, 100}, 1, 1);
    Spectrum spectrum = new Spectrum(new double[][] {{0.6, 0.8}}, new double[] {0.75}, geometry);
    Examples examples = Examples.unscaled(Samples.blobs(20, 2, 4, 1), Team.alone());
    double[][] gradient = {{6, 40}, {6, 40}, {8, -30}, {6, 40}};

    new Preconditioner(spectrum, examples).apply(gradient, 1, 3, 0);

    assertThat(gradient[1]).as("along it").containsExactly(new double[] {1.5, 10}, within(1e-5));
    assertThat(gradient[2]).as("across it").containsExactly(new double[] {8, -30}, within(1e-5));
    assertThat(gradient[0]).containsExactly(6, 40);
    assertThat(gradient[3]).containsExactly(6, 40);
  }
}
