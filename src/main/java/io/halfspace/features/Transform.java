package io.halfspace.features;

import io.halfspace.data.Dataset;

/**
 * A recipe for features. A trainer fits it on the training rows only, and the classifier carries
 * the result, so that cross-validation cannot leak and prediction cannot forget it.
 */
@FunctionalInterface
public interface Transform {
  /** Learns whatever the features need from the training rows. */
  FittedTransform fit(Dataset<?> training, FitContext context);

  /**
   * Whether {@link #fit} may look at the labels. If so, a trainer fits the transform again without
   * the rows that choose λ; return false to save that work.
   */
  default boolean usesLabels() {
    return true;
  }
}
