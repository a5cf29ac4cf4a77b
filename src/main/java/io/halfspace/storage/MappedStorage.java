package io.halfspace.storage;

import io.halfspace.matrix.kernel.Conversions;
import io.halfspace.matrix.kernel.Kernel;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Rows that stay in a file, one after another, and are paged in by the operating system. */
public final class MappedStorage extends Storage {
  private final MemorySegment values;
  private final NumberType type;
  private final ByteOrder order;
  private final ValueLayout floats;

  /** The file's row for each of these; null if they are the same. */
  private final int[] fileRows;

  private MappedStorage(
      MemorySegment values, NumberType type, ByteOrder order, int[] fileRows, int size, int width) {
    super(size, width);
    this.values = values;
    this.type = type;
    this.order = order;
    this.fileRows = fileRows;
    floats = ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(order);
  }

  /** Maps the rows that start at the channel's position, until nothing refers to them. */
  public static MappedStorage map(
      FileChannel file, int rows, int width, NumberType type, ByteOrder order) throws IOException {
    long length = (long) rows * width * type.bytes();
    MemorySegment values =
        file.map(FileChannel.MapMode.READ_ONLY, file.position(), length, Arena.ofAuto());
    return new MappedStorage(values, type, order, null, rows, width);
  }

  /** A stretch of a row as the file holds it. */
  public ByteBuffer bytes(int row, int from, int count) {
    return values
        .asSlice(offset(row, from), (long) count * type.bytes())
        .asByteBuffer()
        .order(order);
  }

  @Override
  public void read(int row, int from, int count, double[] out) {
    if (type == NumberType.FLOAT64) {
      bytes(row, from, count).asDoubleBuffer().get(out, 0, count);
    } else if (holdsFloats()) {
      float[] narrow = new float[count];
      copyFloats(row, from, count, narrow);
      Conversions.convert(narrow, 0, out, count);
    } else {
      ByteBuffer bytes = bytes(row, from, count);
      for (int j = 0; j < count; j++) {
        out[j] = type.get(bytes, j * type.bytes());
      }
    }
  }

  @Override
  public boolean readFloats(int row, float[] out, Kernel kernel) {
    if (holdsFloats()) {
      copyFloats(row, 0, width(), out);
    } else if (type == NumberType.UINT8) {
      byte[] bytes = new byte[width()];
      MemorySegment.copy(values, ValueLayout.JAVA_BYTE, offset(row, 0), bytes, 0, width());
      kernel.convert(bytes, 0, out, width());
    }
    return holdsFloats() || type == NumberType.UINT8;
  }

  private boolean holdsFloats() {
    return type == NumberType.FLOAT32 || type == NumberType.FLOAT16;
  }

  private void copyFloats(int row, int from, int count, float[] out) {
    if (type == NumberType.FLOAT32) {
      MemorySegment.copy(values, floats, offset(row, from), out, 0, count);
      return;
    }
    short[] halves = new short[count];
    bytes(row, from, count).asShortBuffer().get(halves);
    for (int j = 0; j < count; j++) {
      out[j] = Float.float16ToFloat(halves[j]);
    }
  }

  @Override
  public int touch(int[] chosen, int first, int count) {
    int sum = 0;
    long[] starts = new long[ROWS_TOUCHED];
    for (int i = 0; i < starts.length; i++) {
      starts[i] = offset(chosen[first + i], 0);
    }
    for (long at = 0; at < (long) count * type.bytes(); at += 64) {
      for (long start : starts) {
        sum += values.get(ValueLayout.JAVA_BYTE, start + at);
      }
    }
    return sum;
  }

  @Override
  protected Storage select(int[] indices) {
    int[] chosen = new int[indices.length];
    Arrays.setAll(chosen, i -> fileRow(indices[i]));
    return new MappedStorage(values, type, order, chosen, chosen.length, width());
  }

  private int fileRow(int row) {
    return fileRows == null ? row : fileRows[row];
  }

  private long offset(int row, int column) {
    return ((long) fileRow(row) * width() + column) * type.bytes();
  }
}
