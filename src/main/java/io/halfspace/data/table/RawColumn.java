package io.halfspace.data.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** A column's cells as UTF-8, held until all are there and their kind can be told. */
public final class RawColumn {
  /** Ends each cell; UTF-8 never holds this byte. */
  private static final byte END = (byte) 0xFF;

  private final String name;
  private final Source source;
  private byte[] bytes = new byte[0];
  private int length;
  private boolean hasPoint;
  private boolean hasComma;

  /** An empty column. */
  public RawColumn(String name, Source source) {
    this.name = name;
    this.source = source;
  }

  /** The heading. */
  public String name() {
    return name;
  }

  /** Appends a cell that has been through {@link Spelling#clean}. */
  public void add(String cell) {
    reserve(3L * cell.length() + 1);
    int start = length;
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c > 127) {
        byte[] encoded = cell.getBytes(StandardCharsets.UTF_8);
        System.arraycopy(encoded, 0, bytes, start, encoded.length);
        length = start + encoded.length;
        break;
      }
      hasPoint |= c == '.';
      hasComma |= c == ',';
      bytes[length++] = (byte) c;
    }
    bytes[length++] = END;
  }

  private void reserve(long more) {
    if (length + more > bytes.length) {
      if (length + more > Require.MAX_ARRAY_LENGTH) {
        throw Require.failure(
            "the column %s holds more than the limit of 2 GiB of text", Text.quote(name));
      }
      int capacity = (int) Math.min(Require.MAX_ARRAY_LENGTH, (length + more) * 3 / 2);
      source.claim(capacity);
      int released = bytes.length;
      bytes = Arrays.copyOf(bytes, capacity);
      source.claim(-released);
    }
  }

  /** The decimal mark that the cells would have if they were plain numbers; empty for none. */
  Optional<DecimalMark> mark() {
    return hasPoint
        ? Optional.of(DecimalMark.POINT)
        : hasComma ? Optional.of(DecimalMark.COMMA) : Optional.empty();
  }

  /**
   * The quick way for the usual column: parses into column {@code j} if every cell is a gap or a
   * plain number, and the {@link #mark} cannot be a separator of thousands.
   */
  boolean parsePlain(double[][] cells, int j) {
    if (hasPoint && hasComma) {
      return false;
    }
    byte[] text = hasComma ? Arrays.copyOf(bytes, length) : bytes;
    for (int i = 0; hasComma && i < length; i++) {
      text[i] = text[i] == ',' ? (byte) '.' : text[i];
    }
    boolean markIsDecimal = mark().isEmpty();
    boolean numericGaps =
        source.gaps().stream().anyMatch(gap -> !Double.isNaN(Decimals.parse(gap)));
    for (int row = 0, from = 0; from < length; row++) {
      int to = end(from);
      double value = Decimals.parse(text, from, to);
      if ((numericGaps || !Double.isFinite(value)) && source.gaps().contains(text(from, to))) {
        value = Double.NaN;
      } else if (!Double.isFinite(value)) {
        return false;
      } else if (!markIsDecimal) {
        String cell = text(from, to);
        markIsDecimal =
            Double.isNaN((hasComma ? DecimalMark.POINT : DecimalMark.COMMA).parse(cell));
      }
      cells[row][j] = value;
      from = to + 1;
    }
    return markIsDecimal;
  }

  /** Lists the distinct cells, and writes each cell's place in that list into column {@code j}. */
  Survey survey(double[][] cells, int j) {
    Survey survey = new Survey(name, source);
    for (int row = 0, from = 0; from < length; row++) {
      int to = end(from);
      String cell = text(from, to);
      cells[row][j] = source.gaps().contains(cell) ? Double.NaN : survey.add(cell, row);
      from = to + 1;
    }
    return survey;
  }

  /** Lets go of the cells. */
  void clear() {
    source.claim(-bytes.length);
    bytes = new byte[0];
    length = 0;
  }

  private int end(int from) {
    int to = from;
    while (bytes[to] != END) {
      to++;
    }
    return to;
  }

  private String text(int from, int to) {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }
}
