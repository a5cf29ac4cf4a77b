package io.halfspace.matrix;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * A = Σ λᵢ·vᵢ·vᵢᵀ for a symmetric matrix, by Householder reduction to tridiagonal form and implicit
 * QR steps with Wilkinson's shift (Golub and Van Loan, Matrix Computations, section 8.3).
 *
 * @param values the eigenvalues λ, largest first
 * @param vectors the orthonormal eigenvectors v, one to a row, in the same order
 */
public record Eigen(double[] values, double[][] vectors) {
  private static final double EPSILON = Math.ulp(1.0);

  /** Decomposes a symmetric matrix of finite numbers, which it leaves as it is. */
  public static Eigen of(double[][] symmetric) {
    int n = symmetric.length;
    double largest = Double.MIN_NORMAL;
    for (double[] row : symmetric) {
      Require.that(
          row.length == n && Vectors.firstNonFinite(row) < 0,
          "The matrix must be square and finite");
      for (double value : row) {
        largest = Math.max(largest, Math.abs(value));
      }
    }
    // With entries of at most 1, squares cannot overflow and one tolerance fits every matrix.
    double scale = largest;
    double[][] a = Vectors.copy(symmetric);
    double[][] basis = new double[n][n];
    for (int i = 0; i < n; i++) {
      Vectors.scale(1 / scale, a[i]);
      basis[i][i] = 1;
    }
    double[] diagonal = new double[n];
    double[] beside = new double[n];
    for (int k = 0; k < n; k++) {
      diagonal[k] = a[k][k];
      beside[k] = k + 1 < n ? reflect(a, k, basis) : 0;
    }
    diagonalize(diagonal, beside, basis);
    Integer[] order = new Integer[n];
    Arrays.setAll(order, i -> i);
    Arrays.sort(order, (i, j) -> Double.compare(diagonal[j], diagonal[i]));
    Eigen sorted = new Eigen(new double[n], new double[n][]);
    for (int k = 0; k < n; k++) {
      sorted.values[k] = diagonal[order[k]] * scale;
      sorted.vectors[k] = basis[order[k]];
    }
    return sorted;
  }

  /** Applies the reflection I − 2vvᵀ that leaves row k one entry past the diagonal; returns it. */
  private static double reflect(double[][] a, int k, double[][] basis) {
    int n = a.length;
    double[] v = a[k].clone();
    Arrays.fill(v, 0, k + 1, 0);
    double entry = -Math.copySign(Math.sqrt(Vectors.dot(v, v)), v[k + 1]);
    if (Math.abs(entry) < EPSILON * EPSILON) {
      return 0;
    }
    v[k + 1] -= entry;
    Vectors.scale(1 / Math.sqrt(Vectors.dot(v, v)), v);
    double[] w = new double[n];
    double[] along = new double[n];
    for (int i = k + 1; i < n; i++) {
      w[i] = Vectors.dot(a[i], v);
      Vectors.addScaled(v[i], basis[i], along);
    }
    Vectors.addScaled(-Vectors.dot(w, v), v, w);
    for (int i = k + 1; i < n; i++) {
      Vectors.addScaled(-2 * v[i], w, a[i]);
      Vectors.addScaled(-2 * w[i], v, a[i]);
      Vectors.addScaled(-2 * v[i], along, basis[i]);
    }
    return entry;
  }

  private static void diagonalize(double[] diagonal, double[] beside, double[][] basis) {
    for (int last = diagonal.length - 1; last > 0; ) {
      int first = last;
      while (first > 0 && !isNegligible(diagonal, beside, first - 1)) {
        first--;
      }
      if (first == last) {
        last--;
      } else {
        qrStep(diagonal, beside, first, last, basis);
      }
    }
  }

  private static boolean isNegligible(double[] diagonal, double[] beside, int i) {
    return Math.abs(beside[i]) <= EPSILON * (1 + Math.abs(diagonal[i]) + Math.abs(diagonal[i + 1]));
  }

  /** Chases the bulge that the shifted first rotation makes down the block and off its end. */
  private static void qrStep(double[] d, double[] e, int first, int last, double[][] basis) {
    double half = (d[last - 1] - d[last]) / 2;
    double corner = e[last - 1];
    double shift =
        d[last] - corner * corner / (half + Math.copySign(Math.hypot(half, corner), half));
    double x = d[first] - shift;
    double bulge = e[first];
    for (int k = first; k < last; k++) {
      double length = Math.hypot(x, bulge);
      double cos = length == 0 ? 1 : x / length;
      double sin = length == 0 ? 0 : bulge / length;
      if (k > first) {
        e[k - 1] = length;
      }
      double turn = sin * (d[k + 1] - d[k]) + 2 * cos * e[k];
      d[k] += sin * turn;
      d[k + 1] -= sin * turn;
      e[k] = cos * turn - e[k];
      if (k + 1 < last) {
        x = e[k];
        bulge = sin * e[k + 1];
        e[k + 1] *= cos;
      }
      rotate(basis[k], basis[k + 1], cos, sin);
    }
  }

  private static void rotate(double[] a, double[] b, double cos, double sin) {
    for (int j = 0; j < a.length; j++) {
      double held = a[j];
      a[j] = cos * held + sin * b[j];
      b[j] = cos * b[j] - sin * held;
    }
  }
}
