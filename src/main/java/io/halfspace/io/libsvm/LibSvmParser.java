package io.halfspace.io.libsvm;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads one LIBSVM file, straight from its bytes. */
public final class LibSvmParser {
  private static final Pattern WORD =
      Pattern.compile("[^\\p{Cc}\\p{Z}:,;#\"\\uFEFF\\uFFFD]{1,256}");
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
  private static final int BYTES_PER_ROW = 88;
  private static final int BYTES_PER_VALUE = 12;

  private final Limits limits;
  private final List<int[]> rowIndices = new ArrayList<>();
  private final List<double[]> rowValues = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();
  private final Map<String, String> classOfSpelling = new HashMap<>();
  private byte[] text = new byte[1 << 16];
  private int at;
  private long line = 1;
  private long lastRow;
  private int width;
  private int[] indices = new int[64];
  private double[] values = new double[64];

  private LibSvmParser(Limits limits) {
    this.limits = limits;
  }

  static boolean isLabel(String label) {
    return WORD.matcher(label).matches();
  }

  /** Reads the content of a file to its end. */
  public static Dataset<String> read(InputStream content, Limits limits) throws IOException {
    Streams.checkNotForeign(content, limits);
    return new LibSvmParser(limits).read(content);
  }

  private Dataset<String> read(InputStream in) throws IOException {
    int filled = in.readNBytes(text, 0, text.length);
    at = Arrays.equals(text, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
    while (filled == text.length) {
      // The last byte waits for the next round, since it may be the first half of a CRLF.
      int end = filled - 1;
      while (end > at && !endsLine(text[end - 1])) {
        end--;
      }
      readLines(end);
      filled -= at;
      System.arraycopy(text, at, text, 0, filled);
      at = 0;
      if (filled == text.length) {
        growText();
      }
      filled += in.readNBytes(text, filled, text.length - filled);
    }
    text = Arrays.copyOf(text, filled + 2);
    text[filled] = '\n';
    readLines(filled + 1);
    if (labels.isEmpty()) {
      throw limits.error("it has no rows");
    } else if (width == 0) {
      throw limits.error("no line has an index:value pair, so this is not LIBSVM text");
    }
    return Dataset.of(
        Rows.of(
            new SparseStorage(
                rowIndices.toArray(new int[0][]), rowValues.toArray(new double[0][]), width)),
        labels);
  }

  private void growText() throws IOException {
    if (text.length >= Limits.LINE_LENGTH) {
      throw error("it is longer than the limit of %d MiB", Limits.LINE_LENGTH >> 20);
    }
    limits.claim(3L * text.length); // the old and the new buffer exist together
    text = Arrays.copyOf(text, 2 * text.length);
  }

  private void readLines(int end) throws IOException {
    Team.stopIfInterrupted();
    while (at < end) {
      if (hasToken()) {
        labels.add(readLabel());
        readPairs();
        lastRow = line;
      }
      while (!endsLine(text[at])) {
        at++;
      }
      at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
      line++;
    }
    limits.checkBlankLines(lastRow, line);
  }

  /** Skips blanks, and tells whether the line goes on. */
  private boolean hasToken() {
    while (text[at] == ' ' || text[at] == '\t') {
      at++;
    }
    return !endsLine(text[at]) && text[at] != '#';
  }

  private int tokenEnd(int from) {
    int end = from;
    while (text[end] > '#' || !endsToken(text[end])) {
      end++;
    }
    return end;
  }

  private static boolean endsToken(byte next) {
    return next == ' ' || next == '\t' || next == '#' || endsLine(next);
  }

  private static boolean endsLine(byte next) {
    return next == '\n' || next == '\r';
  }

  private String takeToken(int from) {
    at = tokenEnd(from);
    return new String(text, from, Math.min(at - from, 1024), StandardCharsets.UTF_8);
  }

  private String readLabel() throws IOException {
    String spelling = takeToken(at);
    String known = classOfSpelling.get(spelling);
    if (known != null) {
      return known;
    }
    if (spelling.contains("\uFFFD") || spelling.contains("\0")) {
      throw error("it is not UTF-8 text; save the file as UTF-8");
    } else if (!isLabel(spelling)) {
      throw error(
          "it starts with %s, which is not one label; write a label, then index:value pairs, with spaces between",
          Text.quote(spelling));
    } else if (!labels.isEmpty()
        && Decimals.isNumeral(spelling) != Decimals.isNumeral(labels.get(0))) {
      throw error(
          "its label is %s, but the first label is %s; labels must be all numbers or all words",
          Text.quote(spelling), Text.quote(labels.get(0)));
    }
    String name = Decimals.canonical(spelling);
    classOfSpelling.put(spelling, name);
    limits.checkClasses(classOfSpelling.size());
    limits.claim(256 + 2L * (spelling.length() + name.length()));
    return name;
  }

  private void readPairs() throws IOException {
    int count = 0;
    boolean tidy = true;
    while (hasToken()) {
      int start = at;
      int colon = start;
      long index = 0;
      while (text[colon] >= '0' && text[colon] <= '9' && index < SparseStorage.MAX_COLUMNS) {
        index = index * 10 + text[colon++] - '0';
      }
      at = tokenEnd(colon);
      boolean indexed = colon > start && text[colon] == ':' && index < SparseStorage.MAX_COLUMNS;
      double value = indexed ? Decimals.parse(text, colon + 1, at) : Double.NaN;
      if (!Double.isFinite(value)) {
        refuseUnlessQueryId(takeToken(start), index);
        continue;
      }
      if (count == indices.length) {
        limits.claim(3L * BYTES_PER_VALUE * count);
        indices = Arrays.copyOf(indices, 2 * count);
        values = Arrays.copyOf(values, 2 * count);
      }
      tidy &= value != 0 && (count == 0 || indices[count - 1] < index);
      indices[count] = (int) index;
      values[count++] = value;
      width = Math.max(width, (int) index + 1);
    }
    if (!tidy) {
      count = sortAndDropZeros(count);
    }
    limits.claim(BYTES_PER_ROW + (long) BYTES_PER_VALUE * count);
    rowIndices.add(Arrays.copyOf(indices, count));
    rowValues.add(Arrays.copyOf(values, count));
  }

  private void refuseUnlessQueryId(String token, long index) throws IOException {
    if (index >= SparseStorage.MAX_COLUMNS) {
      throw error(
          "the index of %s is above the limit of %d; renumber the columns",
          Text.quote(token), SparseStorage.MAX_COLUMNS - 1);
    } else if (!token.startsWith("qid:") || !Decimals.isNumeral(token.substring(4))) {
      throw error(
          "%s is not index:value; write a whole number from 0, a colon and a finite number, as in 7:0.5",
          Text.quote(token));
    }
  }

  private int sortAndDropZeros(int count) throws IOException {
    int[] sortedIndices = Arrays.copyOf(indices, count);
    double[] sortedValues = Arrays.copyOf(values, count);
    try {
      SparseStorage.sortAndCheck(sortedIndices, sortedValues);
    } catch (IllegalArgumentException e) {
      throw error("%s", e.getMessage());
    }
    int kept = 0;
    for (int k = 0; k < count; k++) {
      if (sortedValues[k] != 0) {
        indices[kept] = sortedIndices[k];
        values[kept++] = sortedValues[k];
      }
    }
    return kept;
  }

  private IOException error(String format, Object... arguments) {
    return limits.error("line %d: %s", line, Text.format(format, arguments));
  }
}
