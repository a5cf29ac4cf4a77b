package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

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
    try (InputStream in = Streams.open(file)) {
      return new LibSvmParser(new Limits(file)).read(in);
    }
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
    List<String> labels = labels(data.classes());
    AtomicFile.write(
        file,
        out -> {
          if (file.toString().toLowerCase(Locale.ROOT).endsWith(".gz")) {
            GZIPOutputStream gzip = new GZIPOutputStream(out, 1 << 16);
            writeRows(data, labels, firstIndex, gzip);
            gzip.finish();
          } else {
            writeRows(data, labels, firstIndex, out);
          }
        });
  }

  /** The classes as text, provided that they read back as the same number of classes. */
  private static List<String> labels(List<?> classes) {
    List<String> labels = new ArrayList<>();
    Set<String> readBack = new HashSet<>();
    for (Object value : classes) {
      String label = LabelType.text(value);
      labels.add(label);
      Require.that(
          LibSvmParser.isLabel(label)
              && readBack.add(LibSvmParser.className(label))
              && LibSvmParser.isNumeral(label) == LibSvmParser.isNumeral(labels.get(0)),
          "LIBSVM labels must be all different numbers or all single words, but %s is among %s; rename them with mapLabels",
          Text.quote(label),
          Text.list(classes));
    }
    return labels;
  }

  private static void writeRows(
      Dataset<?> data, List<String> labels, int firstIndex, OutputStream out) throws IOException {
    Storage rows = data.rows().storage();
    SparseStorage sparse = rows instanceof SparseStorage held ? held : null;
    int[] everyColumn = sparse == null ? Shuffle.range(0, rows.width()) : null;
    int[] classOfRow = data.classIndices();
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < rows.size(); i++) {
      int[] columns = sparse == null ? everyColumn : sparse.indices(i);
      double[] values = sparse == null ? rows.row(i) : sparse.values(i);
      line.setLength(0);
      line.append(labels.get(classOfRow[i]));
      for (int k = 0; k < values.length; k++) {
        if (!Double.isFinite(values[k])) {
          throw Storage.notFinite(i, columns[k], values[k]);
        } else if (values[k] != 0) {
          line.append(' ').append(columns[k] + firstIndex);
          line.append(':').append(Decimals.format(values[k]));
        }
      }
      out.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }
  }
}
