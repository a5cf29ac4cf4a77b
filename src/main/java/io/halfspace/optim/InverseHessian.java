package io.halfspace.optim;

import io.halfspace.matrix.kernel.LongVectors;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.List;

/**
 * A model of the inverse Hessian: a preconditioner, corrected by the last few steps and the changes
 * of gradient along them. Vectors are the parameters laid end to end, weights first.
 */
final class InverseHessian {
  private static final int MOST_PAIRS = 40;
  private static final int FEWEST_PAIRS = 6;

  /** Below this share of the first eigenvalue, float rounding would swamp the preconditioner. */
  private static final double LEAST_LEVEL = 1e-4;

  private final Moments moments;
  private final double penalty;
  private final int capacity;
  private final List<double[]> steps = new ArrayList<>();
  private final List<double[]> changes = new ArrayList<>();

  /** Each step times its change. */
  private final List<Double> products = new ArrayList<>();

  private final Parameters shaped;
  private final Preconditioner.Scratch scratch;
  private final LongVectors vectors;

  /** The first guess at the loss's curvature, which {@link #length} keeps to. */
  private final double firstLoss;

  private double loss;
  private Preconditioner preconditioner;

  InverseHessian(Objective f, Parameters p) {
    Curvature curvature = f.curvature(p);
    // L1 pins weights one by one, which a step along a principal component would not respect.
    Moments found =
        Moments.of(curvature.ofFeatures(), f.l1() > 0 ? 0 : p.longestRow(), LEAST_LEVEL);
    moments = found.strong().length > 0 ? found : new Moments(found.sizes(), 1, found.strong(), 0);
    penalty = curvature.ofPenalty();
    firstLoss = curvature.ofLoss();
    assumeLoss(firstLoss);
    shaped = p.zerosLike();
    scratch = new Preconditioner.Scratch(f.data(), p);
    vectors = new LongVectors(f.data().x.team());
    // A pair takes four trips through the weights, and all together may add a little to a pass.
    double affordable =
        (f.data().workPerPass() / 300 + (1 << 16))
            / (f.classes() * (f.data().x.varyingColumns() + 1.0));
    capacity = (int) Math.clamp(affordable, FEWEST_PAIRS, MOST_PAIRS);
  }

  private void assumeLoss(double curvature) {
    loss = curvature;
    preconditioner = new Preconditioner(moments, loss, penalty, 1 / loss);
  }

  /** Takes over the arrays. */
  void remember(double[] step, double[] change) {
    if (steps.size() == capacity) {
      steps.removeFirst();
      changes.removeFirst();
      products.removeFirst();
    }
    steps.add(step);
    changes.add(change);
    products.add(vectors.dot(step, change));
  }

  void exchange(Exchange with) {
    for (int pairs = with.count("pairs", steps.size(), capacity); steps.size() < pairs; ) {
      remember(new double[shaped.size()], new double[shaped.size()]);
    }
    with.rows("steps", steps.toArray(new double[0][]));
    with.rows("changes", changes.toArray(new double[0][]));
    for (int k = 0; k < products.size(); k++) {
      products.set(k, vectors.dot(steps.get(k), changes.get(k)));
    }
    assumeLoss(with.number("curvature", loss));
  }

  /** Returns whether there was anything to forget. */
  boolean forget() {
    boolean hadPairs = !steps.isEmpty();
    steps.clear();
    changes.clear();
    products.clear();
    assumeLoss(firstLoss);
    return hadPairs;
  }

  /** The length of a gradient, in a measure that does not depend on the features' units. */
  double length(double[] g) {
    shaped.setFlat(g);
    double sum = Vectors.dot(shaped.bias(), shaped.bias()) / firstLoss;
    for (double[] row : shaped.weights()) {
      for (int j = 0; j < row.length; j++) {
        sum += row[j] * row[j] / (firstLoss * moments.sizes()[j] + penalty);
      }
    }
    return Math.sqrt(sum);
  }

  private double[] precondition(double[] g) {
    shaped.setFlat(g);
    double[][] rows = shaped.weights();
    vectors
        .team()
        .forRanges(
            rows.length,
            scratch.grain,
            (first, last, worker) -> {
              preconditioner.shrink(rows, first, last, scratch.of(worker));
              for (int c = first; c < last; c++) {
                Vectors.multiply(preconditioner.rates, rows[c]);
              }
            });
    Vectors.scale(preconditioner.biasRate, shaped.bias());
    return shaped.flat();
  }

  /** −H·g by the two-loop recursion, with the {@code pinned} coordinates left out of the model. */
  double[] descentDirection(double[] g, int[] pinned) {
    int pairs = steps.size();
    double[] q = g.clone();
    double[] alphas = new double[pairs];
    double[] curvatures = new double[pairs];
    double scale = 0;
    for (int k = pairs - 1; k >= 0; k--) {
      double[] change = pinned.length == 0 ? changes.get(k) : clear(pinned, changes.get(k).clone());
      curvatures[k] = pinned.length == 0 ? products.get(k) : vectors.dot(steps.get(k), change);
      if (curvatures[k] > 0) {
        alphas[k] = vectors.dot(steps.get(k), q) / curvatures[k];
        vectors.addScaled(-alphas[k], change, q);
        scale = scale > 0 ? scale : fitScale(change, curvatures[k]);
      }
    }
    q = precondition(q);
    Vectors.scale(scale > 0 ? scale : 1, q);
    for (int k = 0; k < pairs; k++) {
      if (curvatures[k] > 0) {
        double beta = vectors.dot(changes.get(k), q) / curvatures[k];
        vectors.addScaled(alphas[k] - beta, steps.get(k), q);
        clear(pinned, q);
      }
    }
    Vectors.scale(-1, q);
    return q;
  }

  /**
   * The factor that makes the preconditioner agree with the last step. If it is far from 1, the
   * loss has flattened while the penalty has not, and their balance is struck anew.
   */
  private double fitScale(double[] change, double curvature) {
    double scale = curvature / vectors.dot(change, precondition(change));
    if (scale > 4 && scale < 1e3 || scale < 0.25 && scale > 1e-3) {
      assumeLoss(loss / scale);
      scale = curvature / vectors.dot(change, precondition(change));
    }
    return scale;
  }

  private static double[] clear(int[] pinned, double[] x) {
    for (int i : pinned) {
      x[i] = 0;
    }
    return x;
  }
}
