package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.objective.Spectrum;
import java.util.Arrays;

/**
 * Shrinks a gradient along the strongest principal components, so that the step can be longer in
 * every other direction. The gradient is still zero only at the same minimum.
 */
final class Preconditioner {
  /** Each direction as it measures a gradient, and as it is then added back. */
  private final float[][] measuring;

  private final float[][] correcting;
  private final Scratch[] scratch;
  private final int rowsPerTask;

  private record Scratch(Kernel kernel, float[][] rows, float[][] along) {}

  Preconditioner(Spectrum spectrum, Examples examples) {
    double[] units = spectrum.rest().units();
    int count = spectrum.directions().length;
    measuring = new float[count][units.length];
    correcting = new float[count][units.length];
    for (int j = 0; j < units.length; j++) {
      double size = Math.sqrt(units[j]);
      for (int i = 0; i < count; i++) {
        measuring[i][j] = (float) (spectrum.directions()[i][j] / size);
        correcting[i][j] = (float) (-spectrum.shrinkage()[i] * spectrum.directions()[i][j] * size);
      }
    }
    rowsPerTask = Math.max(5, (examples.classes() - 1) / examples.team().parts() + 1);
    scratch = new Scratch[examples.team().size()];
    double work = (double) examples.size() * units.length * examples.classes();
    Arrays.setAll(
        scratch,
        worker ->
            new Scratch(
                KernelChoice.forWork(work),
                new float[rowsPerTask][units.length],
                new float[rowsPerTask][count]));
  }

  /** The most rows that {@link #apply} takes. */
  int rowsPerTask() {
    return rowsPerTask;
  }

  /** Changes the rows of the gradient from {@code first} up to {@code last}. */
  void apply(double[][] gradient, int first, int last, int worker) {
    Kernel kernel = scratch[worker].kernel;
    float[][] rows = scratch[worker].rows;
    int width = rows[0].length;
    for (int c = first; c < last; c++) {
      kernel.convert(gradient[c], 0, rows[c - first], width);
    }
    kernel.multiplyTransposed(
        rows, measuring, scratch[worker].along, last - first, measuring.length, width);
    kernel.multiply(scratch[worker].along, correcting, rows, last - first, width, measuring.length);
    for (int c = first; c < last; c++) {
      kernel.accumulate(rows[c - first], gradient[c], 0, width);
    }
  }
}
