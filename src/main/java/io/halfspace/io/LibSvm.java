package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.io.libsvm.LibSvmParser;
import io.halfspace.io.libsvm.LibSvmWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * Sparse rows as text, one to a line: {@code label [qid:n] index:value … [# comment]}.
 *
 * <p>An index is the column's identity: index 7 is column 7 whether the file counts from 0 or from
 * 1, so a training file and a test file always agree. A file that counts from 1 has an empty column
 * 0.
 */
public final class LibSvm {
  private LibSvm() {}

  /**
   * Reads a file, which may be gzipped. The labels {@code +1}, {@code 1} and {@code 1.0} are the
   * one class "1". Indices may come in any order; query ids and comments are skipped.
   *
   * @throws FileFormatException with the line, if the content is not LIBSVM text
   */
  public static Dataset<String> read(Path file) throws IOException {
    Limits limits = FileFormatException.limits(file);
    try (InputStream in = Streams.open(file, limits)) {
      return LibSvmParser.read(in, limits);
    }
  }

  /** Reads the rest of a stream in the same way, and leaves it open. */
  public static Dataset<String> read(InputStream in) throws IOException {
    Limits limits = FileFormatException.limits("the stream");
    return LibSvmParser.read(Streams.content(in, limits), limits);
  }

  /** Writes rows of numbers so that {@link #read} gives the same columns: column j is index j. */
  public static void write(Dataset<?> data, Path file) throws IOException {
    write(data, file, 0);
  }

  /**
   * Writes the non-zero values with all their digits, gzipped if the name ends in {@code .gz}. A
   * failure leaves an existing file as it was.
   *
   * @param firstIndex the index of column 0; LIBSVM and LIBLINEAR need 1 if that column has values
   */
  public static void write(Dataset<?> data, Path file, int firstIndex) throws IOException {
    Require.that(
        firstIndex == 0 || firstIndex == 1, "firstIndex must be 0 or 1, but is %d", firstIndex);
    Limits.checkUnweighted(data);
    LibSvmWriter.write(data, file, firstIndex);
  }
}
