package io.halfspace.metrics;

import io.halfspace.internal.Require;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The weight of the positive and the negative rows at or above each threshold. The first threshold
 * is infinite and takes no row; one follows for each distinct confidence, falling.
 */
record Ranking(double[] thresholds, double[] positives, double[] negatives) {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  /** Ranks the rows by their confidences; those of weight 0 are left out. */
  static Ranking of(double[] confidences, IntPredicate isPositive, double[] weights) {
    double[] values = confidences.clone();
    double[] signedWeights = new double[values.length];
    Arrays.setAll(signedWeights, row -> isPositive.test(row) ? weights[row] : -weights[row]);
    sortFalling(values, signedWeights);

    double[] thresholds = new double[values.length + 1];
    double[] positives = new double[thresholds.length];
    double[] negatives = new double[thresholds.length];
    thresholds[0] = Double.POSITIVE_INFINITY;
    int last = 0;
    for (int i = 0; i < values.length; i++) {
      if (signedWeights[i] != 0) {
        int point = last > 0 && values[i] == thresholds[last] ? last : last + 1;
        thresholds[point] = values[i];
        positives[point] = positives[last] + Math.max(0, signedWeights[i]);
        negatives[point] = negatives[last] + Math.max(0, -signedWeights[i]);
        last = point;
      }
    }
    return new Ranking(
        Arrays.copyOf(thresholds, last + 1),
        Arrays.copyOf(positives, last + 1),
        Arrays.copyOf(negatives, last + 1));
  }

  /** Refuses rows that all have the label, or all lack it. */
  void requireBothSides(String purpose, Object label) {
    int last = thresholds.length - 1;
    Require.that(
        positives[last] > 0 && negatives[last] > 0,
        "%s needs rows with the label %s and rows without it, but %s rows have it; give data with both",
        purpose,
        label,
        positives[last] > 0 ? "all" : "no");
  }

  /** Each running total as a share of the last. */
  static double[] shares(double[] totals) {
    double[] shares = new double[totals.length];
    Arrays.setAll(shares, k -> totals[k] / totals[totals.length - 1]);
    return shares;
  }

  /** A radix sort, since the JDK cannot sort one array of numbers by another. */
  private static void sortFalling(double[] keys, double[] carried) {
    double[] spareKeys = new double[keys.length];
    double[] spareCarried = new double[keys.length];
    for (int shift = 0; shift < Long.SIZE; shift += 2 * DIGIT_BITS) {
      sortByDigit(shift, keys, carried, spareKeys, spareCarried);
      sortByDigit(shift + DIGIT_BITS, spareKeys, spareCarried, keys, carried);
    }
  }

  private static void sortByDigit(
      int shift, double[] keys, double[] carried, double[] keysOut, double[] carriedOut) {
    int[] next = new int[DIGITS + 1];
    for (double key : keys) {
      next[digit(key, shift) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      next[digit] += next[digit - 1];
    }
    for (int i = 0; i < keys.length; i++) {
      int to = next[digit(keys[i], shift)]++;
      keysOut[to] = keys[i];
      carriedOut[to] = carried[i];
    }
  }

  /** Of bits that, read without a sign, rise as the number falls. */
  private static int digit(double key, int shift) {
    long bits = Double.doubleToRawLongBits(key);
    return (int) ((bits ^ (~bits >> 63 >>> 1)) >>> shift) & (DIGITS - 1);
  }
}
