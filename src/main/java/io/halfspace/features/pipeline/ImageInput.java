package io.halfspace.features.pipeline;

import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.data.storage.ByteStorage;
import io.halfspace.data.storage.DoubleStorage;
import io.halfspace.data.storage.Resizer;
import io.halfspace.data.storage.Storage;
import java.util.Arrays;

/** Brings images to the shape that a model was trained on. */
final class ImageInput {
  private ImageInput() {}

  /** The rows, which are images, in the given shape. Bytes stay bytes, as in the image readers. */
  static Storage conform(Storage images, ImageShape shape) {
    ImageShape given = images.schema().image().orElseThrow();
    if (given.equals(shape)) {
      return images;
    }
    Resizer resizer = new Resizer(given, shape);
    if (images instanceof ByteStorage bytes) {
      byte[][] resized = new byte[images.size()][];
      Arrays.setAll(resized, i -> resizer.resize(bytes.bytes(i)));
      return ByteStorage.checked(resized, Schema.of(shape));
    }
    double[][] resized = new double[images.size()][];
    Arrays.setAll(resized, i -> resizer.resize(images.row(i)));
    return new DoubleStorage(resized, Schema.of(shape));
  }
}
