package io.halfspace.io.npy;

import io.halfspace.internal.Require;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.storage.MappedStorage;
import io.halfspace.storage.SparseStorage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** A .npy file of features, mapped into memory. */
public final class NpyMatrix {
  private static final int BLOCK_BYTES = 1 << 21;

  private NpyMatrix() {}

  /** The rows of a file, which stay in it. */
  public static MappedStorage map(Path path, Limits limits) throws IOException {
    Streams.checkNoFolder(path, limits);
    if (path.getFileSystem() != FileSystems.getDefault()
        || (Files.exists(path) && !Files.isRegularFile(path))) {
      throw limits.error(
          "it is in an archive or a pipe, but features are memory-mapped; copy it to a plain file");
    }
    try (FileChannel file = FileChannel.open(path)) {
      NpyHeader header = NpyHeader.read(Channels.newInputStream(file), limits);
      checkMatrix(header, file.size() - file.position(), limits);
      return header.fortran()
          ? mapTransposed(file, header, limits)
          : map(file, header, header.rows(), header.width());
    }
  }

  private static void checkMatrix(NpyHeader header, long bytes, Limits limits) throws IOException {
    if (header.isText() || header.shape().size() < 2 || header.rows() == 0 || header.width() == 0) {
      throw limits.error(
          "it has the dtype %s and the shape %s, but features are numbers in rows and columns; for one feature use reshape(-1, 1)",
          header.dtype(), header.shape());
    } else if (header.rows() > Require.MAX_ARRAY_LENGTH
        || header.width() > SparseStorage.MAX_COLUMNS) {
      throw limits.error(
          "its shape %s is above the limit of %d rows and %d columns",
          header.shape(), Require.MAX_ARRAY_LENGTH, SparseStorage.MAX_COLUMNS);
    }
    long expected = header.rows() * header.width() * header.elementBytes();
    if (bytes != expected) {
      throw limits.error(
          "it is %s: the shape %s takes %d bytes, but it has %d; save it again",
          bytes < expected ? "truncated" : "damaged", header.shape(), expected, bytes);
    }
  }

  private static MappedStorage map(FileChannel file, NpyHeader header, long rows, long width)
      throws IOException {
    return MappedStorage.map(file, (int) rows, (int) width, header.numberType(), header.order());
  }

  /** Training reads rows at random, and in Fortran order each value of a row is on another page. */
  private static MappedStorage mapTransposed(FileChannel file, NpyHeader header, Limits limits)
      throws IOException {
    int size = header.elementBytes();
    int rows = (int) header.rows();
    int width = (int) header.width();
    MappedStorage columns = map(file, header, width, rows);
    int rowsPerBlock = Math.max(1, Math.min(rows, BLOCK_BYTES / size / width));
    limits.claim((long) rowsPerBlock * width * size);
    ByteBuffer block = ByteBuffer.allocate(rowsPerBlock * width * size).order(header.order());
    try (FileChannel copy =
        FileChannel.open(
            Files.createTempFile("halfspace-", ".rows"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      for (int first = 0; first < rows; first += rowsPerBlock) {
        int count = Math.min(rowsPerBlock, rows - first);
        block.clear().limit(count * width * size);
        for (int j = 0; j < width; j++) {
          ByteBuffer column = columns.bytes(fortranPlace(j, header.shape()), first, count);
          for (int i = 0; i < count; i++) {
            copyValue(column, i * size, block, (i * width + j) * size, size);
          }
        }
        while (block.hasRemaining()) {
          copy.write(block);
        }
      }
      return map(copy.position(0), header, rows, width);
    }
  }

  /** Where a column of the flattened row is when the first axis varies fastest, not the last. */
  private static int fortranPlace(int column, List<Long> shape) {
    long place = 0;
    long rest = column;
    for (int axis = shape.size() - 1; axis > 0; axis--) {
      place = place * shape.get(axis) + rest % shape.get(axis);
      rest /= shape.get(axis);
    }
    return (int) place;
  }

  private static void copyValue(ByteBuffer source, int from, ByteBuffer target, int to, int size) {
    switch (size) {
      case 1 -> target.put(to, source.get(from));
      case 2 -> target.putShort(to, source.getShort(from));
      case 4 -> target.putInt(to, source.getInt(from));
      default -> target.putLong(to, source.getLong(from));
    }
  }
}
