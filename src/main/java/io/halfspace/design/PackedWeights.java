package io.halfspace.design;

import io.halfspace.matrix.kernel.Team;
import java.util.Arrays;

/**
 * W in float, feature by feature, for steps on one sparse row at a time. A non-zero then finds the
 * weights of all classes side by side, where one row per class would miss the cache for each.
 */
public final class PackedWeights {
  /** HotSpot's vector loops pay only beyond so many classes, and need an array for each feature. */
  private static final int FEW_CLASSES = 32;

  private static final int CLASSES_PER_VECTOR = 8;
  private static final int FEATURES_PER_BLOCK = 512;

  private final int classes;

  /** An array for each feature, whose loops HotSpot vectorises; for few classes, just one. */
  private final float[][] arrays;

  /** How far apart the features are in that one array; otherwise 0. */
  private final int stride;

  private final float[] sums;
  private final int[] moved;
  private final float[] factors;

  /** Zeros. */
  public PackedWeights(int classes, int features) {
    this.classes = classes;
    // Products take eight classes at a time, or two if there are at most four.
    int padded = classes > 4 ? Math.max(8, classes) : classes + classes % 2;
    stride = classes > FEW_CLASSES ? 0 : padded;
    arrays =
        stride == 0
            ? new float[features][classes]
            : new float[1][Math.multiplyExact(stride, features)];
    sums = new float[Math.max(classes, stride)];
    moved = new int[classes];
    factors = new float[classes];
  }

  private float[] array(int j) {
    return arrays[stride == 0 ? j : 0];
  }

  /** Overwrites {@code scores} with W·x. */
  public void multiply(ScaledRow x, double[] scores) {
    if (stride == 0) {
      Arrays.fill(sums, 0);
      for (int k = 0; k < x.count; k += 4) {
        addFourFeatures(x, k);
      }
    }
    for (int c = 0; stride >= 8 && c < stride; c += 8) {
      eightClasses(x.columns, x.values, x.count, Math.min(c, stride - 8));
    }
    for (int c = 0; stride < 8 && c < stride; c += 2) {
      twoClasses(x.columns, x.values, x.count, c);
    }
    for (int c = 0; c < classes; c++) {
      scores[c] = sums[c];
    }
  }

  /** A ragged end repeats the last feature, with the value 0. */
  private void addFourFeatures(ScaledRow x, int k) {
    int last = x.count - 1;
    float[] w0 = arrays[x.columns[k]];
    float[] w1 = arrays[x.columns[Math.min(k + 1, last)]];
    float[] w2 = arrays[x.columns[Math.min(k + 2, last)]];
    float[] w3 = arrays[x.columns[Math.min(k + 3, last)]];
    float v0 = x.values[k];
    float v1 = k + 1 <= last ? x.values[k + 1] : 0;
    float v2 = k + 2 <= last ? x.values[k + 2] : 0;
    float v3 = k + 3 <= last ? x.values[k + 3] : 0;
    float[] out = sums;
    for (int c = 0; c < out.length; c++) {
      out[c] += (v0 * w0[c] + v1 * w1[c]) + (v2 * w2[c] + v3 * w3[c]);
    }
  }

  private void eightClasses(int[] columns, float[] values, int count, int c) {
    float[] w = arrays[0];
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    float s4 = 0, s5 = 0, s6 = 0, s7 = 0;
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
    float[] w = arrays[0];
    float s0 = 0;
    float s1 = 0;
    for (int k = 0; k < count; k++) {
      int at = columns[k] * stride + c;
      s1 += values[k] * w[at + 1];
      s0 += values[k] * w[at];
    }
    sums[c] = s0;
    sums[c + 1] = s1;
  }

  /** Adds {@code steps[c]}·x to the weights of each class c. Most steps are 0, and cost nothing. */
  public void add(double[] steps, ScaledRow x) {
    int count = 0;
    for (int c = 0; c < classes; c++) {
      moved[count] = c;
      factors[c] = (float) steps[c];
      count += steps[c] != 0 ? 1 : 0;
    }
    if (stride == 0 && count * CLASSES_PER_VECTOR > classes + CLASSES_PER_VECTOR * 3) {
      addToAll(x);
      return;
    }
    for (int m = 0; m < count; m += 2) {
      int next = Math.min(m + 1, count - 1);
      addToTwo(x, moved[m], factors[moved[m]], moved[next], next > m ? factors[moved[next]] : 0);
    }
  }

  private void addToAll(ScaledRow x) {
    float[] steps = factors;
    for (int k = 0; k < x.count; k++) {
      float[] w = arrays[x.columns[k]];
      float value = x.values[k];
      for (int c = 0; c < steps.length; c++) {
        w[c] += value * steps[c];
      }
    }
  }

  private void addToTwo(ScaledRow x, int c, float forC, int d, float forD) {
    for (int k = 0; k < x.count; k++) {
      int j = x.columns[k];
      float[] w = array(j);
      w[j * stride + c] += forC * x.values[k];
      w[j * stride + d] += forD * x.values[k];
    }
  }

  /** The weight of class c for feature j. */
  public double get(int c, int j) {
    return array(j)[j * stride + c];
  }

  /** Overwrites it. */
  public void set(int c, int j, double weight) {
    array(j)[j * stride + c] = (float) weight;
  }

  /** Overwrites W, one row per class, a block of features at a time to stay in cache. */
  public void unpack(double[][] rows, Team team) {
    team.forRanges(
        rows[0].length,
        FEATURES_PER_BLOCK,
        (from, to, _) -> {
          for (int c = 0; c < classes; c++) {
            double[] row = rows[c];
            for (int j = from; j < to; j++) {
              row[j] = get(c, j);
            }
          }
        });
  }
}
