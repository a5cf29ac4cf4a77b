package io.halfspace.optim;

import io.halfspace.design.DesignMatrix;
import io.halfspace.design.Scaler;
import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.Eigen;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The features' matrix of second moments, in brief: the size of each feature, and the strongest
 * principal components after the sizes are divided out. In images, embeddings and correlated tables
 * a few components hold most of the variance, and keep the step small for all the others.
 */
public final class Spectrum {
  /** Wide data has about one strong component for so many features. */
  private static final int FEATURES_PER_COMPONENT = 48;

  private static final int USUAL_COMPONENTS = 32;
  private static final int MOST_COMPONENTS = 64;
  private static final int SAMPLE_PER_COMPONENT = 48;
  private static final int PROBE_SAMPLE = 256;
  private static final int PROBE_ITERATIONS = 6;
  private static final double NUDGE = 1e-3;

  private final double[] meanSquares;
  private final double trace;
  private final double[] values;
  private final double[][] vectors;

  private Spectrum(double[] meanSquares, double trace, double[] values, double[][] vectors) {
    this.meanSquares = meanSquares;
    this.trace = trace;
    this.values = values;
    this.vectors = vectors;
  }

  /** The mean square of each feature, or 1 for one that is always zero. */
  public double[] meanSquares() {
    return meanSquares.clone();
  }

  /** The sum of all eigenvalues, which sets the noise of a one-row batch. */
  public double trace() {
    return trace;
  }

  /** The eigenvalues that were found, largest first. The first limits the step of plain descent. */
  public double[] eigenvalues() {
    return values.clone();
  }

  /** Their orthonormal eigenvectors; none where finding them would not pay. */
  public double[][] eigenvectors() {
    return Vectors.copy(vectors);
  }

  /** For a linear score: subspace iteration on a sample, which costs a few passes at most. */
  static Spectrum measure(DataTerm data) {
    DesignMatrix x = data.x;
    double[] squares = x.variances();
    double[] means = x.means();
    double[] scale = x.scaler().scale().clone();
    int[] places = new int[squares.length];
    int used = 0;
    boolean fitFloat = true;
    for (int j = 0; j < squares.length; j++) {
      squares[j] += means[j] * means[j];
      places[used] = j;
      used += squares[j] > 0 ? 1 : 0;
      squares[j] = squares[j] > 0 ? squares[j] : 1;
      scale[j] /= Math.sqrt(squares[j]);
      fitFloat &= squares[j] > 1e-30 && squares[j] < 1e30;
    }
    // Finding k components takes k² of work for each value in a row; using them, k for each weight.
    double affordable =
        Math.min(
            Math.sqrt(data.workPerPass() / x.costPerRow() / 16),
            data.workPerPass() / data.classes / (used + 1) / 64);
    int useful = Math.max(Math.max(USUAL_COMPONENTS, data.classes), used / FEATURES_PER_COMPONENT);
    int count = (int) Math.min(Math.min(MOST_COMPONENTS, useful), affordable);
    count = used <= 2 * count ? used : count;
    if (count < 2 || !fitFloat) {
      Spectrum probed = probe(data, Parameters.zeros(1, x.width()), squares);
      return new Spectrum(squares, used, probed.values, probed.vectors);
    }
    UnaryOperator<double[][]> moments =
        timesMoments(x.scaledBy(new Scaler(x.scaler().shift(), scale)), count);
    double[][] basis = firstBasis(count, Arrays.copyOf(places, used), x.width(), moments);
    double[][] product = moments.apply(basis);
    double[][] projected = new double[count][count];
    for (int a = 0; a < count; a++) {
      for (int b = 0; b <= a; b++) {
        projected[a][b] = Vectors.dot(basis[a], product[b]);
        projected[b][a] = projected[a][b];
      }
    }
    Eigen eigen = Eigen.of(projected);
    double[][] vectors = new double[count][x.width()];
    for (int i = 0; i < count; i++) {
      for (int b = 0; b < count; b++) {
        Vectors.addScaled(eigen.vectors()[i][b], basis[b], vectors[i]);
      }
    }
    return new Spectrum(squares, used, eigen.values(), vectors);
  }

