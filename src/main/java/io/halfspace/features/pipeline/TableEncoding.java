package io.halfspace.features.pipeline;

import io.halfspace.data.Column;
import io.halfspace.data.Rows;
import io.halfspace.data.table.Lookup;
import io.halfspace.data.table.Records;
import io.halfspace.data.table.Spelling;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.DoubleStorage;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import io.halfspace.storage.TableStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Turns the rows of a table into numbers, finding its columns by name. */
public final class TableEncoding {
  static final String NO_VALUES = "it has no values";

  private static final int ROWS_PER_TASK = 1024;
  private static final int ALWAYS_DENSE = 256;
  private static final int FEATURES_PER_VALUE_IF_SPARSE = 16;

  private final List<ColumnEncoder> encoders;
  private final Lookup ownNames;
  private final int width;
  private final boolean sparse;
  private final boolean onlyNumbers;

  /** An encoding from one encoder for each column. */
  public TableEncoding(List<ColumnEncoder> encoders) {
    this.encoders = List.copyOf(encoders);
    ownNames = Lookup.ofNames(encoders.stream().map(ColumnEncoder::column).toList());
    long features = encoders.stream().mapToLong(ColumnEncoder::width).sum();
    Require.that(
        features <= SparseStorage.MAX_COLUMNS,
        "The columns make %d features, above the limit of %d; leave some out",
        features,
        SparseStorage.MAX_COLUMNS);
    width = (int) features;
    sparse = width > Math.max(ALWAYS_DENSE, FEATURES_PER_VALUE_IF_SPARSE * encoders.size());
    onlyNumbers = encoders.stream().allMatch(NumberEncoder.class::isInstance);
  }

  /** Learns the categories, the words and what gaps become from weighted training rows. */
  static TableEncoding fit(Rows rows, double[] weights) {
    TableStorage table = (TableStorage) rows.storage();
    double[] means = means(table, weights);
    List<ColumnEncoder> encoders = new ArrayList<>();
    boolean usable = false;
    for (Column column : rows.schema().columns()) {
      Team.stopIfInterrupted();
      int j = encoders.size();
      ColumnEncoder encoder =
          switch (column.kind()) {
            case NUMBER ->
                Double.isNaN(means[j])
                    ? new ColumnEncoder.LeftOut(column.name(), NO_VALUES)
                    : new NumberEncoder(column.name(), means[j]);
            case CATEGORY -> CategoryEncoder.fit(table, j, weights);
            case TEXT -> WordEncoder.fit(table, j);
          };
      encoders.add(encoder);
      usable = usable || (encoder.width() > 0 && varies(table, j, encoder));
    }
    TableEncoding encoding = new TableEncoding(encoders);
    String remedy = "If a column holds free text, declare it so, as with CsvOptions.withText";
    if (!usable) {
      throw Require.failure(
          "No column has anything to learn from, since each is constant or left out: %s. %s",
          Text.list(encoding.describe()), remedy);
    } else if (2 * encoders.stream().filter(e -> e.width() == 0).count() >= encoders.size()) {
      warn(
          "Half or more of the columns are left out: %s. %s",
          Text.list(encoding.describe()), remedy);
    }
    return encoding;
  }

  /** The weighted mean of each column; NaN if it has only gaps. */
  private static double[] means(TableStorage table, double[] weights) {
    // Summing differences from the first value keeps the mean of a constant column exact.
    double[] first = Vectors.filled(table.width(), Double.NaN);
    double[] sums = new double[first.length];
    double[] totals = new double[first.length];
    for (int i = 0; i < table.size(); i++) {
      double[] cells = table.cells(i);
      for (int j = 0; j < cells.length; j++) {
        if (!Double.isNaN(cells[j])) {
          first[j] = Double.isNaN(first[j]) ? cells[j] : first[j];
          sums[j] += weights[i] * (cells[j] - first[j]);
          totals[j] += weights[i];
        }
      }
    }
    Arrays.setAll(sums, j -> first[j] + sums[j] / totals[j]);
    return sums;
  }

  /** Whether a column gives some row other features than the first row. */
  private static boolean varies(TableStorage table, int j, ColumnEncoder encoder) {
    FeatureRow first = new FeatureRow();
    encodeCell(encoder, table.text(0, j), table.cells(0)[j], first);
    FeatureRow other = new FeatureRow();
    for (int i = 1; i < table.size(); i++) {
      other.clear();
      encodeCell(encoder, table.text(i, j), table.cells(i)[j], other);
      if (!Arrays.equals(first.indices(), other.indices())
          || !Arrays.equals(first.values(), other.values())) {
        return true;
      }
    }
    return false;
  }

  static void warn(String format, Object... arguments) {
    System.getLogger("io.halfspace")
        .log(System.Logger.Level.WARNING, Text.format(format, arguments));
  }

  /** One encoder for each column of the training rows. */
  public List<ColumnEncoder> encoders() {
    return encoders;
  }

  int width() {
    return width;
  }

