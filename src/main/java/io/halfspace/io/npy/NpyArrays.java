package io.halfspace.io.npy;

import io.halfspace.internal.Require;
import io.halfspace.io.file.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Arrays of doubles in the .npy format, on streams. */
public final class NpyArrays {
  /** NumPy's name for little-endian doubles. */
  public static final String DOUBLES = "<f8";

  private static final int CHUNK = 1 << 13;
  private static final int BYTES_PER_ROW = 32;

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

  /** Reads what follows the header of a matrix, or of a vector, which gives one row. */
  public static double[][] readValues(NpyHeader header, InputStream in, Limits limits)
      throws IOException {
    int axes = header.shape().size();
    if (!header.dtype().equals(DOUBLES) || header.fortran() || axes < 1 || axes > 2) {
      throw limits.error("it is not a vector or matrix of %s in row order", DOUBLES);
    }
    long count = axes == 1 ? 1 : header.rows();
    long width = header.shape().get(axes - 1);
    if (count > Require.MAX_WEIGHTS
        || width > Require.MAX_WEIGHTS
        || count * width > Require.MAX_WEIGHTS) {
      throw limits.error(
          "it claims the shape %s, above the limit of %d values; the file is damaged",
          header.shape(), Require.MAX_WEIGHTS);
    }
    limits.claim(count * (BYTES_PER_ROW + width * Double.BYTES));
    ByteBuffer chunk = chunk((int) width);
    List<double[]> rows = new ArrayList<>();
    while (rows.size() < count) {
      // Memory grows with the bytes that arrive, and not with what the header promises.
      double[] row = new double[(int) Math.min(width, CHUNK)];
      for (int from = 0; from < width; from += CHUNK) {
        int part = (int) Math.min(CHUNK, width - from);
        readFully(in, chunk.array(), part * Double.BYTES, header, limits);
        row = from < row.length ? row : Arrays.copyOf(row, (int) Math.min(width, 8L * from));
        chunk.asDoubleBuffer().get(row, from, part);
      }
      rows.add(row);
    }
    checkEnd(in, header, limits);
    return rows.toArray(new double[0][]);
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
