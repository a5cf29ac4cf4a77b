package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.io.csv.CsvTable;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Tables as text, separated by commas, semicolons, tabs or bars, and possibly gzipped.
 *
 * <p>Each column is read as numbers, dates, categories or free text, by what its cells hold. What
 * is ambiguous in a file with labels, such as a word in a column of numbers, is a {@link
 * FileFormatException} that names the line, the column and the remedy. A trained model reads each
 * cell as it read the column in training, so a file to predict needs no options about its cells.
 */
public final class Csv {
  private Csv() {}

  /** Reads a file with a header, in which the named column holds the labels. */
  public static Dataset<String> read(Path file, String labelColumn) throws IOException {
    return read(file, labelColumn, CsvOptions.defaults());
  }

  /** Reads a file in which the named column holds the labels. */
  public static Dataset<String> read(Path file, String labelColumn, CsvOptions options)
      throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return CsvTable.read(in, labelColumn, options.settings(), limits);
    }
  }

  /** Reads the rest of a stream with a header and labels, and leaves it open. */
  public static Dataset<String> read(InputStream in, String labelColumn) throws IOException {
    return read(in, labelColumn, CsvOptions.defaults());
  }

  /** Reads the rest of a stream with labels, and leaves it open. */
  public static Dataset<String> read(InputStream in, String labelColumn, CsvOptions options)
      throws IOException {
    Limits limits = FileFormatException.limits("the stream");
    return CsvTable.read(Streams.content(in, limits), labelColumn, options.settings(), limits);
  }

  /** Reads a file with a header and no labels, to predict its rows. A row of gaps is a row. */
  public static Rows readRows(Path file) throws IOException {
    return readRows(file, CsvOptions.defaults());
  }

  /** Reads a file with no labels. Options about columns that it lacks have no effect. */
  public static Rows readRows(Path file, CsvOptions options) throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return CsvTable.readRows(in, options.settings(), limits);
    }
  }

  /** Reads the rest of a stream with a header and no labels, and leaves it open. */
  public static Rows readRows(InputStream in) throws IOException {
    return readRows(in, CsvOptions.defaults());
  }

  /** Reads the rest of a stream with no labels, and leaves it open. */
  public static Rows readRows(InputStream in, CsvOptions options) throws IOException {
    Limits limits = FileFormatException.limits("the stream");
    return CsvTable.readRows(Streams.content(in, limits), options.settings(), limits);
  }
}
