package io.halfspace.features;

import java.util.Arrays;

/** The features of one row, collected encoder by encoder. One thread uses it at a time. */
final class FeatureRow {
  private static final int FIRST_CAPACITY = 64;

  /** Null if every value is held, zeros too. */
  private int[] indices;

  private double[] values;
  private int count;
  private int offset;

  FeatureRow(int width, boolean sparse) {
    indices = sparse ? new int[FIRST_CAPACITY] : null;
    values = new double[sparse ? FIRST_CAPACITY : width];
  }

  /** Sets a feature of the current encoder, at most once. */
  void set(int feature, double value) {
    if (indices == null) {
      values[offset + feature] = value;
    } else if (value != 0) {
      makeRoom(1);
      indices[count] = offset + feature;
      values[count++] = value;
    }
  }

  /** Sets the first {@code size} of some features, whose values are not zero. */
  void set(int[] features, double[] nonZeros, int size) {
    if (indices == null) {
      for (int k = 0; k < size; k++) {
        set(features[k], nonZeros[k]);
      }
      return;
    }
    makeRoom(size);
    System.arraycopy(nonZeros, 0, values, count, size);
    for (int k = 0; k < size; k++) {
      indices[count + k] = offset + features[k];
    }
    count += size;
  }

  private void makeRoom(int more) {
    if (count + more > indices.length) {
      indices = Arrays.copyOf(indices, 2 * count + more);
      values = Arrays.copyOf(values, indices.length);
    }
  }

  /** Sets all the features of the current encoder. */
  void setAll(double[] features) {
    if (indices == null) {
      System.arraycopy(features, 0, values, offset, features.length);
      return;
    }
    for (int j = 0; j < features.length; j++) {
      set(j, features[j]);
    }
  }

  /** Turns to the encoder whose features start here. */
  void startAt(int firstFeature) {
    offset = firstFeature;
  }

  void clear() {
    count = indices == null ? values.length : 0;
    Arrays.fill(values, 0, count, 0);
  }

  /** The number of values held. */
  int count() {
    return count;
  }

  /** The feature that the value in this place belongs to. */
  int feature(int place) {
    return indices == null ? place : indices[place];
  }

  /** The features that are not zero; null if the row is dense. */
  int[] copyOfIndices() {
    return indices == null ? null : Arrays.copyOf(indices, count);
  }

  /** The row's own buffer, of which {@link #count} values are in use. */
  double[] values() {
    return values;
  }
}
