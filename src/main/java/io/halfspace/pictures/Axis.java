package io.halfspace.pictures;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stretch of values that a plot shows; if logarithmic, the middle and span count decades. */
record Axis(double middle, double span, boolean logarithmic) {
  private static final double PADDING = 1.12;
  private static final int MOST_TICKS = 7;

  /** Beyond this, a span could overflow. */
  private static final double LARGEST = 1e300;

  Axis(double middle, double span) {
    this(middle, span, false);
  }

  static boolean hasPlaceFor(double value, boolean logarithmic) {
    return Math.abs(value) <= LARGEST && (value > 0 || !logarithmic);
  }

  /** Holds the positive values, and at least two decades, so that it has two ticks. */
  static Axis logarithmic(DoubleSummaryStatistics values) {
    double low = Math.log10(values.getMin());
    double high = Math.log10(values.getMax());
    return new Axis((low + high) / 2, PADDING * Math.max(2, high - low), true);
  }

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

  /** The value at this share of the way along; if logarithmic, its exponent. */
  double valueAt(double share) {
    return middle + (share - 0.5) * span;
  }

  double shareAt(double value) {
    return ((logarithmic ? Math.log10(value) : value) - middle) / span + 0.5;
  }

  List<BigDecimal> ticks() {
    return logarithmic
        ? roundValues().stream()
            .filter(exponent -> exponent.stripTrailingZeros().scale() <= 0)
            .map(exponent -> BigDecimal.ONE.scaleByPowerOfTen(exponent.intValue()))
            .toList()
        : roundValues();
  }

  /** The multiples of 1, 2 or 5 times a power of ten that lie on the axis. */
  private List<BigDecimal> roundValues() {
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
