package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.io.idx.IdxFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads IDX files, the format of MNIST and Fashion-MNIST, plain or gzipped. */
public final class Idx {

  private Idx() {}

  /**
   * Reads a file of rows and the file of their labels. Rows of height × width are grey images, and
   * rows of height × width × channels or channels × height × width, with 1 or 3 channels, are
   * images too; other rows are plain numbers. Every IDX number type is read; unsigned bytes stay
   * bytes.
   *
   * @throws FileFormatException if a file is damaged or cannot fit the heap, or the two do not
   *     match
   */
  public static Dataset<Integer> read(Path images, Path labels) throws IOException {
    Limits x = FileFormatException.limits(images);
    Limits y = x.beside(labels);
    try (InputStream imageStream = Streams.open(images, x);
        InputStream labelStream = Streams.open(labels, y)) {
      return new IdxFile(imageStream, x).labelledBy(new IdxFile(labelStream, y), labels);
    }
  }
}
