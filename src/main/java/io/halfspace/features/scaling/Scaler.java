package io.halfspace.features.scaling;

import io.halfspace.features.Scaling;
import io.halfspace.matrix.kernel.Vectors;

/**
 * A fitted scaling: x′ = (x − shift)·scale.
 *
 * @param shift subtracted from each feature
 * @param scale the factor on each feature; 0 for one that carries no information
 */
public record Scaler(double[] shift, double[] scale) {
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
      case SPARSE -> keepingZeros(profile.statistics());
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

  /** Gives a column that is non-zero in a share p of the rows the variance √p. */
  private static Scaler keepingZeros(ColumnStatistics statistics) {
    double[] scale = new double[statistics.mean().length];
    for (int j = 0; j < scale.length; j++) {
      double mean = statistics.mean()[j];
      if (!isConstant(statistics, j)) {
        double share = Math.max(presence(statistics, j), 1 / Math.max(1, statistics.weight()));
        scale[j] = Math.sqrt(Math.sqrt(share) / statistics.variance()[j]);
      } else if (mean != 0) {
        scale[j] = 1 / Math.abs(mean);
      }
    }
    return new Scaler(new double[scale.length], scale);
  }

  /** mean²/mean square: the share of rows with a value, if the column's values are all alike. */
  private static double presence(ColumnStatistics statistics, int j) {
    double squaredMean = statistics.mean()[j] * statistics.mean()[j];
    return squaredMean / (squaredMean + statistics.variance()[j]);
  }

  /** Differences in the last bit or two are rounding, as between 0.1 + 0.2 and 0.3. */
  private static boolean isConstant(ColumnStatistics statistics, int j) {
    double rounding = 2 * Math.ulp(statistics.mean()[j]);
    return statistics.variance()[j] <= rounding * rounding;
  }

  /**
   * The same scales about the means. In sparse data only columns that mostly have a value move,
   * since the others' means are next to nothing and shifting them all costs time at every step.
   */
  public Scaler centred(Profile profile) {
    ColumnStatistics statistics = profile.statistics();
    double[] centres = statistics.mean().clone();
    for (int j = 0; profile.isSparse() && j < centres.length; j++) {
      if (shift[j] == 0 && !(presence(statistics, j) > 0.5)) {
        centres[j] = 0;
      }
    }
    return new Scaler(centres, scale);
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
