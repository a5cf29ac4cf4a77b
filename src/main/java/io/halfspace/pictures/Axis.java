package io.halfspace.pictures;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stretch of one feature that a plot shows. */
record Axis(double middle, double span) {
  private static final double PADDING = 1.12;
  private static final int MOST_TICKS = 7;

  /** Holds the values with a little room at both ends. */
  static Axis around(DoubleSummaryStatistics values) {
    double range = values.getMax() - values.getMin();
    double middle = values.getMin() + range / 2;
    return new Axis(middle, range > 0 ? PADDING * range : Math.max(1, Math.abs(middle)));
  }

  /** As long as the other axis, so that angles are true, unless their units are too far apart. */
  Axis matching(Axis other) {
    return span < other.span && other.span < 2 * span ? new Axis(middle, other.span) : this;
  }

  /** The value at this share of the way along. */
  double valueAt(double share) {
    return middle + (share - 0.5) * span;
  }

  double shareAt(double value) {
    return (value - middle) / span + 0.5;
  }

  /** The multiples of 1, 2 or 5 times a power of ten that lie on the axis. */
  List<BigDecimal> ticks() {
    int exponent = (int) Math.floor(Math.log10(span / MOST_TICKS));
    BigDecimal step =
        IntStream.of(1, 2, 5, 10)
            .mapToObj(digit -> BigDecimal.valueOf(digit, -exponent))
            .filter(candidate -> span / candidate.doubleValue() <= MOST_TICKS + 0.5)
            .findFirst()
            .orElseThrow();
    BigDecimal first =
        BigDecimal.valueOf(valueAt(0)).divide(step, 0, RoundingMode.CEILING).multiply(step);
    return Stream.iterate(
            first, tick -> tick.compareTo(BigDecimal.valueOf(valueAt(1))) <= 0, step::add)
        .toList();
  }

  List<String> labels() {
    return ticks().stream().map(Axis::label).toList();
  }

  static String label(BigDecimal tick) {
    BigDecimal brief = tick.stripTrailingZeros();
    return (Math.abs(brief.scale()) > 5 ? brief.toString() : brief.toPlainString())
        .replace('-', '−');
  }
}
