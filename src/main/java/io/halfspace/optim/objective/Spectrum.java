package io.halfspace.optim.objective;

import io.halfspace.features.scaling.Scaler;
import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.Eigen;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The strongest principal components of the standardised features. In images and their features a
 * few of them hold most of the variance, and so keep the step small for all the others.
 *
 * @param directions orthonormal rows
 * @param shrinkage the share of a gradient to take out along each direction
 * @param rest the geometry that is left after that
 */
public record Spectrum(double[][] directions, double[] shrinkage, Geometry rest) {
  private static final int MOST_DIRECTIONS = 64;
  private static final int LEAST_DIRECTIONS = 4;
  private static final int FEATURES_PER_DIRECTION = 48;
  private static final int SAMPLE_PER_DIRECTION = 64;
  private static final int POWER_ITERATIONS = 2;

  /** With less of the variance in the first component, there is little to gain. */
  private static final double LEAST_SHARE = 0.03;

  // A sample cannot show what is left more finely than this.
  private static final double LEAST_TOP = 1.0 / 256;
  private static final double LEAST_TRACE = 1.0 / 16;

  /** Subspace iteration on a sample of the rows; empty where it would not pay. */
  static Optional<Spectrum> measure(Examples examples, Geometry geometry) {
    double[] units = geometry.units();
    int count =
        Math.min(
            MOST_DIRECTIONS,
            Math.min(
                examples.profile().varyingColumns() / FEATURES_PER_DIRECTION,
                examples.size() / (4 * SAMPLE_PER_DIRECTION)));
    if (count < LEAST_DIRECTIONS
        || examples.profile().isSparse()
        || !fitFloat(units)
        || !(geometry.top() > LEAST_SHARE * geometry.trace())) {
      return Optional.empty();
    }
    UnaryOperator<double[][]> timesCovariance = covariance(examples, units, count);
    double[][] basis = new double[count][units.length];
    SplittableRandom random = new SplittableRandom(0);
    for (double[] row : basis) {
      Arrays.setAll(row, j -> random.nextDouble() - 0.5);
    }
    for (int i = 0; i < POWER_ITERATIONS; i++) {
      basis = orthonormal(timesCovariance.apply(basis));
    }
    double[][] product = timesCovariance.apply(basis);
    double[][] projected = new double[count][count];
    for (int a = 0; a < count; a++) {
      for (int b = 0; b <= a; b++) {
        projected[a][b] = Vectors.dot(basis[a], product[b]);
        projected[b][a] = projected[a][b];
      }
    }
    return Optional.of(of(Eigen.of(projected), basis, geometry));
  }

  /** Whether gradients in these units can be shrunk in float. */
  private static boolean fitFloat(double[] units) {
    for (double unit : units) {
      if (unit < 1e-30 || unit > 1e30) {
        return false;
      }
    }
    return true;
  }

  private static Spectrum of(Eigen eigen, double[][] basis, Geometry geometry) {
    double[] values = eigen.values();
    double level = Math.max(values[values.length - 1], LEAST_TOP * values[0]);
    double[][] directions = new double[basis.length][basis[0].length];
    double[] shrinkage = new double[basis.length];
    double trace = geometry.trace();
    for (int i = 0; i < basis.length; i++) {
      for (int b = 0; b < basis.length; b++) {
        Vectors.addScaled(eigen.vectors()[i][b], basis[b], directions[i]);
      }
      shrinkage[i] = values[i] > level ? 1 - level / values[i] : 0;
      trace -= shrinkage[i] * values[i];
    }
    // The last direction is the least well found, so those after it may be somewhat stronger.
    return new Spectrum(
        directions,
        shrinkage,
        new Geometry(geometry.units(), 2 * level, Math.max(trace, LEAST_TRACE * geometry.trace())));
  }

  /** V times the covariance is the gradient of ½|Vx|², which the training loop can compute. */
  private static UnaryOperator<double[][]> covariance(
      Examples examples, double[] units, int count) {
    double[] scale = examples.scaler().scale().clone();
    for (int j = 0; j < scale.length; j++) {
      scale[j] /= Math.sqrt(units[j]);
    }
    Examples standardised =
        new Examples(
            examples.features(),
            new Scaler(examples.scaler().shift(), scale),
            new int[examples.size()],
            examples.weights(),
            count,
            examples.profile(),
            examples.team());
    Loss halfSquare =
        (scores, label, gradient) -> {
          System.arraycopy(scores, 0, gradient, 0, scores.length);
          return 0;
        };
    DataTerm term =
        new DataTerm(standardised, ScoreFunction.linearWithoutBias(), halfSquare, false);
    int[] sample = Shuffle.sample(examples.size(), SAMPLE_PER_DIRECTION * count);
    return rows -> {
      Parameters p = Parameters.of(rows, new double[count]);
      Parameters product = p.zerosLike();
      term.overBatch(p, sample, 0, sample.length, product);
      return product.weights();
    };
  }

  /** Gram-Schmidt, in place. A row that the earlier ones explain to within rounding becomes 0. */
  private static double[][] orthonormal(double[][] rows) {
    for (int a = 0; a < rows.length; a++) {
      double before = Math.sqrt(Vectors.dot(rows[a], rows[a]));
      for (int b = 0; b < a; b++) {
        Vectors.addScaled(-Vectors.dot(rows[a], rows[b]), rows[b], rows[a]);
      }
      double length = Math.sqrt(Vectors.dot(rows[a], rows[a]));
      Vectors.scale(length > 1e-5 * before ? 1 / length : 0, rows[a]);
    }
    return rows;
  }
}
