package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Tables as text, separated by commas, semicolons, tabs or bars, and possibly gzipped.
 *
 * <p>Each column is read as numbers, categories or free text, by what its cells hold; a trainer
 * encodes them and fills the gaps. What is ambiguous, such as a word in a column of numbers, is a
 * {@link FileFormatException} that names the line, the column and the remedy.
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
    return new CsvTable(FileFormatException.limits(file), Optional.of(labelColumn), options)
        .readLabelled(file);
  }

  /** Reads a file with a header and no labels, to predict its rows. */
  public static Rows readRows(Path file) throws IOException {
    return readRows(file, CsvOptions.defaults());
  }

  /** Reads a file with no labels. Options about columns that it lacks have no effect. */
  public static Rows readRows(Path file, CsvOptions options) throws IOException {
    return new CsvTable(FileFormatException.limits(file), Optional.empty(), options).readRows(file);
  }
}
