package io.halfspace.features.pipeline;

import io.halfspace.data.Schema;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.TransformState;
import io.halfspace.features.image.Codebook;
import io.halfspace.features.image.FittedChannelHistogram;
import io.halfspace.features.image.FittedDenseSift;
import io.halfspace.features.image.FittedHog;
import io.halfspace.features.image.FittedHueHistogram;
import io.halfspace.features.image.SavedState;
import io.halfspace.internal.Require;
import java.util.function.Function;

/** Turns what a model file holds back into the library's transforms. */
public final class TransformStates {
  private TransformStates() {}

  /**
   * The transform that gave this state, for rows of the given schema. It computes the same bits as
   * the original, and restoring it allocates no more than the state holds.
   *
   * @throws IllegalArgumentException if no transform of the library could have given the state
   */
  public static FittedTransform restore(TransformState state, Schema input) {
    if (!state.kind().equals(Concatenation.KIND)) {
      return restorePart(state, input);
    }
    Concatenation all =
        new Concatenation(
            Concatenation.split(state).stream().map(part -> restorePart(part, input)).toList());
    Require.atLeast("The number of features", all.width(), 1);
    return all;
  }

  private static FittedTransform restorePart(TransformState state, Schema input) {
    Function<SavedState, FittedTransform> restorer =
        switch (state.kind()) {
          case FittedHog.KIND -> FittedHog::restore;
          case FittedHueHistogram.KIND -> FittedHueHistogram::restore;
          case FittedChannelHistogram.KIND -> FittedChannelHistogram::restore;
          case FittedDenseSift.KIND -> FittedDenseSift::restore;
          case Codebook.KIND -> Codebook::restore;
          default ->
              throw Require.failure("There is no transform of the kind \"%s\"", state.kind());
        };
    SavedState saved = new SavedState(state, input);
    FittedTransform transform = restorer.apply(saved);
    saved.requireAllRead();
    return transform;
  }
}