  /** The axes if all are wanted; otherwise random directions, drawn to the strongest components. */
  private static double[][] firstBasis(
      int count, int[] used, int width, UnaryOperator<double[][]> moments) {
    double[][] basis = new double[count][width];
    SplittableRandom random = new SplittableRandom(0);
    for (int a = 0; a < count; a++) {
      for (int k = 0; k < used.length; k++) {
        basis[a][used[k]] = count < used.length ? random.nextDouble() - 0.5 : a == k ? 1 : 0;
      }
    }
    for (int i = 0; i < 2 && count < used.length; i++) {
      basis = Vectors.orthonormalize(moments.apply(basis));
    }
    return basis;
  }

  /** V times the second moments is the gradient of ½|Vx|², which the training loop can compute. */
  private static UnaryOperator<double[][]> timesMoments(DesignMatrix x, int count) {
    Loss halfSquare =
        (scores, label, gradient) -> {
          System.arraycopy(scores, 0, gradient, 0, scores.length);
          return 0;
        };
    DataTerm term =
        new DataTerm(x, new int[x.size()], count, ScoreFunction.linearWithoutBias(), halfSquare);
    int[] sample =
        Shuffle.sample(x.size(), SAMPLE_PER_COMPONENT * Math.max(count, USUAL_COMPONENTS));
    return rows -> {
      Parameters p = Parameters.of(rows, new double[count]);
      Parameters product = p.zerosLike();
      term.mean(p, sample, 0, sample.length, product);
      return product.weights();
    };
  }

  /**
   * Power iteration on JᵀJ, where J is the derivative of the scores by the weights. It knows J only
   * through the score function, so that it serves one that is not linear. Null sizes are all 1.
   */
  static Spectrum probe(DataTerm data, Parameters at, double[] sizes) {
    double[] squares = sizes != null ? sizes : Vectors.filled(at.longestRow(), 1);
    int[] sample = Shuffle.sample(data.x.size(), PROBE_SAMPLE);
    Batch batch = data.select(sample);
    double[] shares = new double[batch.size()];
    Arrays.setAll(shares, i -> data.weight(sample[i]));
    Vectors.scale(1 / Vectors.sum(shares), shares);
    int classes = data.score.isLinear() ? at.bias().length : data.classes;
    double[][] base = new double[batch.size()][classes];
    double[][] change = new double[batch.size()][classes];
    data.score.forward(at, batch, base);
    // Jᵀ times random signs has the trace as its expected square.
    SplittableRandom random = new SplittableRandom(0);
    for (int i = 0; i < change.length; i++) {
      for (int c = 0; c < classes; c++) {
        change[i][c] = (random.nextBoolean() ? 1 : -1) * Math.sqrt(shares[i]);
      }
    }
    double trace = 0;
    double top = 0;
    for (int iteration = 0; iteration <= PROBE_ITERATIONS; iteration++) {
      Parameters direction = at.zerosLike();
      data.score.backward(at, batch, change, direction);
      double length = normalize(direction, squares);
      trace = iteration == 0 ? length * length / classes : trace;
      top = iteration == 0 ? 0 : Math.max(top, length);
      Parameters nudged = at.copy();
      nudged.add(NUDGE, direction);
      data.score.forward(nudged, batch, change);
      for (int i = 0; i < change.length; i++) {
        Vectors.addScaled(-1, base[i], change[i]);
        Vectors.scale(shares[i] / NUDGE, change[i]);
      }
    }
    return new Spectrum(squares, trace, new double[] {top}, new double[0][]);
  }

  /** Turns a gradient into a unit direction for the weights, and returns the length that it had. */
  private static double normalize(Parameters direction, double[] squares) {
    Arrays.fill(direction.bias(), 0);
    double squaredLength = 0;
    for (double[] row : direction.weights()) {
      for (int j = 0; j < row.length; j++) {
        squaredLength += row[j] * (row[j] / squares[j]);
        row[j] /= squares[j];
      }
    }
    double length = Math.sqrt(squaredLength);
    for (double[] row : direction.weights()) {
      Vectors.scale(length > 0 ? 1 / length : 0, row);
    }
    return length;
  }
}
