package io.halfspace.spline;

import io.halfspace.internal.Require;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * Hat functions on one axis. The positions {@code from} to {@code to} are cut into equal intervals,
 * and a position is shared between the two ends of its interval. With one interval for each
 * category the hats are indicators; with one interval between neighbouring knots they are a step.
 * No intervals at all stand for the straight line.
 */
record Basis(Axis axis, int from, int to, int intervals) {
  Basis {
    Require.that(
        0 <= from && from <= to && to <= axis.last && 0 <= intervals && intervals <= to - from,
        "a spline of column %d has %d intervals from knot %d to knot %d",
        axis.index,
        intervals,
        from,
        to);
  }

  /** The line of a number, or the indicators of a category. */
  static Basis plain(Axis axis) {
    return over(axis, 0);
  }

  /** At most this many intervals over a whole axis of numbers; a category has only its own. */
  static Basis over(Axis axis, int intervals) {
    int count = axis.isNumber() ? Math.min(intervals, axis.last) : axis.last;
    return new Basis(axis, 0, count == 0 ? 0 : axis.last, count);
  }

  static Basis stepAfter(Axis axis, int knot) {
    return new Basis(axis, knot, knot + 1, 1);
  }

  boolean isLine() {
    return intervals == 0 && axis.isNumber();
  }

  boolean isStep() {
    return intervals == 1 && axis.last > 1;
  }

  /** The number of hats, with one for gaps if the axis has any. */
  int size() {
    return intervals + (axis.hasGaps ? 2 : 1);
  }

  /** The hat below a position plus the share of the hat above it; −1 if it has no hat. */
  double locate(double position) {
    if (position <= from) {
      return 0;
    } else if (position < to) {
      return (position - from) * intervals / (to - from);
    }
    return position >= to ? intervals : axis.hasGaps ? intervals + 1 : -1;
  }

  /** What follows the name of a column of numbers in the name of a hat; no two are the same. */
  String describe(int hat) {
    if (isLine()) {
      return hat == 0 ? "" : " is missing";
    }
    boolean step = isStep();
    String value =
        hat > intervals
            ? " is missing"
            : (!step ? " near " : hat == 0 ? " up to " : " from ")
                + brief(axis.valueAt(from + (double) hat * (to - from) / intervals));
    return value + (step ? " (step " + to : " (hat " + (hat + 1) + " of " + size()) + ")";
  }

  private static String brief(double value) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(4)).stripTrailingZeros();
    return Math.abs(rounded.scale()) > 9 ? rounded.toString() : rounded.toPlainString();
  }
}
