package io.halfspace.io.model;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.io.file.Limits;
import io.halfspace.io.npy.NpyArrays;
import io.halfspace.io.npy.NpyHeader;
import io.halfspace.matrix.kernel.Conversions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An array of a state as a .npy entry. Doubles that are all exactly floats are stored as floats.
 */
final class SavedArray {
  private static final String FLOATS = "<f4";
  private static final String INTEGERS = "<i4";
  private static final int CHUNK = 1 << 13;
  private static final int BYTES_PER_ROW = 32;

  private static final long LEAST_NORMAL_FLOAT = Double.doubleToLongBits(Float.MIN_NORMAL);
  private static final long GREATEST_FLOAT = Double.doubleToLongBits(Float.MAX_VALUE);

  /** Null unless the array is of ints. */
  private final int[] integers;

  private final double[][] rows;
  private final NpyHeader header;

  /** Borrows an {@code int[]}, a {@code double[]} or a rectangular {@code double[][]}. */
  SavedArray(Object array) {
    integers = array instanceof int[] given ? given : null;
    if (array instanceof double[][] matrix) {
      rows = matrix;
      header = NpyHeader.of(dtype(rows), rows.length, rows.length == 0 ? 0 : rows[0].length);
    } else if (array instanceof double[] vector) {
      rows = new double[][] {vector};
      header = NpyHeader.of(dtype(rows), vector.length);
    } else {
      rows = new double[0][];
      header = NpyHeader.of(INTEGERS, integers.length);
    }
  }

  private static String dtype(double[][] rows) {
    for (double[] row : rows) {
      for (double value : row) {
        if (!isFloat(value)) {
          return NpyArrays.DOUBLES;
        }
      }
    }
    return FLOATS;
  }

  /** As {@code (float) value == value}, but by the bits where they tell: the two casts are slow. */
  private static boolean isFloat(double value) {
    long magnitude = Double.doubleToRawLongBits(value) & Long.MAX_VALUE;
    // Subtracting 1 makes zero the greatest, so that it needs no branch of its own.
    boolean tiny = (magnitude - 1 & Long.MAX_VALUE) < LEAST_NORMAL_FLOAT;
    return tiny || magnitude > GREATEST_FLOAT
        ? (float) value == value
        : (magnitude & Conversions.BITS_BEYOND_FLOAT) == 0;
  }

  /** Trained weights are as good as random bits: only zeros shrink, and deflating is slow. */
  boolean shrinks() {
    long lead = 0;
    for (double[] row : rows) {
      for (int j : Shuffle.sample(row.length, CHUNK / rows.length + 1)) {
        lead += row[j] == 0 ? 1 : -1;
      }
    }
    return integers != null || lead > 0;
  }

  void write(OutputStream out) throws IOException {
    header.write(out);
    ByteBuffer bytes = newChunk();
    float[] floats = new float[CHUNK];
    for (int from = 0; integers != null && from < integers.length; from += CHUNK) {
      int count = Math.min(CHUNK, integers.length - from);
      bytes.asIntBuffer().put(integers, from, count);
      out.write(bytes.array(), 0, count * Integer.BYTES);
    }
    boolean narrow = header.dtype().equals(FLOATS);
    for (double[] row : rows) {
      for (int from = 0; from < row.length; from += CHUNK) {
        int count = Math.min(CHUNK, row.length - from);
        if (narrow) {
          Conversions.convert(row, from, floats, count);
          bytes.asFloatBuffer().put(floats, 0, count);
        } else {
          bytes.asDoubleBuffer().put(row, from, count);
        }
        out.write(bytes.array(), 0, count * (narrow ? Float.BYTES : Double.BYTES));
      }
    }
  }

  /** Reads what follows the header, as the kind of array that was saved. */
  static Object read(NpyHeader header, InputStream in, Limits limits) throws IOException {
    int axes = header.shape().size();
    boolean whole = header.dtype().equals(INTEGERS) && axes == 1;
    if (!(whole || List.of(FLOATS, NpyArrays.DOUBLES).contains(header.dtype()))
        || header.fortran()
        || axes < 1
        || axes > 2) {
      throw limits.error(
          "it is not a vector or matrix of %s or %s in row order", FLOATS, NpyArrays.DOUBLES);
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
    ByteBuffer bytes = newChunk();
    int size = header.elementBytes();
    List<double[]> rows = new ArrayList<>();
    while (rows.size() < count) {
      // Memory grows with the bytes that arrive, and not with what the header promises.
      double[] row = new double[(int) (rows.isEmpty() ? Math.min(width, CHUNK) : width)];
      for (int from = 0; from < width; from += CHUNK) {
        int part = (int) Math.min(CHUNK, width - from);
        NpyArrays.readFully(in, bytes.array(), part * size, header, limits);
        row = from < row.length ? row : Arrays.copyOf(row, (int) Math.min(width, 8L * from));
        if (size == Double.BYTES) {
          bytes.asDoubleBuffer().get(row, from, part);
        } else {
          widen(bytes, whole, row, from, part);
        }
      }
      rows.add(row);
    }
    NpyArrays.checkEnd(in, header, limits);
    if (whole) {
      return Arrays.stream(rows.get(0)).mapToInt(value -> (int) value).toArray();
    }
    return axes == 1 ? rows.get(0) : rows.toArray(new double[0][]);
  }

  private static void widen(ByteBuffer bytes, boolean whole, double[] row, int from, int count) {
    for (int k = 0; k < count; k++) {
      row[from + k] =
          whole ? (double) bytes.getInt(Integer.BYTES * k) : bytes.getFloat(Float.BYTES * k);
    }
  }

  private static ByteBuffer newChunk() {
    return ByteBuffer.allocate(CHUNK * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }
}
