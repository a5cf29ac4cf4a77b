package io.halfspace.vision;

import io.halfspace.matrix.Eigen;
import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * zᵢ = vᵢ·(x − mean) / √(λᵢ + 0.1) for the leading eigenvectors v and eigenvalues λ of the
 * descriptors' covariance. ZCA whitening only rotates z, which changes no distance.
 */
final class Whitening {
  /** Keeps directions that hold only noise from being stretched. */
  private static final double NOISE_VARIANCE = 0.1;

  private final float[] mean;
  private final float[][] projection;
  private final float[] projectedMean;

  Whitening(float[] mean, float[][] projection) {
    this.mean = mean;
    this.projection = projection;
    projectedMean = new float[projection.length];
    for (int k = 0; k < projection.length; k++) {
      for (int j = 0; j < mean.length; j++) {
        projectedMean[k] += projection[k][j] * mean[j];
      }
    }
  }

  /** Learns from blocks whose columns are descriptors. */
  static Whitening learn(List<float[][]> blocks, double varianceKept, Kernel kernel) {
    int length = blocks.get(0).length;
    double count = blocks.stream().mapToDouble(block -> block[0].length).sum();
    double[] mean = new double[length];
    double[][] covariance = new double[length][length];
    float[][] products = new float[length][length];
    for (float[][] block : blocks) {
      Team.stopIfInterrupted();
      kernel.multiplyTransposed(block, block, products, length, length, block[0].length);
      for (int i = 0; i < length; i++) {
        mean[i] += Floats.sum(block[i], block[i].length) / count;
        Conversions.accumulate(products[i], covariance[i], 0, length);
      }
    }
    for (int i = 0; i < length; i++) {
      for (int j = 0; j <= i; j++) {
        covariance[i][j] = covariance[i][j] / count - mean[i] * mean[j];
        covariance[j][i] = covariance[i][j];
      }
    }
    Eigen eigen = Eigen.of(covariance);
    double[][] projection =
        Arrays.copyOf(eigen.vectors(), componentsFor(varianceKept, eigen.values()));
    for (int k = 0; k < projection.length; k++) {
      Vectors.scale(1 / Math.sqrt(Math.max(0, eigen.values()[k]) + NOISE_VARIANCE), projection[k]);
    }
    return new Whitening(Floats.narrow(new double[][] {mean})[0], Floats.narrow(projection));
  }

  private static int componentsFor(double share, double[] variances) {
    double wanted = share < 1 ? share * Vectors.sum(variances) : Double.POSITIVE_INFINITY;
    int count = 1;
    for (double kept = variances[0]; kept < wanted && count < variances.length; count++) {
      kept += variances[count];
    }
    return count;
  }

  int components() {
    return projection.length;
  }

  float[] mean() {
    return mean;
  }

  float[][] projection() {
    return projection;
  }

  /**
   * Whitens the first {@code count} columns of a block, into both {@code columns} and {@code
   * points}, its transpose.
   */
  void apply(float[][] block, int count, float[][] columns, float[][] points, Kernel kernel) {
    kernel.multiply(projection, block, columns, components(), count, mean.length);
    for (int k = 0; k < projectedMean.length; k++) {
      float[] component = columns[k];
      Floats.subtract(projectedMean[k], component, count);
      for (int i = 0; i < count; i++) {
        points[i][k] = component[i];
      }
    }
  }

  /** The descriptor, within the kept components, whose whitened form is z. */
  double[] undo(double[] z) {
    double[] descriptor = Floats.widen(new float[][] {mean})[0];
    double[][] rows = Floats.widen(projection);
    for (int k = 0; k < rows.length; k++) {
      Vectors.addScaled(
          z[k] / (Vectors.dot(rows[k], rows[k]) + Double.MIN_NORMAL), rows[k], descriptor);
    }
    return descriptor;
  }
}
