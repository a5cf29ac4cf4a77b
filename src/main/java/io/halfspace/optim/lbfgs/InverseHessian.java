package io.halfspace.optim.lbfgs;

import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.List;

/** The last few steps and the changes of gradient along them, as a model of the curvature. */
final class InverseHessian {
  private static final int MOST_PAIRS = 40;
  private static final int FEWEST_PAIRS = 5;
  private static final int NUMBERS_TO_SPEND = 1 << 20;

  private final double[] diagonal;
  private final int capacity;
  private final List<double[]> steps = new ArrayList<>();
  private final List<double[]> changes = new ArrayList<>();

  /** Starts from a diagonal guess. */
  InverseHessian(double[] diagonal) {
    this.diagonal = diagonal;
    capacity = Math.max(FEWEST_PAIRS, Math.min(MOST_PAIRS, NUMBERS_TO_SPEND / diagonal.length));
  }

  /** Takes over the arrays. */
  void remember(double[] step, double[] change) {
    if (steps.size() == capacity) {
      steps.remove(0);
      changes.remove(0);
    }
    steps.add(step);
    changes.add(change);
  }

  /** Returns whether there was anything to forget. */
  boolean forget() {
    boolean hadPairs = !steps.isEmpty();
    steps.clear();
    changes.clear();
    return hadPairs;
  }

  /** √(gᵀ·diagonal·g), a length that does not depend on the features' units. */
  double length(double[] g) {
    double sum = 0;
    for (int i = 0; i < g.length; i++) {
      sum += g[i] * diagonal[i] * g[i];
    }
    return Math.sqrt(sum);
  }

  /** −H·g by the two-loop recursion, with the {@code pinned} coordinates left out of the model. */
  double[] descentDirection(double[] g, int[] pinned) {
    int pairs = steps.size();
    double[] q = g.clone();
    double[] alphas = new double[pairs];
    double[] curvatures = new double[pairs];
    double scale = 0;
    for (int k = pairs - 1; k >= 0; k--) {
      double[] change = without(pinned, changes.get(k));
      curvatures[k] = Vectors.dot(steps.get(k), change);
      if (curvatures[k] > 0) {
        alphas[k] = Vectors.dot(steps.get(k), q) / curvatures[k];
        Vectors.addScaled(-alphas[k], change, q);
        scale = scale > 0 ? scale : curvatures[k] / Math.pow(length(change), 2);
      }
    }
    double factor = scale > 0 ? scale : 1;
    for (int i = 0; i < q.length; i++) {
      q[i] *= factor * diagonal[i];
    }
    for (int k = 0; k < pairs; k++) {
      if (curvatures[k] > 0) {
        Vectors.addScaled(
            alphas[k] - Vectors.dot(changes.get(k), q) / curvatures[k], steps.get(k), q);
        clear(pinned, q);
      }
    }
    Vectors.scale(-1, q);
    return q;
  }

  private static double[] without(int[] pinned, double[] x) {
    return pinned.length == 0 ? x : clear(pinned, x.clone());
  }

  private static double[] clear(int[] pinned, double[] x) {
    for (int i : pinned) {
      x[i] = 0;
    }
    return x;
  }
}
