package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.storage.ByteStorage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Reads IDX files, the format of MNIST and Fashion-MNIST, plain or gzipped. */
public final class Idx {
  /** What the JVM spends on a row beside its values: an array header and references. */
  private static final int ROW_OVERHEAD = 32;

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
    try (InputStream imageStream = Streams.open(images);
        InputStream labelStream = Streams.open(labels)) {
      Tensor x = Tensor.open(images, imageStream);
      Tensor y = Tensor.open(labels, labelStream);
      if (y.width() != 1) {
        throw y.fault(
            "has %d values per row, but labels have one; %s",
            y.width(),
            x.width() == 1
                ? "the files are swapped: give the images first, then the labels"
                : "give the label file second");
      } else if (x.sizes.length == 1) {
        throw x.fault("has one dimension, as labels do; give the image file first");
      } else if (x.count() != y.count()) {
        throw x.fault(
            "has %d images, but %s has %d labels; give the two files of one set",
            x.count(), labels, y.count());
      }
      return Dataset.of(rows(x), labels(y));
    }
  }

  private static Rows rows(Tensor x) throws IOException {
    List<byte[]> raw = x.readRows();
    int[] sizes = x.sizes;
    ImageShape shape = null;
    if (sizes.length == 3) {
      shape = ImageShape.grey(sizes[2], sizes[1]);
    } else if (sizes.length == 4 && (sizes[3] == 1 || sizes[3] == 3)) {
      shape = new ImageShape(sizes[2], sizes[1], sizes[3]);
      raw.replaceAll(row -> separateChannels(row, sizes[3], x.type.bytes));
    } else if (sizes.length == 4 && (sizes[1] == 1 || sizes[1] == 3)) {
      shape = new ImageShape(sizes[3], sizes[2], sizes[1]);
    }
    Rows rows;
    if (x.type == Type.UNSIGNED_BYTE) {
      rows = Rows.of(ByteStorage.checked(raw.toArray(byte[][]::new)));
    } else {
      double[][] values = new double[raw.size()][];
      for (int i = 0; i < values.length; i++) {
        values[i] = x.decode(raw.set(i, null), i);
      }
      rows = Rows.of(values);
    }
    return shape == null ? rows : rows.asImages(shape);
  }

  private static byte[] separateChannels(byte[] row, int channels, int valueBytes) {
    byte[] planes = new byte[row.length];
    int pixels = row.length / valueBytes / channels;
    for (int v = 0; v < pixels * channels; v++) {
      int place = v % channels * pixels + v / channels;
      System.arraycopy(row, v * valueBytes, planes, place * valueBytes, valueBytes);
    }
    return planes;
  }

  private static int[] labels(Tensor y) throws IOException {
    List<byte[]> raw = y.readRows();
    int[] labels = new int[raw.size()];
    for (int i = 0; i < labels.length; i++) {
      double value = y.decode(raw.get(i), i)[0];
      labels[i] = (int) value;
      if (labels[i] != value) {
        throw y.fault(
            "has the label %s in row %d; labels must be whole numbers that fit an int", value, i);
      }
    }
    return labels;
  }

  private enum Type {
    UNSIGNED_BYTE(0x08, 1, buffer -> buffer.get() & 0xFF),
    BYTE(0x09, 1, ByteBuffer::get),
    SHORT(0x0B, 2, ByteBuffer::getShort),
    INT(0x0C, 4, ByteBuffer::getInt),
    FLOAT(0x0D, 4, ByteBuffer::getFloat),
    DOUBLE(0x0E, 8, ByteBuffer::getDouble);

    private final int code;
    private final int bytes;
    private final ToDoubleFunction<ByteBuffer> next;

    Type(int code, int bytes, ToDoubleFunction<ByteBuffer> next) {
      this.code = code;
      this.bytes = bytes;
      this.next = next;
    }
  }

  /** One file, read as far as the end of its header. */
  private static final class Tensor {
    private final Path file;
    private final InputStream in;
    private Type type;
    private int[] sizes;
    private int width;

    private Tensor(Path file, InputStream in) {
      this.file = file;
      this.in = in;
    }

    static Tensor open(Path file, InputStream in) throws IOException {
      Tensor tensor = new Tensor(file, in);
      tensor.readHeader();
      return tensor;
    }

    private void readHeader() throws IOException {
      int magic = readInt();
      for (Type candidate : Type.values()) {
        if (magic >>> 8 == candidate.code) {
          type = candidate;
        }
      }
      sizes = new int[magic & 0xFF];
      if (type == null || sizes.length == 0) {
        throw fault(
            "is not an IDX file: it starts with %08x, where IDX has the like of 00000803", magic);
      }
      double values = 1;
      for (int d = 0; d < sizes.length; d++) {
        sizes[d] = readInt();
        if (sizes[d] < 1) {
          throw fault("gives %d as the size of dimension %d; it is empty or damaged", sizes[d], d);
        }
        values *= d == 0 ? 1 : sizes[d];
      }
      double memory =
          count() * (values * (type == Type.UNSIGNED_BYTE ? 1 : Double.BYTES) + ROW_OVERHEAD);
      long heap = Runtime.getRuntime().maxMemory();
      if (values * type.bytes > Require.MAX_ARRAY_LENGTH || memory > heap) {
        throw fault(
            "declares the sizes %s, too large for a heap of %d MiB; its header is damaged, or it needs a larger -Xmx",
            Text.list(Arrays.stream(sizes).boxed().toList()), heap >> 20);
      }
      width = (int) values;
    }

    private int readInt() throws IOException {
      byte[] bytes = in.readNBytes(Integer.BYTES);
      if (bytes.length < Integer.BYTES) {
        throw fault("is truncated: it ends within its IDX header; get a new copy of the file");
      }
      return ByteBuffer.wrap(bytes).getInt();
    }

    int count() {
      return sizes[0];
    }

    int width() {
      return width;
    }

    /** Memory grows with the bytes that arrive, never with what the header promises. */
    List<byte[]> readRows() throws IOException {
      List<byte[]> rows = new ArrayList<>();
      while (rows.size() < count()) {
        byte[] row = in.readNBytes(width * type.bytes);
        if (row.length < width * type.bytes) {
          throw fault(
              "is truncated: it holds %d of the %d rows that its header declares; get a new copy of the file",
              rows.size(), count());
        }
        rows.add(row);
      }
      if (in.read() >= 0) {
        throw fault(
            "goes on after the %d rows that its header declares; get a new copy of the file",
            count());
      }
      return rows;
    }

    double[] decode(byte[] row, int index) throws FileFormatException {
      ByteBuffer buffer = ByteBuffer.wrap(row);
      double[] values = new double[width];
      for (int j = 0; j < width; j++) {
        values[j] = type.next.applyAsDouble(buffer);
        if (!Double.isFinite(values[j])) {
          throw fault("has %s in row %d, column %d; values must be finite", values[j], index, j);
        }
      }
      return values;
    }

    FileFormatException fault(String format, Object... arguments) {
      return new FileFormatException(file + " " + Text.format(format, arguments));
    }
  }
}
