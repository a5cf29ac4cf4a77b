package io.halfspace.optim;

import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * A model of the features' second moments that is easy to invert: level·diag(sizes) + VᵀV, where V
 * holds what the strongest components have above the level.
 *
 * @param sizes the mean square of each feature
 * @param level the eigenvalue that stands for all that are not in V
 * @param strong the rows of V
 * @param trace the sum of the eigenvalues, each in units of what the model takes it for
 */
record Moments(double[] sizes, double level, double[][] strong, double trace) {

  /** Takes up to {@code count} components, and none below {@code floor} times the first. */
  static Moments of(Spectrum spectrum, int count, double floor) {
    double[] sizes = spectrum.meanSquares();
    double[] values = spectrum.eigenvalues();
    int last = Math.min(count, values.length - 1);
    double level = values[0] > 0 ? Math.max(values[last], floor * values[0]) : 1;
    while (last > 0 && values[last - 1] <= level) {
      last--;
    }
    double[][] strong = last == 0 ? new double[0][] : Arrays.copyOf(spectrum.eigenvectors(), last);
    double[] roots = new double[last == 0 ? 0 : sizes.length];
    Arrays.setAll(roots, j -> Math.sqrt(sizes[j]));
    double[] unseen = Vectors.filled(roots.length, 0.5);
    double trace = spectrum.trace();
    for (int i = 0; i < last; i++) {
      trace -= values[i] - level;
      double length = Math.sqrt(values[i] - level);
      for (int j = 0; j < sizes.length; j++) {
        unseen[j] -= values[i] * strong[i][j] * strong[i][j];
        strong[i][j] *= length * roots[j];
      }
    }
    // A rare feature that the sample missed would look flat, and get far too long a step.
    for (int j = 0; j < unseen.length; j++) {
      sizes[j] *= Math.max(1, unseen[j] / level);
    }
    return new Moments(sizes, level, strong, Math.max(last + 1, trace / level));
  }
}
