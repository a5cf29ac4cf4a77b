package io.halfspace.io.npy;

import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.storage.NumberType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The start of a NumPy array file.
 *
 * @param dtype NumPy's name of the element type, such as {@code <f8}
 * @param fortran whether the first index varies fastest
 * @param shape the length along each axis
 */
public record NpyHeader(String dtype, boolean fortran, List<Long> shape) {
  private static final byte[] MAGIC = "\u0093NUMPY".getBytes(StandardCharsets.ISO_8859_1);
  private static final int LONGEST = 1 << 16;
  private static final int ALIGNMENT = 64;
  private static final Pattern DTYPE = Pattern.compile("['\"]descr['\"] *: *(\\[|['\"]([^'\"]*))");
  private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"] *: *(True|False)");
  private static final Pattern SHAPE =
      Pattern.compile("['\"]shape['\"] *: *\\(((?: *\\d{1,18}L? *,){0,32}(?: *\\d{1,18}L?)?) *\\)");
  private static final Pattern TEXT = Pattern.compile("([<>]U|\\|S)[1-9]\\d{0,5}");
  private static final Map<String, NumberType> NUMBERS =
      Map.ofEntries(
          Map.entry("b1", NumberType.BOOLEAN),
          Map.entry("i1", NumberType.INT8),
          Map.entry("u1", NumberType.UINT8),
          Map.entry("i2", NumberType.INT16),
          Map.entry("u2", NumberType.UINT16),
          Map.entry("i4", NumberType.INT32),
          Map.entry("u4", NumberType.UINT32),
          Map.entry("i8", NumberType.INT64),
          Map.entry("u8", NumberType.UINT64),
          Map.entry("f2", NumberType.FLOAT16),
          Map.entry("f4", NumberType.FLOAT32),
          Map.entry("f8", NumberType.FLOAT64));

  /** A header for values in row order. */
  public static NpyHeader of(String dtype, long... shape) {
    return new NpyHeader(dtype, false, Arrays.stream(shape).boxed().toList());
  }

  /** Reads exactly the header, of an array of numbers or of text. */
  public static NpyHeader read(InputStream in, Limits limits) throws IOException {
    byte[] start = Arrays.copyOf(in.readNBytes(MAGIC.length + 2), MAGIC.length + 2);
    if (!Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw limits.error(
          "it is not a .npy file; write it with numpy.save, and unpack it if it is a .npz or is compressed");
    }
    int version = start[MAGIC.length];
    if (version < 1 || version > 3) {
      throw limits.error("it has .npy version %d, but only 1 to 3 are known", version);
    }
    byte[] size = Arrays.copyOf(in.readNBytes(version == 1 ? 2 : 4), 4);
    int length = ByteBuffer.wrap(size).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (length < 0 || length > LONGEST) {
      throw limits.error(
          "its .npy header is damaged, or longer than the limit of %d bytes", LONGEST);
    }
    String text = new String(in.readNBytes(length), StandardCharsets.ISO_8859_1);
    Matcher dtype = DTYPE.matcher(text);
    Matcher order = ORDER.matcher(text);
    Matcher shape = SHAPE.matcher(text);
    if (text.length() < length || !dtype.find() || !order.find() || !shape.find()) {
      throw limits.error("its .npy header is truncated or damaged: %s", Text.quote(text));
    }
    NpyHeader header =
        new NpyHeader(
            Objects.toString(dtype.group(2), "a record"),
            order.group(1).equals("True"),
            Pattern.compile("\\d+")
                .matcher(shape.group(1))
                .results()
                .map(n -> Long.valueOf(n.group()))
                .toList());
    if (!header.isText() && header.numberType() == null) {
      throw limits.error(
          "its dtype is %s, which is neither numbers nor text%s; convert the array with astype(float) or astype(str)",
          Text.quote(header.dtype), header.dtype.endsWith("O") ? " but pickled objects" : "");
    }
    return header;
  }

  /** Writes the header, in version 1 of the format. */
  public void write(OutputStream out) throws IOException {
    String sizes = shape.stream().map(String::valueOf).collect(Collectors.joining(", "));
    String text =
        Text.format(
            "{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }",
            dtype, fortran ? "True" : "False", shape.size() == 1 ? sizes + "," : sizes);
    text += " ".repeat(Math.floorMod(-(MAGIC.length + 5 + text.length()), ALIGNMENT)) + "\n";
    out.write(MAGIC);
    out.write(new byte[] {1, 0, (byte) text.length(), (byte) (text.length() >> 8)});
    out.write(text.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** Whether the elements are texts. */
  public boolean isText() {
    return TEXT.matcher(dtype).matches();
  }

  /** Null unless the elements are numbers. */
  public NumberType numberType() {
    return dtype.matches("[<>]..|\\|.1") ? NUMBERS.get(dtype.substring(1)) : null;
  }

  /** The order of an element's bytes. */
  public ByteOrder order() {
    return dtype.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }

  /** The size of an element. */
  public int elementBytes() {
    return isText()
        ? Integer.parseInt(dtype.substring(2)) * (dtype.charAt(1) == 'U' ? 4 : 1)
        : numberType().bytes();
  }

  /** The length of the first axis. */
  public long rows() {
    return shape.isEmpty() ? 0 : shape.get(0);
  }

  /** The number of elements for each index of the first axis, or the greatest long. */
  public long width() {
    return (long) shape.stream().skip(1).mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
  }
}
