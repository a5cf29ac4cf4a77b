package io.halfspace.spline;

import io.halfspace.internal.Require;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One column, as splines measure it. A number's position is its place among the column's quantiles,
 * the knots, so that skew and outliers do not matter. A category's position is its number.
 */
final class Axis {
  private static final int QUANTILES = 256;

  /** A straight line is cut off this many units from the centre, so that no row dominates it. */
  private static final double FARTHEST = 8;

  /** Its place among the axes. */
  final int index;

  /** The positions run from 0 to this. */
  final int last;

  /** Rising from the least training value to the greatest; none for categories. */
  final double[] knots;

  /** The median. Measured from there, a column of mostly zeros stays sparse. */
  final double centre;

  /** Half of a typical distance from the centre; halves cannot overflow. */
  final double halfUnit;

  /** Whether training saw gaps among the numbers, which then get features of their own. */
  final boolean hasGaps;

  /** Of two positions the commoner, for which pairs need no features; otherwise −1. */
  final int common;

  Axis(
      int index,
      int last,
      double[] knots,
      double centre,
      double halfUnit,
      boolean hasGaps,
      int common) {
    Require.that(
        last >= 0
            && (knots.length == 0 || knots.length == last + 1)
            && Arrays.stream(knots).allMatch(Double::isFinite)
            && IntStream.range(1, knots.length).allMatch(k -> knots[k - 1] < knots[k])
            && Double.isFinite(centre)
            && Double.isFinite(halfUnit)
            && halfUnit > 0,
        "the splines of column %d have no valid knots",
        index);
    this.index = index;
    this.last = last;
    this.knots = knots;
    this.centre = centre;
    this.halfUnit = halfUnit;
    this.hasGaps = hasGaps;
    this.common = common;
  }

  /** An axis of categories, whose values are numbered from 0; NaN is none of them. */
  static Axis ofCategories(int index, int count, double[] values, double[] weights) {
    double lead = 0;
    for (int i = 0; i < values.length; i++) {
      lead += values[i] == 0 ? weights[i] : -weights[i];
    }
    return new Axis(
        index, count - 1, new double[0], 0, 1, false, count != 2 ? -1 : lead > 0 ? 0 : 1);
  }

  /** An axis of numbers from a sample, in which NaN is a gap, and the range of all the rows. */
  static Axis ofNumbers(int index, double low, double high, double[] values, double[] weights) {
    double[] quantiles = quantiles(values, weights);
    double centre = quantiles.length == 0 ? low : quantiles[QUANTILES / 2];
    double[] knots =
        distinct(
            DoubleStream.concat(DoubleStream.of(low, high), Arrays.stream(quantiles)).toArray());
    // Only values off the centre count, which leaves an indicator at 0 and 1 however rare it is.
    double[] offsets =
        Arrays.stream(quantiles)
            .map(x -> Math.abs(x / 2 - centre / 2))
            .filter(d -> d > 0)
            .toArray();
    double widest = Arrays.stream(offsets).max().orElse(high / 2 - low / 2);
    double square = Arrays.stream(offsets).map(d -> d / widest * (d / widest)).average().orElse(1);
    double halfUnit = widest * Math.sqrt(square);
    boolean hasGaps = Arrays.stream(values).anyMatch(Double::isNaN);
    int common = knots.length != 2 || hasGaps ? -1 : centre == low ? 0 : 1;
    return new Axis(
        index, knots.length - 1, knots, centre, halfUnit > 0 ? halfUnit : 1, hasGaps, common);
  }

  /** The value in the middle of each of some equal shares of the weight. */
  private static double[] quantiles(double[] values, double[] weights) {
    double[] sorted = distinct(values);
    double[] mass = new double[sorted.length];
    double total = 0;
    for (int i = 0; i < values.length; i++) {
      if (!Double.isNaN(values[i])) {
        mass[Arrays.binarySearch(sorted, values[i] + 0.0)] += weights[i];
        total += weights[i];
      }
    }
    double[] quantiles = new double[sorted.length == 0 ? 0 : QUANTILES];
    double below = 0;
    for (int q = 0, k = 0; q < quantiles.length; q++) {
      while (k < sorted.length - 1 && below + mass[k] < total * ((q + 0.5) / QUANTILES)) {
        below += mass[k++];
      }
      quantiles[q] = sorted[k];
    }
    return quantiles;
  }

  /** Rising, and without NaN. */
  private static double[] distinct(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    int count = 0;
    for (double value : sorted) {
      if (count == 0 ? !Double.isNaN(value) : value > sorted[count - 1]) {
        sorted[count++] = value + 0.0; // turns −0.0 into 0.0
      }
    }
    return Arrays.copyOf(sorted, count);
  }

  boolean isNumber() {
    return knots.length > 0;
  }

  /** From 0 to {@link #last}, and NaN for a gap. */
  double position(double value) {
    if (!isNumber()) {
      return value;
    }
    double x = inRange(value);
    int found = Arrays.binarySearch(knots, x + 0.0);
    if (found >= 0 || Double.isNaN(x)) {
      return found >= 0 ? found : x;
    }
    int k = -found - 2;
    double length = knots[k + 1] - knots[k];
    return k + (Double.isFinite(length) ? (x - knots[k]) / length : 0.5);
  }

  /** The number at a position. */
  double valueAt(double position) {
    int k = (int) position;
    double share = position - k;
    return share == 0 ? knots[k] : (1 - share) * knots[k] + share * knots[k + 1];
  }

  /** The number in units from the centre, and NaN for a gap. */
  double standardized(double value) {
    return Math.clamp((inRange(value) / 2 - centre / 2) / halfUnit, -FARTHEST, FARTHEST);
  }

  /** Beyond the training rows nothing is known, so every curve stays as it ends. */
  private double inRange(double value) {
    double x = Double.isNaN(value) && !hasGaps ? centre : value;
    return Math.max(knots[0], Math.min(knots[last], x));
  }
}
