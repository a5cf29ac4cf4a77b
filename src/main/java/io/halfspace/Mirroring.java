package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.storage.ByteStorage;
import io.halfspace.storage.Storage;
import io.halfspace.vision.Shapes;
import java.util.Arrays;

/** Doubles a set of training images with their left-to-right mirror images. */
final class Mirroring {
  private Mirroring() {}

  /** The n rows, then the mirror image of row i as row n + i, with that row's label and weight. */
  static <L> Dataset<L> addTo(Dataset<L> data) {
    Storage rows = data.rows().storage();
    int[] source = sources(Shapes.of(data.rows().schema(), "Mirroring"));
    int n = data.size();
    int[] twice = new int[2 * n];
    Arrays.setAll(twice, i -> i % n);
    Storage both;
    if (rows instanceof ByteStorage bytes) {
      byte[][] images = new byte[2 * n][];
      Arrays.setAll(images, i -> i < n ? bytes.bytes(i) : mirror(bytes.bytes(i - n), source));
      both = ByteStorage.checked(images);
    } else {
      both = new Mirrored(rows, source, Shuffle.range(0, 2 * n));
    }
    return data.subset(twice).withRows(Rows.of(both, data.rows().schema()));
  }

  /** For each value of the mirror image, its place in the original. */
  private static int[] sources(ImageShape shape) {
    int[] source = new int[shape.size()];
    Arrays.setAll(source, j -> j + shape.width() - 1 - 2 * (j % shape.width()));
    return source;
  }

  private static byte[] mirror(byte[] image, int[] source) {
    byte[] mirrored = new byte[image.length];
    for (int j = 0; j < mirrored.length; j++) {
      mirrored[j] = image[source[j]];
    }
    return mirrored;
  }

  /** Mirrors as it is read: a copy of images that are not bytes would be large. */
  private static final class Mirrored extends Storage {
    private final Storage originals;
    private final int[] source;

    /** Numbers from the size of the originals up stand for mirror images. */
    private final int[] numbers;

    Mirrored(Storage originals, int[] source, int[] numbers) {
      super(numbers.length, originals.width());
      this.originals = originals;
      this.source = source;
      this.numbers = numbers;
    }

    @Override
    public void read(int row, int from, int count, double[] out, Kernel kernel) {
      if (numbers[row] < originals.size()) {
        originals.read(numbers[row], from, count, out, kernel);
        return;
      }
      double[] image = originals.row(numbers[row] - originals.size());
      for (int j = 0; j < count; j++) {
        out[j] = image[source[from + j]];
      }
    }

    @Override
    protected Storage select(int[] indices) {
      return new Mirrored(originals, source, Arrays.stream(indices).map(i -> numbers[i]).toArray());
    }
  }
}
