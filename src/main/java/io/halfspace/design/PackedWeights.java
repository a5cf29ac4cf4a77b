package io.halfspace.design;

import io.halfspace.matrix.kernel.Team;

/**
 * W in float, feature by feature, for steps on one sparse row at a time. A non-zero then finds the
 * weights of all classes in a cache line or two, where one row per class would miss for each class.
 */
public final class PackedWeights {
  private static final int FEATURES_PER_BLOCK = 512;

  private final int classes;

  /** The classes, rounded up to a pair. */
  private final int stride;

  private final float[] weights;
  private final float[] sums;

  /** Zeros. */
  public PackedWeights(int classes, int features) {
    this.classes = classes;
    stride = classes + classes % 2;
    weights = new float[Math.multiplyExact(stride, features)];
    sums = new float[stride];
  }

  /** Overwrites {@code scores} with W·x. */
  public void multiply(ScaledRow x, double[] scores) {
    int c = 0;
    for (; c + 8 <= stride; c += 8) {
      eightClasses(x.columns, x.values, x.count, c);
    }
    for (; c < stride; c += 2) {
      twoClasses(x.columns, x.values, x.count, c);
    }
    for (c = 0; c < classes; c++) {
      scores[c] = sums[c];
    }
  }

  private void eightClasses(int[] columns, float[] values, int count, int c) {
    float[] w = weights;
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0, s4 = 0, s5 = 0, s6 = 0, s7 = 0;
    for (int k = 0; k < count; k++) {
      int at = columns[k] * stride + c;
      float value = values[k];
      s7 += value * w[at + 7];
      s0 += value * w[at];
      s1 += value * w[at + 1];
      s2 += value * w[at + 2];
      s3 += value * w[at + 3];
      s4 += value * w[at + 4];
      s5 += value * w[at + 5];
      s6 += value * w[at + 6];
    }
    sums[c] = s0;
    sums[c + 1] = s1;
    sums[c + 2] = s2;
    sums[c + 3] = s3;
    sums[c + 4] = s4;
    sums[c + 5] = s5;
    sums[c + 6] = s6;
    sums[c + 7] = s7;
  }

  private void twoClasses(int[] columns, float[] values, int count, int c) {
    float s0 = 0;
    float s1 = 0;
    for (int k = 0; k < count; k++) {
      int at = columns[k] * stride + c;
      s1 += values[k] * weights[at + 1];
      s0 += values[k] * weights[at];
    }
    sums[c] = s0;
    sums[c + 1] = s1;
  }

  /** The weight of class c for feature j. */
  public double get(int c, int j) {
    return weights[j * stride + c];
  }

  /** Overwrites it. */
  public void set(int c, int j, double weight) {
    weights[j * stride + c] = (float) weight;
  }

  /** Adds {@code factor}·x to the weights of class c. */
  public void add(int c, double factor, ScaledRow x) {
    float narrow = (float) factor;
    for (int k = 0; k < x.count; k++) {
      weights[x.columns[k] * stride + c] += narrow * x.values[k];
    }
  }

  /** Overwrites W, one row per class, a block of features at a time to stay in cache. */
  public void unpack(double[][] rows, Team team) {
    team.forRanges(
        rows[0].length,
        FEATURES_PER_BLOCK,
        (from, to, worker) -> {
          for (int c = 0; c < classes; c++) {
            double[] row = rows[c];
            for (int j = from; j < to; j++) {
              row[j] = weights[j * stride + c];
            }
          }
        });
  }
}
