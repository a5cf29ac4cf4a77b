package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.storage.Storage;
import io.halfspace.vision.Shapes;
import java.util.Arrays;

/** Doubles a set of training images with their left-to-right mirror images. */
final class Mirroring {
  private Mirroring() {}

  /** The n rows, then the mirror image of row i as row n + i, with that row's label and weight. */
  static <L> Dataset<L> addTo(Dataset<L> data) {

    int[] source = sources(Shapes.of(data.rows().schema(), "Mirroring"));
    int n = data.size();
    int[] twice = new int[2 * n];
    Arrays.setAll(twice, i -> i % n);
    Storage both = data.rows().storage().withRearrangedCopies(source);
    return data.subset(twice).withRows(Rows.of(both, data.rows().schema()));
  }

  /** For each value of the mirror image, its place in the original. */
  private static int[] sources(ImageShape shape) {
    int[] source = new int[shape.size()];
    Arrays.setAll(source, j -> j + shape.width() - 1 - 2 * (j % shape.width()));
    return source;
  }
}
