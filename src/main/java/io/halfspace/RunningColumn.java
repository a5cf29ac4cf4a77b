package io.halfspace;

import io.halfspace.features.Scaling;

/**
 * The non-zero values of one feature so far, summed up so that a wild one does no harm, and the
 * scaling that follows from them. The least and the greatest stay out of the sums, so that even the
 * very first value can be doubted later. Any value counts as at most 8 deviations from the mean.
 *
 * @param count how many there were
 * @param inner of all but the least and the greatest
 * @param shift that of {@link Scaling}, as of the last batch that had the feature
 * @param scale likewise; never 0
 */
record RunningColumn(
    double count, double least, double greatest, Moments inner, double shift, double scale) {
  static final RunningColumn EMPTY = new RunningColumn(0, 0, 0, new Moments(0, 0, 0), 0, 1);
  static final int FIGURES = 7;

  private static final double REACH = 8;

  /**
   * A shift makes every row pay for the feature, so it fades out below twice this share of them.
   */
  private static final double LEAST_PRESENCE_TO_SHIFT = 0.1;

  /** A deviation this far below the mean is rounding, as between 0.1 + 0.2 and 0.3. */
  private static final double ROUNDING = 1e-14;

  /** A count, a mean and the sum of squared departures from it, by Welford's method. */
  record Moments(double count, double mean, double squares) {
    Moments plus(double value, double times) {
      double gap = value - mean;
      double share = times / (count + times);
      return times == 0
          ? this
          : new Moments(count + times, mean + share * gap, squares + count * share * gap * gap);
    }

    double deviation() {
      double deviation = Math.sqrt(squares / count);
      return deviation > ROUNDING * Math.abs(mean) ? deviation : 0;
    }
  }

  /** With one more value; unless it {@code tames}, no value is doubted. */
  RunningColumn plus(double value, boolean tames) {
    if (count == 0) {
      return new RunningColumn(1, value, value, inner, shift, scale);
    }
    double middle = Math.max(least, Math.min(greatest, value));
    Moments more = inner.plus(tames && count > 2 ? tamed(middle) : middle, count < 2 ? 0 : 1);
    return new RunningColumn(
        count + 1, Math.min(least, value), Math.max(greatest, value), more, shift, scale);
  }

  /** The nearest value that is not wild. Until values differ, their size is their deviation. */
  double tamed(double value) {
    double smaller = Math.abs(least) < Math.abs(greatest) ? least : greatest;
    double centre = count > 2 ? inner.mean : smaller;
    double deviation = count > 2 ? inner.deviation() : 0;
    double reach = REACH * (deviation > 0 ? deviation : Math.abs(centre));
    return Math.max(centre - reach, Math.min(centre + reach, value));
  }

  /** What a zero counts as. It too may be wild, where hardly any of the rows has one. */
  double zero(long rows) {
    return count > REACH && rows - count <= 1 + rows / (REACH * REACH) ? tamed(0) : 0;
  }

  /**
   * With the scaling that fits so many rows; as {@link Scalers} has it for rows that are all there.
   */
  RunningColumn scaled(Scaling scaling, long rows, boolean shifts, boolean tames) {
    if (count == 0) {
      return this;
    }
    double low = tames ? tamed(least) : least;
    double high = tames ? tamed(greatest) : greatest;
    double zero = tames ? zero(rows) : 0;
    Moments all = inner.plus(low, 1).plus(high, count > 1 ? 1 : 0).plus(zero, rows - count);
    return switch (scaling.kind()) {
      case NONE -> this;
      case CENTER -> with(all.mean, 1);
      case STANDARDIZE -> with(all.mean, all.deviation());
      case ROOT_MEAN_SQUARE -> with(0, Math.hypot(all.mean, all.deviation()));
      case RANGE -> {
        double from = count < rows ? Math.min(low, zero) : low;
        double to = count < rows ? Math.max(high, zero) : high;
        double size = (to - from) / (scaling.max() - scaling.min());
        yield with(from - scaling.min() * size, size);
      }
      case SPARSE, AUTOMATIC -> {
        double presence = count / rows;
        double share = Math.clamp(presence / LEAST_PRESENCE_TO_SHIFT - 1, 0, 1);
        double moved = shifts && scaling.kind() == Scaling.Kind.AUTOMATIC ? share * all.mean : 0;
        double size = all.deviation() / Math.sqrt(Math.min(1, 2 * presence));
        yield with(moved, Math.hypot(size, all.mean - moved));
      }
    };
  }

  private RunningColumn with(double newShift, double size) {
    return new RunningColumn(count, least, greatest, inner, newShift, size > 0 ? 1 / size : 1);
  }

  double[] figures() {
    return new double[] {count, least, greatest, inner.mean, inner.squares, shift, scale};
  }

  static RunningColumn of(double[] figures) {
    Moments inner = new Moments(Math.max(0, figures[0] - 2), figures[3], figures[4]);
    return new RunningColumn(figures[0], figures[1], figures[2], inner, figures[5], figures[6]);
  }
}
