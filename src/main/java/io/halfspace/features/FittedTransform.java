package io.halfspace.features;

import io.halfspace.data.Dataset;

/** Turns one row into features. Immutable; as a {@link Transform} it has nothing left to learn. */
public interface FittedTransform extends Transform {
  /** Computes the features of one row after another, on one thread. */
  @FunctionalInterface
  interface Extractor {
    /** Overwrites all of {@code features}, and leaves {@code row} as it is. */
    void extract(double[] row, double[] features);
  }

  /** The number of features. */
  int width();

  /** A new extractor. Each thread gets its own, so it may keep scratch space. */
  Extractor newExtractor();

  @Override
  default boolean usesLabels() {
    return false;
  }

  @Override
  default FittedTransform fit(Dataset<?> training, FitContext context) {
    return this;
  }
}
