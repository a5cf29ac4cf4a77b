package io.halfspace.io.libsvm;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.io.npy.LabelType;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.GZIPOutputStream;

/** Writes one LIBSVM file. */
public final class LibSvmWriter {
  private LibSvmWriter() {}

  /** Writes column j as the index {@code firstIndex + j}. */
  public static void write(Dataset<?> data, Path file, int firstIndex) throws IOException {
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
              && readBack.add(Decimals.canonical(label))
              && Decimals.isNumeral(label) == Decimals.isNumeral(labels.get(0)),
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
      int[] columns = sparse == null ? everyColumn : sparse.indices(i).clone();
      double[] values = sparse == null ? rows.row(i) : sparse.values(i);
      if (sparse != null) {
        SparseStorage.sortAndCheck(columns, values); // LIBSVM needs ascending indices
      }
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
