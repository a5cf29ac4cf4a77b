package io.halfspace.design;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.Storage;

/**
 * How rows reach the float kernels. Scaling every value would cost a pass over the batch, so rows
 * go in as they are, and the scaling moves to the weights: w·((x − shift)·scale) = (w·scale)·x −
 * (w·scale)·shift. Only a column that lies far from zero for its spread is centred first.
 */
final class Narrowing {
  private static final int SAMPLE = 16;

  /** A column this many times further from zero than it is wide would lose digits in float. */
  private static final int FAR = 16;

  /** Products of two numbers within this factor of 1 stay within the range of a float. */
  private static final double EXTREME = 1e17;

  /** Subtracted in double as a row is read; null if they are all 0. */
  final double[] centres;

  /** The shifts of the other columns, multiplied like one more row; null if they are all 0. */
  final float[] shiftRow;

  /** Null if they are all 1. */
  private final float[] scales;

  /** What is left of the shifts of the centred columns. */
  final Offsets offsets;

  /** Whether floats can hold the values, and weights of the size that suits them. */
  final boolean fitsFloat;

  Narrowing(Storage storage, Scaler scaler) {
    int width = storage.width();
    double[] least = Vectors.filled(width, Double.POSITIVE_INFINITY);
    double[] most = Vectors.filled(width, Double.NEGATIVE_INFINITY);
    double[] typical = new double[width];
    sample(storage, least, typical, most);
    double[] own = new double[width];
    double[] accounted = scaler.shift().clone();
    float[] shifts = new float[width];
    float[] factors = new float[width];
    boolean shifted = false;
    boolean scaled = false;
    boolean moderate = true;
    for (int j = 0; j < width; j++) {
      double shift = scaler.shift()[j];
      double scale = scaler.scale()[j];
      // A column that is constant in the sample shows its spread only by its distance from the
      // shift.
      double spread = most[j] > least[j] ? most[j] - least[j] : Math.abs(typical[j] - shift);
      if (scale != 0 && Math.abs(typical[j]) > FAR * spread) {
        own[j] = typical[j];
        accounted[j] = typical[j];
      } else {
        shifts[j] = scale == 0 ? 0 : (float) shift;
      }
      factors[j] = (float) scale;
      shifted |= shifts[j] != 0;
      scaled |= scale != 1;
      moderate &=
          isModerate(scale) && (scale == 1 ? isModerate(spread) : Math.abs(typical[j]) < EXTREME);
    }
    centres = Vectors.isZero(own) ? null : own;
    shiftRow = shifted ? shifts : null;
    scales = scaled ? factors : null;
    offsets = new Offsets(accounted, scaler);
    fitsFloat = moderate;
  }

  /** Multiplies a row of weights, or of their gradient, by the scales. */
  void scale(float[] values) {
    if (scales != null) {
      for (int j = 0; j < values.length; j++) {
        values[j] *= scales[j];
      }
    }
  }

  /** Finds each column's least and greatest value in a sample of the rows, and the last of them. */
  private static void sample(Storage storage, double[] least, double[] typical, double[] most) {
    for (int row : Shuffle.sample(storage.size(), SAMPLE)) {
      double[] values = storage.row(row);
      for (int j = 0; j < values.length; j++) {
        least[j] = Math.min(least[j], values[j]);
        most[j] = Math.max(most[j], values[j]);
        typical[j] = values[j];
      }
    }
  }

  private static boolean isModerate(double size) {
    return size == 0 || size > 1 / EXTREME && size < EXTREME;
  }
}
