package io.halfspace.check;

import java.util.function.DoubleUnaryOperator;

/**
 * The slope of a function of one number, by central differences.
 *
 * <p>No one step suits every function: a long one feels curvature and kinks nearby, and a short one
 * feels rounding. So the step shrinks until two in a row agree.
 *
 * @param left the slope just below the point
 * @param right the slope just above it
 * @param noise how far rounding may have moved either; at a kink, curvature too
 * @param isKink whether the two differ, and go on differing as the step shrinks
 */
record Slope(double left, double right, double noise, boolean isKink) {
  private static final double FIRST_STEP = 1e-4;
  private static final int SHRINK = 8;
  private static final int MOST_STEPS = 16;
  private static final double STRAIGHT = 1e-3;

  /** From afar, a sharp bend looks like a corner. */
  private static final int STEPS_TO_TRUST_A_KINK = 3;

  /** A function that adds up many terms is good to some tens of units in the last place. */
  private static final double ROUNDING = 32 * Math.ulp(1.0);

  /** (f(x + h) − f(x − h)) / 2h. */
  double central() {
    return (left + right) / 2;
  }

  /**
   * Measures the slope at {@code x}, where the function is {@code value}.
   *
   * @param magnitude the size of the numbers that the function adds up, which sets its rounding
   * @param expected a slope that ends the search as soon as a step confirms it
   */
  static Slope of(
      DoubleUnaryOperator f,
      double x,
      double value,
      double magnitude,
      double expected,
      double tolerance) {
    Slope best = new Slope(Double.NaN, Double.NaN, 0, false);
    double leastDoubt = Double.POSITIVE_INFINITY;
    Slope previous = best;
    double largest = magnitude;
    double h = FIRST_STEP * Math.max(1, Math.abs(x));
    for (int step = 0; step < MOST_STEPS && x + h > x && x - h < x; step++, h /= SHRINK) {
      double below = f.applyAsDouble(x - h);
      double above = f.applyAsDouble(x + h);
      double size = Math.max(Math.abs(below), Math.abs(above));
      // Where value and slope are both 0, only the longer steps say what counts as small.
      largest = size > largest ? Math.max(largest, Math.min(1, size)) : largest;
      Slope current =
          new Slope(
              (value - below) / (x - (x - h)),
              (above - value) / ((x + h) - x),
              ROUNDING * Math.max(largest, size) / h,
              false);
      double change = Math.abs(current.central() - previous.central());
      Slope judged = current.inViewOf(previous);
      if (!judged.isKink
          && Double.isFinite(change)
          && Math.abs(current.central() - expected) < tolerance * Math.abs(expected)) {
        return judged;
      }
      boolean settled =
          Double.isFinite(change)
              && change <= current.noise + tolerance / 10 * Math.abs(current.central());
      if (settled && (judged.isKink ? step >= STEPS_TO_TRUST_A_KINK : current.isStraight())) {
        return judged;
      }
      if (change + current.noise < leastDoubt) {
        leastDoubt = change + current.noise;
        best = judged;
      }
      previous = current;
    }
    return best;
  }

  /** Whether the step is too short to feel a bend; around one, two steps can agree by symmetry. */
  private boolean isStraight() {
    return Math.abs(right - left) <= 2 * noise + STRAIGHT * Math.abs(central());
  }

  /** Curvature parts the two slopes in proportion to the step; a kink parts them at any step. */
  private Slope inViewOf(Slope longer) {
    double gap = Math.abs(right - left);
    double longerGap = Math.abs(longer.right - longer.left);
    if (gap > 2 * noise && gap > longerGap / 2) {
      double drift = Math.max(Math.abs(left - longer.left), Math.abs(right - longer.right));
      return new Slope(left, right, noise + Math.min(drift, gap), true);
    }
    return this;
  }
}
