package io.halfspace.io.file;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** What files cannot hold. A wrong or damaged one thus gives an error, and not a full heap. */
public final class Limits {
  /** The most bytes in a line of LIBSVM text, and the most characters in a CSV row. */
  public static final int LINE_LENGTH = 64 << 20;

  /** The most distinct labels in a file. */
  public static final int CLASSES = 100_000;

  /** The most columns in a CSV file. */
  private static final int COLUMNS = 1 << 20;

  /** The most lines with no data between two rows: twice the rows of a spreadsheet. */
  static final int BLANK_LINES = 1 << 21;

  private static final double SHARE_OF_HEAP = 0.7;

  /** For buffers and for the JVM's own objects. */
  private static final long RESERVED = 4 << 20;

  private final String source;
  private final Function<String, IOException> errors;
  private final long heap = Runtime.getRuntime().maxMemory();

  /** Shared with the limits of this file's parts. */
  private final AtomicLong claimed;

  private Limits(String source, Function<String, IOException> errors, AtomicLong claimed) {
    this.source = source;
    this.errors = errors;
    this.claimed = claimed;
  }

  /** Limits for reading the named file in this JVM, with a maker of errors from their messages. */
  public Limits(Object source, Function<String, IOException> errors) {
    this(source.toString(), errors, new AtomicLong());
  }

  /** The same limits for another file, which is held in memory together with this one. */
  public Limits beside(Object other) {
    return new Limits(other.toString(), errors, claimed);
  }

  /** The same limits, with errors that also say which part of the file is at fault. */
  public Limits part(String name) {
    return beside(source + ": " + name);
  }

  /** Counts bytes that the reader is about to hold; negative for bytes that it lets go. */
  public void claim(long bytes) throws IOException {
    if (claimed.addAndGet(bytes) > SHARE_OF_HEAP * heap - RESERVED) {
      throw error(
          "it needs over %d MiB of memory, too much for a heap of %d MiB; if the file is sound, raise -Xmx",
          claimed.get() >> 20, heap >> 20);
    }
  }

  /** The most characters in a CSV row, of which the parser holds several copies. */
  public int rowLength() {
    return (int) Math.min(LINE_LENGTH, heap / 64);
  }

  /** The most columns in a CSV file. */
  public int columns() {
    return (int) Math.min(COLUMNS, heap / 1024);
  }

  /** Refuses a line too far from the last row, as in a small gzip file of endless line breaks. */
  public void checkBlankLines(long lastRow, long line) throws IOException {
    if (line - lastRow > BLANK_LINES) {
      throw error(
          "after line %d it has more than the limit of %d lines with no data; remove them",
          lastRow, BLANK_LINES);
    }
  }

  /** Refuses more classes than the limit. */
  public void checkClasses(int count) throws IOException {
    if (count > CLASSES) {
      throw error(
          "it has more than the limit of %d different labels; a label must name a class, not a row or a measurement",
          CLASSES);
    }
  }

  /** Refuses to lose row weights by writing a format that has none. */
  public static void checkUnweighted(Dataset<?> data) {
    Require.that(
        Arrays.stream(data.rowWeights()).allMatch(weight -> weight == 1),
        "This format cannot hold row weights; write Dataset.of(data.rows(), data.labels()) to go without");
  }

  /** An error about the file as a whole. */
  public IOException error(String format, Object... arguments) {
    return errors.apply("Cannot read " + source + ": " + Text.format(format, arguments));
  }

  /** The refusal of a CSV row with more than {@link #columns} cells. */
  public IOException tooManyColumns(long line) {
    return error(
        "line %d has more than the limit of %d columns%s",
        line, columns(), columns() < COLUMNS ? " for this heap; raise -Xmx" : "");
  }

  /** The refusal of a CSV row with more than {@link #rowLength} characters. */
  public IOException rowTooLong(long line) {
    return error(
        "line %d is longer than the limit of %d characters%s; check its quotes and line ends",
        line, rowLength(), rowLength() < LINE_LENGTH ? " for this heap" : "");
  }
}
