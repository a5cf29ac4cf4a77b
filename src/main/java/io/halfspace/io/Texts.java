package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.io.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads labelled texts, as {@link Dataset#ofTexts} holds them. For a table, see {@link Csv}. */
public final class Texts {
  private Texts() {}

  /**
   * A folder with one subfolder per class, whose name is the label. Each file at any depth below it
   * is one text in UTF-8. Files are read in the order of their paths, and hidden ones passed over.
   *
   * @throws FileFormatException if a file is not text, or a class has no files
   */
  public static Dataset<String> readFolder(Path folder) throws IOException {
    return readFolder(folder, StandardCharsets.UTF_8);
  }

  /** The same for files in another charset. */
  public static Dataset<String> readFolder(Path folder, Charset charset) throws IOException {
    return TextFiles.readFolder(folder, charset, FileFormatException.limits(folder));
  }

  /**
   * A file of fastText's lines, such as {@code __label__spam Win a prize}, which may be gzipped.
   *
   * @throws FileFormatException if a line has no label, or more than one
   */
  public static Dataset<String> readFastText(Path file) throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return TextFiles.readFastText(in, limits);
    }
  }
}
