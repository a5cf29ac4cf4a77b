package io.halfspace;

import io.halfspace.design.ColumnStatistics;
import io.halfspace.design.DesignMatrix;
import io.halfspace.design.Scaler;
import io.halfspace.features.FeatureGroup;
import io.halfspace.features.Scaling;
import io.halfspace.internal.Shuffle;
import java.util.Arrays;
import java.util.List;

/** Fits a {@link Scaling} to the training rows. */
final class Scalers {
  /** A column whose values are this many times larger or smaller than most has other units. */
  private static final double OTHER_UNITS = 10;

  /** A column counts as a number as it comes to be absent from fewer than one row in so many. */
  private static final int NEARLY_ALWAYS = 16;

  private static final int MEDIAN_SAMPLE = 1000;

  private Scalers() {}

  /** With {@code shifts} false, the automatic scaling leaves every zero at zero. */
  static Scaler fit(Scaling scaling, DesignMatrix x, List<FeatureGroup> groups, boolean shifts) {
    Scaler scaler = Scaler.identity(x.width());
    switch (scaling.kind()) {
      case NONE -> {}
      case CENTER -> scaler = new Scaler(x.statistics().mean(), scaler.scale());
      case STANDARDIZE -> scaler = standardizing(x.statistics());
      case RANGE -> scaler = ranging(x.extent(), scaling.min(), scaling.max());
      case ROOT_MEAN_SQUARE -> scaler = byRootMeanSquare(x.statistics());
      case SPARSE -> scaler = automatic(x, groups, false);
      case AUTOMATIC -> scaler = automatic(x, groups, shifts);
    }
    return scaler;
  }

  private static Scaler standardizing(ColumnStatistics statistics) {
    double[] scale = new double[statistics.mean().length];
    for (int j = 0; j < scale.length; j++) {
      scale[j] = statistics.isConstant(j) ? 0 : 1 / Math.sqrt(statistics.variance()[j]);
    }
    return new Scaler(statistics.mean(), scale);
  }

  private static Scaler ranging(double[][] extent, double min, double max) {
    double[] shift = extent[0];
    double[] scale = new double[shift.length];
    for (int j = 0; j < scale.length; j++) {
      if (extent[1][j] > shift[j]) {
        scale[j] = (max - min) / (extent[1][j] - shift[j]);
        shift[j] -= min / scale[j];
      }
    }
    return new Scaler(shift, scale);
  }

  private static Scaler byRootMeanSquare(ColumnStatistics statistics) {
    double[] scale = new double[statistics.mean().length];
    for (int j = 0; j < scale.length; j++) {
      double rootMeanSquare = Math.hypot(statistics.mean()[j], Math.sqrt(statistics.variance()[j]));
      scale[j] = rootMeanSquare > 0 ? 1 / rootMeanSquare : 0;
    }
    return new Scaler(new double[scale.length], scale);
  }

  /** See {@link Scaling#automatic}. */
  private static Scaler automatic(DesignMatrix x, List<FeatureGroup> groups, boolean shifts) {
    if (x.isSparse() && groups.stream().allMatch(FeatureGroup::scaled)) {
      return Scaler.identity(x.width());
    }
    ColumnStatistics statistics = x.statistics();
    double[] shift = new double[x.width()];
    double[] sizes = new double[x.width()];
    for (int j = 0; j < sizes.length; j++) {
      double presence = statistics.presence()[j];
      double mean = statistics.mean()[j];
      double variance = statistics.variance()[j];
      // Shifting a column that is mostly zero would fill in sparse rows.
      shift[j] = shifts && (!x.isSparse() || mean * mean > variance) ? mean : 0;
      // The size of a typical departure from the usual value; for most numbers, their deviation.
      double size = statistics.isConstant(j) ? 0 : Math.sqrt(variance / Math.min(1, 2 * presence));
      sizes[j] = shifts ? size : Math.hypot(size, mean);
    }
    double typical = median(sizes);
    double typicalPresence = median(statistics.presence());
    double[] scale = new double[sizes.length];
    for (int j = 0; j < scale.length; j++) {
      double presence = statistics.presence()[j];
      scale[j] = sizes[j] > 0 ? 1 / sizes[j] : 0;
      if (x.isSparse() && sizes[j] > 0) {
        // Words share a unit, so their sizes stay in proportion, and a common one says less.
        double size = Math.clamp(sizes[j] / typical, 1 / OTHER_UNITS, OTHER_UNITS);
        double rarity = Math.sqrt(Math.sqrt(Math.sqrt(Math.min(1, typicalPresence / presence))));
        // A column that is in nearly every row is a number, and no word.
        double wordLike = x.sparseness() * Math.min(1, NEARLY_ALWAYS * Math.max(0, 1 - presence));
        scale[j] *= Math.exp(wordLike * Math.log(size * rarity));
      }
    }
    for (FeatureGroup group : groups) {
      if (group.scaled()) {
        Arrays.fill(scale, group.from(), group.to(), 1);
        Arrays.fill(shift, group.from(), x.isSparse() ? group.to() : group.from(), 0);
      }
    }
    return new Scaler(shift, scale);
  }

  /** The median of a sample of the values above zero, or 1. */
  static double median(double[] values) {
    double[] sample = new double[Math.min(values.length, MEDIAN_SAMPLE)];
    double[] positive = new double[values.length];
    int count = 0;
    for (double value : values) {
      positive[count] = value;
      count += value > 0 ? 1 : 0;
    }
    int[] places = Shuffle.sample(count, sample.length);
    for (int i = 0; i < places.length; i++) {
      sample[i] = positive[places[i]];
    }
    Arrays.sort(sample, 0, places.length);
    return count == 0 ? 1 : sample[places.length / 2];
  }
}
