package io.halfspace.matrix.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Packed weights in one array, a vector of classes at a time. The last vector of a feature runs on
 * into the next feature, whose sums are not used and to which it adds 0.
 */
final class VectorPackedWeights implements PackedWeights {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final int LANES = FLOATS.length();

  private final int classes;
  private final float[] weights;
  private final float[] sums;
  private final float[] factors;

  VectorPackedWeights(int classes, int features) {
    this.classes = classes;
    weights = new float[Math.multiplyExact(classes, features) + LANES];
    sums = new float[classes + LANES];
    factors = new float[classes + LANES];
  }

  @Override
  public void multiply(int[] columns, float[] values, int count, double[] scores) {
    for (int c = 0; c < classes; c += LANES) {
      multiplyLanes(columns, values, count, c);
    }
    Conversions.convert(sums, 0, scores, classes);
  }

  private void multiplyLanes(int[] columns, float[] values, int count, int c) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector sum = zero;
    for (int k = 0; k < count; k++) {
      FloatVector w = FloatVector.fromArray(FLOATS, weights, columns[k] * classes + c);
      sum = w.fma(FloatVector.broadcast(FLOATS, values[k]), sum);
    }
    zero.add(sum).intoArray(sums, c);
  }

  @Override
  public void add(double[] steps, int[] columns, float[] values, int count) {
    Conversions.convert(steps, 0, factors, classes);
    for (int c = 0; c < classes; c += LANES) {
      boolean moves = false;
      for (int lane = c; lane < c + LANES; lane++) {
        moves |= factors[lane] != 0;
      }
      if (moves) {
        addToLanes(columns, values, count, c);
      }
    }
  }

  private void addToLanes(int[] columns, float[] values, int count, int c) {
    FloatVector steps = FloatVector.fromArray(FLOATS, factors, c);
    for (int k = 0; k < count; k++) {
      int at = columns[k] * classes + c;
      FloatVector w = FloatVector.fromArray(FLOATS, weights, at);
      FloatVector.broadcast(FLOATS, values[k]).fma(steps, w).intoArray(weights, at);
    }
  }

  @Override
  public double get(int c, int j) {
    return weights[j * classes + c];
  }

  @Override
  public void set(int c, int j, double weight) {
    weights[j * classes + c] = (float) weight;
  }
}
