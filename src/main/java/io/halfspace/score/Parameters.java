package io.halfspace.score;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;

/**
 * The numbers that training changes, or a gradient of the same shape. The arrays are the real ones,
 * not copies: optimizers update them in place.
 */
public final class Parameters {

  private final double[][] weights;
  private final double[] bias;

  private Parameters(double[][] weights, double[] bias) {
    this.weights = weights;
    this.bias = bias;
  }

  /** Borrows the arrays. The weights are penalised, and the bias is not. */
  public static Parameters of(double[][] weights, double[] bias) {
    return new Parameters(
        Objects.requireNonNull(weights, "weights"), Objects.requireNonNull(bias, "bias"));
  }

  /** One row of weights and one bias per class, all zero; at most 2³⁰ weights. */
  public static Parameters zeros(int classes, int features) {
    Require.modelSize(classes, features);
    return new Parameters(new double[classes][features], new double[classes]);
  }

  /** Gaussian weights of the given deviation, and a bias of zero. */
  public static Parameters random(
      int classes, int features, double deviation, RandomGenerator random) {
    Parameters p = zeros(classes, features);
    for (double[] row : p.weights) {
      for (int j = 0; j < features; j++) {
        row[j] = deviation * random.nextGaussian();
      }
    }
    return p;
  }

  /** W; for a linear score, one row per class. */
  public double[][] weights() {
    return weights;
  }

  /** b. */
  public double[] bias() {
    return bias;
  }

  /** A copy that shares no array with this. */
  public Parameters copy() {
    return new Parameters(Vectors.copy(weights), bias.clone());
  }

  /** Zeros in the shape of this, ready to receive a gradient. */
  public Parameters zerosLike() {
    double[][] zeros = new double[weights.length][];
    for (int c = 0; c < zeros.length; c++) {
      zeros[c] = new double[weights[c].length];
    }
    return new Parameters(zeros, new double[bias.length]);
  }

  /** Overwrites this with {@code other}, which has the same shape. */
  public void set(Parameters other) {
    for (int c = 0; c < weights.length; c++) {
      System.arraycopy(other.weights[c], 0, weights[c], 0, weights[c].length);
    }
    System.arraycopy(other.bias, 0, bias, 0, bias.length);
  }

  /** Adds {@code factor}·{@code other} to this: a gradient step is {@code add(-rate, gradient)}. */
  public void add(double factor, Parameters other) {
    for (int c = 0; c < weights.length; c++) {
      Vectors.addScaled(factor, other.weights[c], weights[c]);
    }
    Vectors.addScaled(factor, other.bias, bias);
  }

  /** Sets every number to zero. */
  public void clear() {
    for (double[] row : weights) {
      Arrays.fill(row, 0);
    }
    Arrays.fill(bias, 0);
  }

  /** Whether every number is zero. */
  public boolean isZero() {
    return Vectors.isZero(weights) && Vectors.isZero(bias);
  }

  /** The number of weights and biases. */
  public int size() {
    int size = bias.length;
    for (double[] row : weights) {
      size = Math.addExact(size, row.length);
    }
    return size;
  }

  /** The length of the longest row of W; for a linear score, the number of features. */
  public int longestRow() {
    int longest = 0;
    for (double[] row : weights) {
      longest = Math.max(longest, row.length);
    }
    return longest;
  }

  /** A new vector of the weights, row by row, and then the bias. */
  public double[] flat() {
    double[] flat = new double[size()];
    int at = 0;
    for (double[] row : weights) {
      System.arraycopy(row, 0, flat, at, row.length);
      at += row.length;
    }
    System.arraycopy(bias, 0, flat, at, bias.length);
    return flat;
  }

  /** Overwrites this with a vector in the order of {@link #flat}. */
  public void setFlat(double[] flat) {
    int at = 0;
    for (double[] row : weights) {
      System.arraycopy(flat, at, row, 0, row.length);
      at += row.length;
    }
    System.arraycopy(flat, at, bias, 0, bias.length);
  }

  /** The shape in words, such as "3 rows of length [4] and 3 biases". */
  public String shape() {
    List<Integer> lengths = Arrays.stream(weights).map(row -> row.length).distinct().toList();
    return weights.length + " rows of length " + lengths + " and " + bias.length + " biases";
  }

  /** The shape, and the first few numbers of each row. */
  @Override
  public String toString() {
    List<String> rows = Arrays.stream(weights).map(Parameters::show).toList();
    return shape() + ": W = " + Text.list(rows) + ", b = " + show(bias);
  }

  private static String show(double[] values) {
    return Text.list(
        new AbstractList<String>() {
          @Override
          public String get(int j) {
            return Text.format("%.4g", values[j]);
          }

          @Override
          public int size() {
            return values.length;
          }
        });
  }
}
