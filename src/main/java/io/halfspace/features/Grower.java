package io.halfspace.features;

import io.halfspace.internal.Shuffle;

/**
 * An encoder's writer that gives features to values which the encoder lacks. It numbers them on
 * from the encoder's own, in the order in which they are admitted.
 */
interface Grower extends Encoder.Writer {
  /** Decides whether a value gets the next feature. */
  interface Room {
    /** For an indicator, such as a category's. */
    boolean admit(Object value);

    /** For a value that a fit would have wanted in so many rows. */
    boolean admit(Object value, int leastRows);

    /** The number of classes in a fit, whose own limits then hold; 0 online. */
    int classesOfFit();
  }

  /** The encoder with the first {@code added} of the new features. */
  Encoder encoder(int added);

  /** For each of the {@code width} features of such an encoder, the number that it has here. */
  default int[] numbers(int width) {
    return Shuffle.range(0, width);
  }
}
