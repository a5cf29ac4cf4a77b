package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import io.halfspace.io.npy.LabelType;
import io.halfspace.io.npy.NpyArrays;
import io.halfspace.io.npy.NpyHeader;
import io.halfspace.io.npy.NpyMatrix;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * NumPy's {@code .npy} files, as {@code numpy.save} writes them.
 *
 * <p>Features are memory-mapped, so they may be larger than the heap; the file must not change
 * while its rows are in use. The first axis counts the rows, and the others are flattened as {@code
 * x.reshape(len(x), -1)} does. An array in Fortran order is first copied to a temporary file.
 */
public final class Npy {

  private Npy() {}

  /** Maps a file of features, and reads a file of labels that are whole numbers. */
  public static Dataset<Integer> read(Path features, Path labels) throws IOException {
    return read(features, labels, Integer.class);
  }

  /** The same for labels of type String, Integer, Long or Boolean, or an enum by name. */
  public static <L> Dataset<L> read(Path features, Path labels, Class<L> labelType)
      throws IOException {
    Limits limits = FileFormatException.limits(labels);
    List<Object> values;
    try (InputStream in = Streams.open(labels, limits)) {
      values = LabelType.readValues(NpyHeader.read(in, limits), in, limits);
    }
    Rows rows = readRows(features);
    if (rows.size() != values.size()) {
      throw limits.error(
          "it has %d labels, but %s has %d rows; give one label per row",
          values.size(), features, rows.size());
    }
    Map<Object, L> converted = new HashMap<>();
    for (Object value : new HashSet<>(values)) {
      converted.put(value, LabelType.convert(value, labelType, limits));
    }
    return Dataset.of(rows, values).mapLabels(converted::get);
  }

  /** Maps a file of features: booleans, integers or floats of any size and byte order. */
  public static Rows readRows(Path features) throws IOException {
    return Rows.of(NpyMatrix.map(features, FileFormatException.limits(features)));
  }

  /**
   * Writes rows of numbers as a matrix of doubles, and their labels as a vector. A failure leaves
   * both files as they were.
   */
  public static void write(Dataset<?> data, Path features, Path labels) throws IOException {
    LabelType type = LabelType.of(data.classes());
    Limits.checkUnweighted(data);
    Rows rows = data.rows();
    AtomicFile.Content matrix =
        out -> {
          NpyHeader.of(NpyArrays.DOUBLES, rows.size(), rows.schema().width()).write(out);
          for (int i = 0; i < rows.size(); i++) {
            NpyArrays.writeValues(rows.row(i), out);
          }
        };
    AtomicFile.write(
        List.of(features, labels), List.of(matrix, out -> type.write(data.labels(), out)));
  }
}
