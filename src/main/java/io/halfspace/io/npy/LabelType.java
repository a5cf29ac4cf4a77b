package io.halfspace.io.npy;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.storage.NumberType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The kinds of label that a file can hold, and their form as a .npy array. */
public enum LabelType {
  /** Texts. */
  STRING(String.class),
  /** Integers. */
  INTEGER(Integer.class),
  /** Longs. */
  LONG(Long.class),
  /** Booleans. */
  BOOLEAN(Boolean.class),
  /** The constants of an enum, by name. */
  ENUM(Enum.class);

  private static final int LONGEST_TEXT = 1 << 16;
  private static final int BYTES_PER_ROW = 16;

  private final Class<?> javaType;

  LabelType(Class<?> javaType) {
    this.javaType = javaType;
  }

  /** The type of labels of this class. */
  public static LabelType of(Class<?> type) {
    for (LabelType candidate : values()) {
      if (candidate.javaType.isAssignableFrom(Require.boxed(type))) {
        return candidate;
      }
    }
    throw Require.failure(
        "A file holds labels of type String, Integer, Long or Boolean, or enums, but not %s; convert them with Dataset.mapLabels",
        type.getSimpleName());
  }

  /** The type of these classes, after checking that each can be written. */
  public static LabelType of(List<?> classes) {
    LabelType type = of(classes.get(0).getClass());
    for (int c = 0; type == STRING && c < classes.size(); c++) {
      String label = text(classes.get(c));
      Require.that(
          !label.endsWith("\0") && label.length() <= LONGEST_TEXT,
          "The label %s ends in NUL or has over %d characters, so it cannot be saved; rename it with Dataset.mapLabels",
          Text.quote(label),
          LONGEST_TEXT);
    }
    return type;
  }

  /** A label as a file names it. */
  public static String text(Object label) {
    return label instanceof Enum<?> constant ? constant.name() : label.toString();
  }

  /** Whether the labels are saved as text. */
  public boolean isText() {
    return this == STRING || this == ENUM;
  }

  /** The class that labels of this type have when the caller names none. */
  public Class<?> plainType() {
    return isText() ? String.class : javaType;
  }

  /** Writes labels of this type as a whole .npy array. */
  public void write(List<?> labels, OutputStream out) throws IOException {
    int longest =
        isText() ? labels.stream().mapToInt(label -> text(label).length()).reduce(1, Math::max) : 0;
    String dtype =
        isText() ? "<U" + longest : this == BOOLEAN ? "|b1" : this == LONG ? "<i8" : "<i4";
    NpyHeader header = NpyHeader.of(dtype, labels.size());
    header.write(out);
    ByteBuffer element = ByteBuffer.allocate(header.elementBytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (Object label : labels) {
      Arrays.fill(element.clear().array(), (byte) 0);
      switch (this) {
        case INTEGER -> element.putInt((Integer) label);
        case LONG -> element.putLong((Long) label);
        case BOOLEAN -> element.put((byte) ((Boolean) label ? 1 : 0));
        default -> text(label).codePoints().forEach(element::putInt);
      }
      out.write(element.array());
    }
  }

  /** Reads what follows the header, as text or as longs. Equal labels are one object. */
  public static List<Object> readValues(NpyHeader header, InputStream in, Limits limits)
      throws IOException {
    if (header.shape().isEmpty()
        || header.width() != 1
        || header.rows() > Require.MAX_ARRAY_LENGTH) {
      throw limits.error(
          "it has the shape %s, but labels are one to a row; give the features first, and use argmax(axis=1) on one-hot labels",
          header.shape());
    }
    limits.claim(BYTES_PER_ROW * header.rows());
    ByteBuffer element = ByteBuffer.allocate(header.elementBytes()).order(header.order());
    NumberType type = header.numberType();
    Map<Object, Object> distinct = new HashMap<>();
    List<Object> labels = new ArrayList<>();
    while (labels.size() < header.rows()) {
      NpyArrays.readFully(in, element.array(), element.capacity(), header, limits);
      Object label =
          type == null
              ? text(element, header, limits)
              : whole(element, type, labels.size(), limits);
      Object known = distinct.putIfAbsent(label, label);
      if (known == null) {
        limits.claim(128 + element.capacity());
        limits.checkClasses(distinct.size());
      }
      labels.add(known == null ? label : known);
    }
    NpyArrays.checkEnd(in, header, limits);
    return labels;
  }

  private static String text(ByteBuffer element, NpyHeader header, Limits limits)
      throws IOException {
    boolean wide = header.dtype().charAt(1) == 'U';
    int[] characters = new int[element.capacity() / (wide ? 4 : 1)];
    int length = 0;
    for (int k = 0; k < characters.length; k++) {
      characters[k] = wide ? element.getInt(4 * k) : element.get(k);
      if (!Character.isValidCodePoint(characters[k])) {
        throw limits.error(
            "a label is not %s text; save the labels with dtype str", wide ? "Unicode" : "ASCII");
      }
      length = characters[k] == 0 ? length : k + 1;
    }
    return new String(characters, 0, length);
  }

  private static Long whole(ByteBuffer element, NumberType type, int row, Limits limits)
      throws IOException {
    double value = type.get(element, 0);
    if (type == NumberType.INT64 || (type == NumberType.UINT64 && element.getLong(0) >= 0)) {
      return element.getLong(0);
    } else if (value != Math.rint(value) || Math.abs(value) >= 0x1p63) {
      throw limits.error(
          "the label of row %d is %s; labels must be whole numbers or text", row, value);
    }
    return (long) value;
  }

  /** A value from {@link #readValues} as the caller's type. Only the caller names a class. */
  public static <L> L convert(Object value, Class<L> asked, Limits limits) throws IOException {
    Class<L> type = Require.boxed(asked);
    Object label =
        switch (of(type)) {
          case STRING -> value.toString();
          case LONG -> value;
          case INTEGER ->
              value instanceof Long n && n == n.intValue() ? (Object) n.intValue() : null;
          case BOOLEAN -> value instanceof Long n && (n == 0 || n == 1) ? (Object) (n == 1) : null;
          case ENUM ->
              Stream.ofNullable(type.getEnumConstants())
                  .flatMap(Arrays::stream)
                  .filter(constant -> text(constant).equals(value))
                  .findFirst()
                  .orElse(null);
        };
    if (!type.isInstance(label)) {
      throw limits.error(
          "it has the label %s, which is no %s; ask for %s.class",
          Text.quote(value.toString()), type.getSimpleName(), value.getClass().getSimpleName());
    }
    return type.cast(label);
  }
}
