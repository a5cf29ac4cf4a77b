package io.halfspace.features.pipeline;

import io.halfspace.data.ImageShape;
import io.halfspace.data.storage.Storage;
import io.halfspace.internal.Require;

/** Brings images to the shape that a model was trained on. */
final class ImageInput {
  private ImageInput() {}

  /** The rows, which are images, in the given shape. */
  static Storage conform(Storage images, ImageShape shape) {
    ImageShape given = images.schema().image().orElseThrow();
    Require.that(given.equals(shape), "The model takes %s images, but these are %s", shape, given);
    return images;
  }
}
