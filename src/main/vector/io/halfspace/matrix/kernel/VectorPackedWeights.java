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
    for (int c = 0; c < classes; c += 3 * LANES) {
      multiplyThreeVectors(columns, values, count, c);
    }
    Conversions.convert(sums, 0, scores, classes);
  }

  /** Neighbouring cache lines are quicker to fetch together. A ragged end repeats a vector. */
  private void multiplyThreeVectors(int[] columns, float[] values, int count, int c) {
    int last = (classes - 1) / LANES * LANES;
    int d = Math.min(c + LANES, last);
    int e = Math.min(d + LANES, last);
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector s0 = zero, s1 = zero, s2 = zero;
    for (int k = 0; k < count; k++) {
      int at = columns[k] * classes;
      FloatVector x = FloatVector.broadcast(FLOATS, values[k]);
      s0 = FloatVector.fromArray(FLOATS, weights, at + c).fma(x, s0);
      s1 = FloatVector.fromArray(FLOATS, weights, at + d).fma(x, s1);
      s2 = FloatVector.fromArray(FLOATS, weights, at + e).fma(x, s2);
    }
    zero.add(s0).intoArray(sums, c);
    zero.add(s1).intoArray(sums, d);
    zero.add(s2).intoArray(sums, e);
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
