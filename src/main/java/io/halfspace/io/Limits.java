package io.halfspace.io;

import io.halfspace.internal.Text;

/** What a reader refuses, so that a wrong or damaged file gives an error and not a full heap. */
final class Limits {
  /** The most bytes in a line of LIBSVM text, and the most characters in a CSV row. */
  static final int LINE_LENGTH = 64 << 20;

  /** The most distinct labels in a file. */
  static final int CLASSES = 100_000;

  /** The most columns in a CSV file. */
  static final int COLUMNS = 1 << 20;

  private static final double SHARE_OF_HEAP = 0.7;

  private final String source;
  private final long heap;
  private long claimed;

  /** Limits for reading the named file into a heap of this many bytes. */
  Limits(Object source, long heap) {
    this.source = source.toString();
    this.heap = heap;
  }

  /** Limits for reading the named file in this JVM. */
  Limits(Object source) {
    this(source, Runtime.getRuntime().maxMemory());
  }

  /** Counts bytes that the reader is about to hold; negative for bytes that it lets go. */
  void claim(long bytes) throws FileFormatException {
    claimed += bytes;
    if (claimed > SHARE_OF_HEAP * heap) {
      throw error(
          "it needs over %d MiB of memory, too much for a heap of %d MiB; if the file is sound, raise -Xmx",
          claimed >> 20, heap >> 20);
    }
  }

  /** The most characters in a CSV row, of which the parser holds several copies. */
  int rowLength() {
    return (int) Math.min(LINE_LENGTH, heap / 64);
  }

  /** The most columns in a CSV file. */
  int columns() {
    return (int) Math.min(COLUMNS, heap / 1024);
  }

  /** Refuses more classes than the limit. */
  void checkClasses(int count) throws FileFormatException {
    if (count > CLASSES) {
      throw error(
          "it has more than the limit of %d different labels; a label must name a class, not a row or a measurement",
          CLASSES);
    }
  }

  /** An error about the file as a whole. */
  FileFormatException error(String format, Object... arguments) {
    return new FileFormatException("Cannot read " + source + ": " + Text.format(format, arguments));
  }
}
