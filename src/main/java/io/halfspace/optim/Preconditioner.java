package io.halfspace.optim;

import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * The inverse of κ·moments + r·I, for a loss of curvature κ and a penalty of curvature r. It comes
 * in two parts: {@link #shrink} takes out most of a gradient along the strongest components, and
 * {@link #rates} then gives each feature a step for its size. The minimum stays where it is.
 */
final class Preconditioner {
  /** The learning rate of each column of W. */
  final double[] rates;

  final double biasRate;

  // Each direction as it measures a gradient, and as it is then added back.
  private final float[][] measuring;
  private final float[][] correcting;

  /** A thread's room to shrink some rows of a gradient in. */
  record Scratch(Kernel kernel, float[][] rows, float[][] along) {}

  /** Rates alone. */
  Preconditioner(double[] rates, double biasRate) {
    this.rates = rates;
    this.biasRate = biasRate;
    measuring = new float[0][];
    correcting = measuring;
  }

  Preconditioner(Moments moments, double loss, double penalty, double biasRate) {
    this.biasRate = biasRate;
    int width = moments.sizes().length;
    int count = moments.strong().length;
    rates = new double[width];
    for (int j = 0; j < width; j++) {
      rates[j] = 1 / (loss * moments.level() * moments.sizes()[j] + penalty);
    }
    double[] roots = new double[count == 0 ? 0 : width];
    Arrays.setAll(roots, j -> Math.sqrt(rates[j]));
    // By Woodbury's identity (I + UᵀU)⁻¹ = I − BᵀB, where B starts the orthonormal rows of [U I].
    double[][] rows = new double[count][width + count];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < width; j++) {
        rows[i][j] = Math.sqrt(loss) * moments.strong()[i][j] * roots[j];
      }
      rows[i][width + i] = 1;
    }
    Vectors.orthonormalize(rows);
    measuring = new float[count][width];
    correcting = new float[count][width];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < width; j++) {
        measuring[i][j] = (float) (rows[i][j] * roots[j]);
        correcting[i][j] = (float) (-rows[i][j] / roots[j]);
      }
    }
  }

  /** Room for so many rows; {@code work} is that of a pass over the data, and picks the kernel. */
  Scratch newScratch(int rows, double work) {
    int room = measuring.length == 0 ? 0 : rows;
    return new Scratch(
        KernelChoice.forWork(work),
        new float[room][rates.length],
        new float[room][measuring.length]);
  }

  /** Changes the rows of a gradient from {@code first} up to {@code last}. */
  void shrink(double[][] gradient, int first, int last, Scratch scratch) {
    if (measuring.length == 0) {
      return;
    }
    Kernel kernel = scratch.kernel;
    int width = rates.length;
    for (int c = first; c < last; c++) {
      kernel.convert(gradient[c], 0, scratch.rows[c - first], width);
    }
    kernel.multiplyTransposed(
        scratch.rows, measuring, scratch.along, last - first, measuring.length, width);
    kernel.multiply(scratch.along, correcting, scratch.rows, last - first, width, measuring.length);
    for (int c = first; c < last; c++) {
      kernel.accumulate(scratch.rows[c - first], gradient[c], 0, width);
    }
  }

  /** One figure for the settings: the rates differ only where the features' sizes do. */
  double smallestRate() {
    double least = rates.length == 0 ? biasRate : Double.POSITIVE_INFINITY;
    for (double rate : rates) {
      least = Math.min(least, rate);
    }
    return least;
  }
}