  /** Whether a row of finite numbers is its own features. */
  boolean keepsNumbers() {
    return onlyNumbers;
  }

  List<String> featureNames() {
    List<String> names = new ArrayList<>(width);
    for (ColumnEncoder encoder : encoders) {
      for (int feature = 0; feature < encoder.width(); feature++) {
        names.add(encoder.featureName(feature));
      }
    }
    return Collections.unmodifiableList(names);
  }

  List<String> describe() {
    return encoders.stream().map(encoder -> encoder.column() + ": " + encoder.describe()).toList();
  }

  /** The features of a table that has the columns of training, in any order. */
  Storage apply(Rows rows, int threads) {
    TableStorage table = (TableStorage) rows.storage();
    List<Column> columns = rows.schema().columns();
    int[] places = places(columns.stream().map(Column::name).toList());
    boolean sameNumbers =
        onlyNumbers
            && Arrays.equals(places, Shuffle.range(0, columns.size()))
            && columns.stream().allMatch(column -> column.kind() == Column.Kind.NUMBER);
    int[][] indices = new int[table.size()][];
    double[][] values = new double[table.size()][];
    new Team(threads)
        .forRanges(
            table.size(),
            ROWS_PER_TASK,
            (from, to, worker) -> {
              FeatureRow row = new FeatureRow();
              for (int i = from; i < to; i++) {
                if (sameNumbers && Vectors.firstNonFinite(table.cells(i)) < 0) {
                  values[i] = table.cells(i);
                } else {
                  encodeRow(table, i, places, row);
                  indices[i] = sparse ? row.indices() : null;
                  values[i] = sparse ? row.values() : row.dense();
                }
              }
            });
    return storage(indices, values);
  }

  private void encodeRow(TableStorage table, int i, int[] places, FeatureRow row) {
    row.clear();
    try {
      for (int e = 0; e < places.length; e++) {
        if (places[e] != Lookup.ABSENT) {
          encodeCell(encoders.get(e), table.text(i, places[e]), table.cells(i)[places[e]], row);
        }
      }
    } catch (IllegalArgumentException e) {
      throw Require.failure("Row %d: %s", i, e.getMessage());
    }
  }

  /** The features of one record, in which null is a gap. */
  Storage apply(Map<String, ?> record) {
    FeatureRow row = new FeatureRow();
    Object[] cells = cells(record);
    for (int e = 0; e < cells.length; e++) {
      ColumnEncoder encoder = encoders.get(e);
      if (cells[e] instanceof Number number && encoder instanceof NumberEncoder) {
        encodeCell(encoder, null, number.doubleValue(), row);
      } else {
        String text = Records.text(cells[e]);
        boolean gap =
            Spelling.GAPS.contains(text)
                && !(encoder instanceof CategoryEncoder categories && categories.has(text));
        encodeCell(encoder, gap ? null : text, Double.NaN, row);
      }
    }
    return storage(
        new int[][] {row.indices()}, new double[][] {sparse ? row.values() : row.dense()});
  }

  /** A record's value for each encoder. */
  private Object[] cells(Map<String, ?> record) {
    Object[] cells = new Object[encoders.size()];
    List<String> names = null;
    int[] places = null;
    for (int e = 0; e < cells.length; e++) {
      String column = encoders.get(e).column();
      cells[e] = record.get(column);
      if (cells[e] == null && encoders.get(e).width() > 0 && !record.containsKey(column)) {
        if (places == null) {
          names = record.keySet().stream().filter(Objects::nonNull).toList();
          places = places(names);
        }
        cells[e] = record.get(names.get(places[e]));
      }
    }
    return cells;
  }

  private static void encodeCell(
      ColumnEncoder encoder, String text, double number, FeatureRow row) {
    if (text != null) {
      encoder.encode(text, row);
    } else if (Double.isNaN(number)) {
      encoder.encodeGap(row);
    } else {
      encoder.encode(number, row);
    }
    row.endColumn(encoder.width());
  }

  private Storage storage(int[][] indices, double[][] values) {
    return sparse ? new SparseStorage(indices, values, width) : new DoubleStorage(values);
  }

  /** For each encoder that needs its column, the place of that column among the names. */
  private int[] places(List<String> names) {
    Lookup given = Lookup.ofNames(names);
    int[] places = new int[encoders.size()];
    List<String> missing = new ArrayList<>();
    for (int e = 0; e < places.length; e++) {
      ColumnEncoder encoder = encoders.get(e);
      places[e] = encoder.width() == 0 ? Lookup.ABSENT : given.find(encoder.column());
      // Asking both ways keeps a column "x" from standing in for "X" when training had both.
      if (encoder.width() > 0
          && (places[e] == Lookup.ABSENT || ownNames.find(names.get(places[e])) != e)) {
        missing.add(encoder.column());
      }
    }
    if (!missing.isEmpty()) {
      throw Require.failure(
          "The model needs the columns %s, which are missing from %s; add them, with a gap where a value is unknown",
          Text.list(missing), Text.list(names));
    }
    return places;
  }
}
