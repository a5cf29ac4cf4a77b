package io.halfspace.data;

import io.halfspace.internal.Require;
import io.halfspace.storage.ByteStorage;
import io.halfspace.storage.DoubleStorage;
import io.halfspace.storage.FloatStorage;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import io.halfspace.table.Kind;
import io.halfspace.table.Records;
import io.halfspace.table.TableStorage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rows without labels, however they are stored. Rows made from arrays borrow them: the library
 * never changes the arrays, and the caller must not while they are in use.
 */
public final class Rows {
  private final Storage storage;
  private final Schema schema;

  private Rows(Storage storage, Schema schema) {
    this.storage = storage;
    this.schema = schema;
  }

  /**
   * Stored values with their meaning; for the library's own packages.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Rows of(Storage storage, Schema schema) {
    return new Rows(storage, new Schema(storage.width(), schema.image(), schema.columns()));
  }

  /**
   * A stored table, or stored numbers known by their position; for the library's own packages.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Rows of(Storage storage) {
    if (storage instanceof TableStorage table) {
      return new Rows(
          table,
          Schema.of(
              table.columns().stream()
                  .map(column ->
                      new Column(column.name(), Column.Kind.valueOf(column.kind().name())))
                  .toList()));
    }
    return new Rows(storage, Schema.numbers(storage.width()));
  }

  /** Borrows rows of equal length whose values are all finite. */
  public static Rows of(double[][] rows) {
    return of(DoubleStorage.checked(rows));
  }

  /** Borrows rows of equal length whose values are all finite. */
  public static Rows of(float[][] rows) {
    return of(FloatStorage.checked(rows));
  }

  /** Borrows images held as unsigned bytes, in the order that {@link ImageShape} describes. */
  public static Rows ofImages(byte[][] images, ImageShape shape) {
    return of(ByteStorage.checked(images), Schema.of(shape));
  }

  /** Sparse rows, as wide as the largest index needs. */
  public static Rows ofSparse(List<SparseRow> rows) {
    int[][] indices = new int[rows.size()][];
    double[][] values = new double[rows.size()][];
    int next = 0;
    for (SparseRow row : rows) {
      indices[next] = row.indices();
      values[next++] = row.values();
    }
    return of(SparseStorage.of(indices, values));
  }

  /**
   * A table from one map for each row, all with the same keys; null is a gap. Each column holds
   * numbers, dates, categories or free text, as in a CSV file. A value is a number, text, boolean,
   * enum, UUID, date or time, or an optional of one; anything else is refused. The columns are
   * sorted by name, unless the maps are {@link java.util.LinkedHashMap}s.
   *
   * @param declared the kinds of columns that should not be judged by their values
   */
  public static Rows ofRecords(List<? extends Map<String, ?>> records, Column... declared) {
    return ofTable(Records.ofMaps(records), Optional.empty(), declared);
  }

  /** The same from Java records of one class, whose components are the columns. */
  public static Rows ofRecords(Collection<? extends Record> records, Column... declared) {
    return ofTable(Records.ofRecords(records), Optional.empty(), declared);
  }

  /** The same from the remaining rows of a query, whose result set is left open. */
  public static Rows ofResultSet(ResultSet results, Column... declared) throws SQLException {
    return ofTable(Records.ofRemainingRows(results), Optional.empty(), declared);
  }

  static Rows ofTable(Records records, Optional<String> labelColumn, Column... declared) {
    Map<String, Kind> kinds = new LinkedHashMap<>();
    for (Column column : declared) {
      kinds.put(column.name(), Kind.valueOf(column.kind().name()));
    }
    return of(records.table(labelColumn, kinds));
  }

  /** A table of one column of free text, named "text". Every text is taken as it is. */
  public static Rows ofTexts(List<String> texts) {
    return of(TableStorage.ofTexts("text", texts.toArray(new String[0])));
  }

  /** The number of rows. */
  public int size() {
    return storage.size();
  }

  /** What the values of a row are. */
  public Schema schema() {
    return schema;
  }

  /**
   * How the rows are held; for the library's own packages.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public Storage storage() {
    return storage;
  }

  /** A copy of one row's numbers. A table must have no text columns, and its gaps are NaN. */
  public double[] row(int index) {
    return storage.row(index);
  }

  /** One row of a table by column name: a Double, a String, a LocalDateTime, or null for a gap. */
  public Map<String, Object> record(int index) {
    if (storage instanceof TableStorage table) {
      return table.record(index);
    }
    throw Require.failure(
        "These rows are no table, so their columns have no names; use row(index)");
  }

  /** A view of the given rows, in the given order; a row may be named twice. */
  public Rows subset(int[] indices) {
    return new Rows(storage.subset(indices), schema);
  }

  /** The same numbers, understood as images of this shape. */
  public Rows asImages(ImageShape shape) {
    return of(storage.numbers(), Schema.of(shape));
  }

  /** These images, each {@linkplain Image#resized resized} to the shape. Bytes stay bytes. */
  public Rows resized(ImageShape shape) {
    ImageShape given =
        schema
            .image()
            .orElseThrow(() -> Require.failure("These rows are no images; call asImages first"));
    if (given.equals(shape)) {
      return this;
    }
    Resizer resizer = new Resizer(given, shape);
    if (storage instanceof ByteStorage bytes) {
      byte[][] resized = new byte[size()][];
      Arrays.setAll(resized, i -> resizer.resize(bytes.bytes(i)));
      return ofImages(resized, shape);
    }
    double[][] resized = new double[size()][];
    Arrays.setAll(resized, i -> resizer.resize(row(i)));
    return of(new DoubleStorage(resized), Schema.of(shape));
  }
}
