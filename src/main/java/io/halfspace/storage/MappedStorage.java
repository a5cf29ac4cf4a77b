package io.halfspace.storage;

import io.halfspace.matrix.kernel.Kernel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Rows that stay in a file, one after another, and are paged in by the operating system. */
public final class MappedStorage extends Storage {
  /** A buffer holds under 2 GiB, so a file is mapped in segments of whole rows. */
  public static final int SEGMENT_BYTES = 1 << 30;

  private record Segment(ByteBuffer bytes, FloatBuffer floats, DoubleBuffer doubles) {}

  private final Segment[] segments;
  private final int rowsPerSegment;
  private final NumberType type;

  /** The file's row for each of these; null if they are the same. */
  private final int[] fileRows;

  private MappedStorage(
      Segment[] segments,
      int rowsPerSegment,
      NumberType type,
      int[] fileRows,
      int size,
      int width) {
    super(size, width);
    this.segments = segments;
    this.rowsPerSegment = rowsPerSegment;
    this.type = type;
    this.fileRows = fileRows;
  }

  /** Maps rows, each at most a segment long, that start at the channel's position. */
  public static MappedStorage map(
      FileChannel file, int rows, int width, NumberType type, ByteOrder order, int segmentBytes)
      throws IOException {
    long rowBytes = (long) width * type.bytes();
    int rowsPerSegment = (int) (segmentBytes / rowBytes);
    Segment[] segments = new Segment[(rows - 1) / rowsPerSegment + 1];
    for (int s = 0; s < segments.length; s++) {
      long first = (long) s * rowsPerSegment;
      long length = Math.min(rowsPerSegment, rows - first) * rowBytes;
      ByteBuffer bytes =
          file.map(FileChannel.MapMode.READ_ONLY, file.position() + first * rowBytes, length)
              .order(order);
      segments[s] = new Segment(bytes, bytes.asFloatBuffer(), bytes.asDoubleBuffer());
    }
    return new MappedStorage(segments, rowsPerSegment, type, null, rows, width);
  }

  /** A stretch of a row as the file holds it. */
  public ByteBuffer bytes(int row, int from, int count) {
    return segment(row).bytes.slice(place(row, from) * type.bytes(), count * type.bytes());
  }

  @Override
  public void read(int row, int from, int count, double[] out, Kernel kernel) {
    Segment segment = segment(row);
    int first = place(row, from);
    if (type == NumberType.FLOAT64) {
      segment.doubles.get(first, out, 0, count);
    } else if (type == NumberType.FLOAT32) {
      for (int j = 0; j < count; j++) {
        out[j] = segment.floats.get(first + j);
      }
    } else {
      for (int j = 0; j < count; j++) {
        out[j] = type.get(segment.bytes, (first + j) * type.bytes());
      }
    }
  }

  @Override
  public boolean readFloats(int row, float[] out, Kernel kernel) {
    if (type == NumberType.FLOAT32) {
      segment(row).floats.get(place(row, 0), out, 0, width());
    } else if (type == NumberType.UINT8) {
      byte[] bytes = new byte[width()];
      segment(row).bytes.get(place(row, 0), bytes);
      kernel.convert(bytes, 0, out, width());
    }
    return type == NumberType.FLOAT32 || type == NumberType.UINT8;
  }

  @Override
  public int touch(int[] chosen, int first, int count) {
    int sum = 0;
    for (int i = first; i < first + ROWS_TOUCHED; i++) {
      ByteBuffer bytes = segment(chosen[i]).bytes;
      int start = place(chosen[i], 0) * type.bytes();
      for (int at = start; at < start + count * type.bytes(); at += 64) {
        sum += bytes.get(at);
      }
    }
    return sum;
  }

  @Override
  protected Storage select(int[] indices) {
    int[] chosen = new int[indices.length];
    Arrays.setAll(chosen, i -> fileRow(indices[i]));
    return new MappedStorage(segments, rowsPerSegment, type, chosen, chosen.length, width());
  }

  private int fileRow(int row) {
    return fileRows == null ? row : fileRows[row];
  }

  private Segment segment(int row) {
    return segments[fileRow(row) / rowsPerSegment];
  }

  /** The place of a value in its segment, counted in values. */
  private int place(int row, int column) {
    return fileRow(row) % rowsPerSegment * width() + column;
  }
}
