package io.halfspace.io.idx;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.storage.ByteStorage;
import io.halfspace.storage.NumberType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One IDX file: a header with the number type and the sizes, then the rows. */
public final class IdxFile {
  /** What the JVM spends on a row beside its values: an array header and references. */
  private static final int ROW_OVERHEAD = 32;

  private static final Map<Integer, NumberType> TYPES =
      Map.of(
          0x08,
          NumberType.UINT8,
          0x09,
          NumberType.INT8,
          0x0B,
          NumberType.INT16,
          0x0C,
          NumberType.INT32,
          0x0D,
          NumberType.FLOAT32,
          0x0E,
          NumberType.FLOAT64);

  private final InputStream in;
  private final Limits limits;
  private final NumberType type;
  private final int[] sizes;
  private final int width;

  /** Reads as far as the end of the header. */
  public IdxFile(InputStream content, Limits limits) throws IOException {
    in = content;
    this.limits = limits;
    Streams.checkNotForeign(in, limits);
    int magic = readInt();
    type = TYPES.get(magic >>> 8);
    sizes = new int[magic & 0xFF];
    if (type == null || sizes.length == 0) {
      throw limits.error(
          "it is not an IDX file: it starts with %08x, where IDX has the like of 00000803", magic);
    }
    double values = 1;
    for (int d = 0; d < sizes.length; d++) {
      sizes[d] = readInt();
      if (sizes[d] < 1) {
        throw limits.error(
            "it gives %d as the size of dimension %d; it is empty or damaged", sizes[d], d);
      }
      values *= d == 0 ? 1 : sizes[d];
    }
    double memory =
        sizes[0] * (values * (type == NumberType.UINT8 ? 1 : Double.BYTES) + ROW_OVERHEAD);
    long heap = Runtime.getRuntime().maxMemory();
    if (values * type.bytes() > Require.MAX_ARRAY_LENGTH || memory > heap) {
      throw limits.error(
          "it declares the sizes %s, too large for a heap of %d MiB; its header is damaged, or it needs a larger -Xmx",
          Text.list(Arrays.stream(sizes).boxed().toList()), heap >> 20);
    }
    width = (int) values;
  }

  private int readInt() throws IOException {
    byte[] bytes = in.readNBytes(Integer.BYTES);
    if (bytes.length < Integer.BYTES) {
      throw limits.error(
          "it is truncated: it ends within its IDX header; get a new copy of the file");
    }
    return ByteBuffer.wrap(bytes).getInt();
  }

  /** The rows of this file with the labels of another, which has this name. */
  public Dataset<Integer> labelledBy(IdxFile labels, Path name) throws IOException {
    if (labels.width != 1) {
      throw labels.limits.error(
          "it has %d values per row, but labels have one; %s",
          labels.width,
          width == 1
              ? "the files are swapped: give the images first, then the labels"
              : "give the label file second");
    } else if (sizes.length == 1) {
      throw limits.error("it has one dimension, as labels do; give the image file first");
    } else if (sizes[0] != labels.sizes[0]) {
      throw limits.error(
          "it has %d images, but %s has %d labels; give the two files of one set",
          sizes[0], name, labels.sizes[0]);
    }
    return Dataset.of(rows(), labels.labels());
  }

  private Rows rows() throws IOException {
    List<byte[]> raw = readRows();

    ImageShape shape = null;
    if (sizes.length == 3) {
      shape = ImageShape.grey(sizes[2], sizes[1]);
    } else if (sizes.length == 4 && (sizes[3] == 1 || sizes[3] == 3)) {
      shape = new ImageShape(sizes[2], sizes[1], sizes[3]);
      raw.replaceAll(row -> separateChannels(row, sizes[3], type.bytes()));
    } else if (sizes.length == 4 && (sizes[1] == 1 || sizes[1] == 3)) {
      shape = new ImageShape(sizes[3], sizes[2], sizes[1]);
    }
    Rows rows;
    if (type == NumberType.UINT8) {
      rows = Rows.of(ByteStorage.checked(raw.toArray(byte[][]::new)));
    } else {
      double[][] values = new double[raw.size()][];
      for (int i = 0; i < values.length; i++) {
        values[i] = decode(raw.set(i, null), i);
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

  private int[] labels() throws IOException {
    List<byte[]> raw = readRows();
    int[] labels = new int[raw.size()];
    for (int i = 0; i < labels.length; i++) {
      double value = decode(raw.get(i), i)[0];
      labels[i] = (int) value;
      if (labels[i] != value) {
        throw limits.error(
            "it has the label %s in row %d; labels must be whole numbers that fit an int",
            value, i);
      }
    }
    return labels;
  }

  /** Memory grows with the bytes that arrive, never with what the header promises. */
  private List<byte[]> readRows() throws IOException {
    List<byte[]> rows = new ArrayList<>();
    while (rows.size() < sizes[0]) {
      byte[] row = in.readNBytes(width * type.bytes());
      if (row.length < width * type.bytes()) {
        throw limits.error(
            "it is truncated: it holds %d of the %d rows that its header declares; get a new copy of the file",
            rows.size(), sizes[0]);
      }
      rows.add(row);
    }
    if (in.read() >= 0) {
      throw limits.error(
          "it goes on after the %d rows that its header declares; get a new copy of the file",
          sizes[0]);
    }
    return rows;
  }

  private double[] decode(byte[] row, int index) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(row);
    double[] values = new double[width];
    for (int j = 0; j < width; j++) {
      values[j] = type.get(buffer, j * type.bytes());
      if (!Double.isFinite(values[j])) {
        throw limits.error(
            "it has %s in row %d, column %d; values must be finite", values[j], index, j);
      }
    }
    return values;
  }
}
