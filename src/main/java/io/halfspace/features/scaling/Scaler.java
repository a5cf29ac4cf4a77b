package io.halfspace.features.scaling;

import io.halfspace.features.Scaling;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;

/**
 * A fitted scaling: x′ = (x − shift)·scale.
 *
 * @param shift subtracted from each feature
 * @param scale the factor on each feature; 0 for one that carries no information
 */
public record Scaler(double[] shift, double[] scale) {
  /**
   * A sparse column whose values are this many times larger or smaller than most has other units.
   */
  private static final double OTHER_UNITS = 100;

  /** A sparse column is centred if its mean is this many deviations from zero. */
  private static final double OFF_CENTRE = 2;

  private static final int MEDIAN_SAMPLE = 1000;

  /** Leaves every feature as it is. */
  public static Scaler identity(int width) {
    return new Scaler(new double[width], Vectors.filled(width, 1));
  }

  /** Takes shift and scale from the training rows. */
  public static Scaler fit(Scaling scaling, Profile profile) {
    return switch (scaling.kind()) {
      case NONE -> identity(profile.width());
      case CENTER -> new Scaler(profile.statistics().mean(), Vectors.filled(profile.width(), 1));
      case STANDARDIZE -> standardizing(profile.statistics());
      case RANGE -> ranging(profile.extent(), scaling.min(), scaling.max());
      case ROOT_MEAN_SQUARE -> byRootMeanSquare(profile.statistics());
      case SPARSE -> keepingZeros(profile.statistics(), profile.presence());
    };
  }

  private static Scaler standardizing(ColumnStatistics statistics) {
    double[] scale = new double[statistics.mean().length];
    for (int j = 0; j < scale.length; j++) {
      scale[j] = isConstant(statistics, j) ? 0 : 1 / Math.sqrt(statistics.variance()[j]);
    }
    return new Scaler(statistics.mean(), scale);
  }

  private static Scaler ranging(ColumnExtent extent, double min, double max) {
    double[] shift = extent.min().clone();
    double[] scale = new double[shift.length];
    for (int j = 0; j < scale.length; j++) {
      if (extent.max()[j] > extent.min()[j]) {
        scale[j] = (max - min) / (extent.max()[j] - extent.min()[j]);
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

  /** Divides by √deviation, in units of a typical non-zero value, and stops at a variance of 1. */
  private static Scaler keepingZeros(ColumnStatistics statistics, double[] presence) {
    double[] scale = new double[presence.length];
    double[] sizes = new double[presence.length];
    int used = 0;
    for (int j = 0; j < scale.length; j++) {
      if (!isConstant(statistics, j)) {
        scale[j] = Math.sqrt(statistics.variance()[j] / presence[j]);
        sizes[used++] = scale[j];
      }
    }
    double typical = sampledMedian(sizes, used);
    for (int j = 0; j < scale.length; j++) {
      if (scale[j] > 0) {
        double size = Math.max(1 / OTHER_UNITS, Math.min(OTHER_UNITS, scale[j] / typical));
        scale[j] = Math.sqrt(Math.min(1, size * Math.sqrt(presence[j])) / statistics.variance()[j]);
      } else if (statistics.mean()[j] != 0) {
        // A column of ones stands in for a bias.
        scale[j] = 1 / Math.abs(statistics.mean()[j]);
      }
    }
    return new Scaler(new double[scale.length], scale);
  }

  private static double sampledMedian(double[] values, int count) {
    int[] places = Shuffle.sample(count, MEDIAN_SAMPLE);
    double[] sample = new double[places.length];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = values[places[i]];
    }
    Arrays.sort(sample);
    return count == 0 ? 1 : sample[sample.length / 2];
  }

  /** Differences in the last bit or two are rounding, as between 0.1 + 0.2 and 0.3. */
  private static boolean isConstant(ColumnStatistics statistics, int j) {
    double rounding = 2 * Math.ulp(statistics.mean()[j]);
    return statistics.variance()[j] <= rounding * rounding;
  }

  /**
   * The same scaling about the means. In sparse data only columns that lie well off zero move,
   * since shifting them all costs time at every step, and a constant column is left to the bias.
   */
  public Scaler centred(Profile profile) {
    ColumnStatistics statistics = profile.statistics();
    double[] centres = statistics.mean().clone();
    double[] scales = scale.clone();
    for (int j = 0; profile.isSparse() && j < centres.length; j++) {
      if (centres[j] != 0 && isConstant(statistics, j)) {
        scales[j] = 0;
      }
      if (shift[j] == 0
          && centres[j] * centres[j] <= OFF_CENTRE * OFF_CENTRE * statistics.variance()[j]) {
        centres[j] = 0;
      }
    }
    return new Scaler(centres, scales);
  }

  /** The mean square of each feature after scaling. */
  public double[] meanSquares(ColumnStatistics statistics) {
    double[] squares = new double[scale.length];
    for (int j = 0; j < squares.length; j++) {
      double offset = statistics.mean()[j] - shift[j];
      squares[j] = (statistics.variance()[j] + offset * offset) * scale[j] * scale[j];
    }
    return squares;
  }

  /** Scales a row in place. */
  public void apply(double[] row) {
    for (int j = 0; j < row.length; j++) {
      row[j] = (row[j] - shift[j]) * scale[j];
    }
  }
}
