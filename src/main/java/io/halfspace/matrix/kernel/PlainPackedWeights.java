package io.halfspace.matrix.kernel;

import java.util.Arrays;

/** Packed weights in plain Java. */
final class PlainPackedWeights implements PackedWeights {
  /** HotSpot's vector loops pay only beyond so many classes, and need an array for each feature. */
  private static final int FEW_CLASSES = 32;

  private static final int CLASSES_PER_VECTOR = 8;

  private final int classes;

  /** An array for each feature, whose loops HotSpot vectorises; for few classes, just one. */
  private final float[][] arrays;

  /** How far apart the features are in that one array; otherwise 0. */
  private final int stride;

  private final float[] sums;
  private final int[] moved;
  private final float[] factors;

  /** Keeps the compiler from dropping the loads that fetch weights early. */
  private int touched;

  PlainPackedWeights(int classes, int features) {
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

  @Override
  public void multiply(int[] columns, float[] values, int count, double[] scores) {
    if (stride == 0) {
      Arrays.fill(sums, 0);
      for (int k = 0; k < count; k += 4) {
        addFourFeatures(columns, values, count, k);
      }
    }
    if (stride > 8) {
      touch(columns, count);
    }
    for (int c = 0; stride >= 8 && c < stride; c += 8) {
      eightClasses(columns, values, count, Math.min(c, stride - 8));
    }
    for (int c = 0; stride < 8 && c < stride; c += 2) {
      twoClasses(columns, values, count, c);
    }
    Conversions.convert(sums, 0, scores, classes);
  }

  /** In so short a loop many cache misses overlap, and the products then find the weights near. */
  private void touch(int[] columns, int count) {
    float[] w = arrays[0];
    int sum = 0;
    for (int k = 0; k < count; k++) {
      int at = columns[k] * stride;
      sum += Float.floatToRawIntBits(w[at]) + Float.floatToRawIntBits(w[at + stride - 1]);
    }
    touched += sum;
  }

  /** A ragged end repeats the last feature, with the value 0. */
  private void addFourFeatures(int[] columns, float[] values, int count, int k) {
    int last = count - 1;
    float[] w0 = arrays[columns[k]];
    float[] w1 = arrays[columns[Math.min(k + 1, last)]];
    float[] w2 = arrays[columns[Math.min(k + 2, last)]];
    float[] w3 = arrays[columns[Math.min(k + 3, last)]];
    float v0 = values[k];
    float v1 = k + 1 <= last ? values[k + 1] : 0;
    float v2 = k + 2 <= last ? values[k + 2] : 0;
    float v3 = k + 3 <= last ? values[k + 3] : 0;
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

  /** Steps of 0 cost nothing. */
  @Override
  public void add(double[] steps, int[] columns, float[] values, int count) {
    int moving = 0;
    for (int c = 0; c < classes; c++) {
      moved[moving] = c;
      factors[c] = (float) steps[c];
      moving += steps[c] != 0 ? 1 : 0;
    }
    if (stride == 0 && moving * CLASSES_PER_VECTOR > classes + CLASSES_PER_VECTOR * 3) {
      addToAll(columns, values, count);
      return;
    }
    for (int m = 0; m < moving; m += 2) {
      int next = Math.min(m + 1, moving - 1);
      addToTwo(
          columns,
          values,
          count,
          moved[m],
          factors[moved[m]],
          moved[next],
          next > m ? factors[moved[next]] : 0);
    }
  }

  private void addToAll(int[] columns, float[] values, int count) {
    float[] steps = factors;
    for (int k = 0; k < count; k++) {
      float[] w = arrays[columns[k]];
      float value = values[k];
      for (int c = 0; c < steps.length; c++) {
        w[c] += value * steps[c];
      }
    }
  }

  private void addToTwo(
      int[] columns, float[] values, int count, int c, float forC, int d, float forD) {
    for (int k = 0; k < count; k++) {
      int j = columns[k];
      float[] w = array(j);
      w[j * stride + c] += forC * values[k];
      w[j * stride + d] += forD * values[k];
    }
  }

  @Override
  public double get(int c, int j) {
    return array(j)[j * stride + c];
  }

  @Override
  public void set(int c, int j, double weight) {
    array(j)[j * stride + c] = (float) weight;
  }
}
