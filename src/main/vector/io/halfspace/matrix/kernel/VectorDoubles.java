package io.halfspace.matrix.kernel;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** A·x in double, for one x or for many. Both add in the same order, and so give the same bits. */
final class VectorDoubles {
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = DOUBLES.length();

  private VectorDoubles() {}

  /** Whether rows of this length repay the summing of lanes. */
  static boolean suit(int length) {
    return length >= 8 * LANES;
  }

  static void multiply(double[][] a, double[] x, double[] out) {
    double[] sums = new double[5 * LANES];
    for (int i = 0; i < a.length; i += 5) {
      fiveDots(a, i, x, sums);
      finish(sums, 0, a, i, x, out);
    }
  }

  static void multiplyEach(double[][] a, double[][] x, double[][] out, int from, int to) {
    int whole = DOUBLES.loopBound(x[from].length);
    double[] group = new double[5 * whole];
    double[] sums = new double[10 * LANES];
    int block = 2 + PlainKernel.FLOATS_PER_BLOCK / whole / 2 * 2;
    for (int first = from; first < to; first += block) {
      for (int i = 0; i < a.length; i += 5) {
        pack(a, i, whole, group);
        for (int j = first; j < Math.min(to, first + block); j += 2) {
          int next = Math.min(j + 1, to - 1);
          tile(group, x[j], x[next], whole, sums);
          finish(sums, 0, a, i, x[j], out[j]);
          finish(sums, 5 * LANES, a, i, x[next], out[next]);
        }
      }
    }
  }

  /** Five rows from row i on, vector by vector. */
  private static void pack(double[][] a, int i, int whole, double[] group) {
    DoubleVector zero = DoubleVector.zero(DOUBLES);
    for (int r = 0; r < Math.min(5, a.length - i); r++) {
      double[] row = a[i + r];
      for (int p = 0; p < whole; p += LANES) {
        zero.add(DoubleVector.fromArray(DOUBLES, row, p)).intoArray(group, 5 * p + r * LANES);
      }
    }
  }

  /** Adds up the lanes of five rows from row i on, and then the columns that fill no vector. */
  private static void finish(
      double[] sums, int first, double[][] a, int i, double[] x, double[] out) {
    for (int r = 0; r < 5 && i + r < out.length; r++) {
      double sum = 0;
      for (int lane = 0; lane < LANES; lane++) {
        sum += sums[first + r * LANES + lane];
      }
      for (int p = DOUBLES.loopBound(x.length); p < x.length; p++) {
        sum += a[i + r][p] * x[p];
      }
      out[i + r] = sum;
    }
  }

  private static void fiveDots(double[][] a, int i, double[] x, double[] sums) {
    double[] a0 = a[i];
    double[] a1 = a[Math.min(i + 1, a.length - 1)];
    double[] a2 = a[Math.min(i + 2, a.length - 1)];
    double[] a3 = a[Math.min(i + 3, a.length - 1)];
    double[] a4 = a[Math.min(i + 4, a.length - 1)];
    DoubleVector zero = DoubleVector.zero(DOUBLES);
    DoubleVector s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero;
    int whole = DOUBLES.loopBound(x.length);
    for (int p = 0; p < whole; p += LANES) {
      DoubleVector v = DoubleVector.fromArray(DOUBLES, x, p);
      s0 = DoubleVector.fromArray(DOUBLES, a0, p).fma(v, s0);
      s1 = DoubleVector.fromArray(DOUBLES, a1, p).fma(v, s1);
      s2 = DoubleVector.fromArray(DOUBLES, a2, p).fma(v, s2);
      s3 = DoubleVector.fromArray(DOUBLES, a3, p).fma(v, s3);
      s4 = DoubleVector.fromArray(DOUBLES, a4, p).fma(v, s4);
    }
    zero.add(s0).intoArray(sums, 0);
    zero.add(s1).intoArray(sums, LANES);
    zero.add(s2).intoArray(sums, 2 * LANES);
    zero.add(s3).intoArray(sums, 3 * LANES);
    zero.add(s4).intoArray(sums, 4 * LANES);
  }

  private static void tile(double[] group, double[] b0, double[] b1, int whole, double[] sums) {
    DoubleVector zero = DoubleVector.zero(DOUBLES);
    DoubleVector s00 = zero, s01 = zero;
    DoubleVector s10 = zero, s11 = zero;
    DoubleVector s20 = zero, s21 = zero;
    DoubleVector s30 = zero, s31 = zero;
    DoubleVector s40 = zero, s41 = zero;
    for (int p = 0; p < whole; p += LANES) {
      DoubleVector x0 = DoubleVector.fromArray(DOUBLES, b0, p);
      DoubleVector x1 = DoubleVector.fromArray(DOUBLES, b1, p);
      DoubleVector w = DoubleVector.fromArray(DOUBLES, group, 5 * p);
      s00 = w.fma(x0, s00);
      s01 = w.fma(x1, s01);
      w = DoubleVector.fromArray(DOUBLES, group, 5 * p + LANES);
      s10 = w.fma(x0, s10);
      s11 = w.fma(x1, s11);
      w = DoubleVector.fromArray(DOUBLES, group, 5 * p + 2 * LANES);
      s20 = w.fma(x0, s20);
      s21 = w.fma(x1, s21);
      w = DoubleVector.fromArray(DOUBLES, group, 5 * p + 3 * LANES);
      s30 = w.fma(x0, s30);
      s31 = w.fma(x1, s31);
      w = DoubleVector.fromArray(DOUBLES, group, 5 * p + 4 * LANES);
      s40 = w.fma(x0, s40);
      s41 = w.fma(x1, s41);
    }
    zero.add(s00).intoArray(sums, 0);
    zero.add(s01).intoArray(sums, 5 * LANES);
    zero.add(s10).intoArray(sums, LANES);
    zero.add(s11).intoArray(sums, 6 * LANES);
    zero.add(s20).intoArray(sums, 2 * LANES);
    zero.add(s21).intoArray(sums, 7 * LANES);
    zero.add(s30).intoArray(sums, 3 * LANES);
    zero.add(s31).intoArray(sums, 8 * LANES);
    zero.add(s40).intoArray(sums, 4 * LANES);
    zero.add(s41).intoArray(sums, 9 * LANES);
  }
}
