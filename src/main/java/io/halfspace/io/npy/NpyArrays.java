package io.halfspace.io.npy;

import io.halfspace.io.file.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Arrays of doubles in the .npy format, on streams. */
public final class NpyArrays {
  /** NumPy's name for little-endian doubles. */
  public static final String DOUBLES = "<f8";

  private static final int CHUNK = 1 << 13;

  private NpyArrays() {}

  /** Writes the values that follow a header. */
  public static void writeValues(double[] values, OutputStream out) throws IOException {
    ByteBuffer chunk = chunk(values.length);
    for (int from = 0; from < values.length; from += CHUNK) {
      int count = Math.min(CHUNK, values.length - from);
      chunk.asDoubleBuffer().put(values, from, count);
      out.write(chunk.array(), 0, count * Double.BYTES);
    }
  }

  /** Overwrites the first bytes with the next ones of an array, which must have them. */
  public static void readFully(
      InputStream in, byte[] bytes, int length, NpyHeader header, Limits limits)
      throws IOException {
    if (in.readNBytes(bytes, 0, length) < length) {
      throw limits.error("it is truncated: it ends before it fills its shape %s", header.shape());
    }
  }

  /** Refuses bytes after the end of an array. */
  public static void checkEnd(InputStream in, NpyHeader header, Limits limits) throws IOException {
    if (in.read() >= 0) {
      throw limits.error("it is damaged: it goes on after it fills its shape %s", header.shape());
    }
  }

  private static ByteBuffer chunk(int values) {
    return ByteBuffer.allocate(Math.min(CHUNK, values) * Double.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
