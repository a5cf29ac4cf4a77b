package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.Storage;
import io.halfspace.table.CellRules;
import io.halfspace.table.Kind;
import io.halfspace.table.Lookup;
import io.halfspace.table.TableColumn;
import io.halfspace.table.TableStorage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What fitted features take, and how rows that come later are matched with it. Immutable. */
final class Inputs {
  private final Schema schema;
  private final List<CellRules> rules;
  private final Kind[] kinds;
  private final List<Encoder> encoders;
  private final int[] needed;
  private final Lookup ownNames;
  private final boolean onlyNumbers;

  /** Takes rows of a schema, with one set of rules for each of its columns. */
  Inputs(Schema schema, List<CellRules> rules, List<Encoder> encoders) {
    this.schema = schema;
    this.rules = rules;
    this.encoders = encoders;
    // Every fit comes through here, and streams would be slow to link in a fresh JVM.
    kinds = new Kind[schema.columns().size()];
    boolean numbers = true;
    for (int j = 0; j < kinds.length; j++) {
      kinds[j] = Kind.valueOf(schema.columns().get(j).kind().name());
      numbers &= kinds[j] == Kind.NUMBER;
    }
    onlyNumbers = numbers;
    BitSet columns = new BitSet();
    for (Encoder encoder : encoders) {
      encoder.neededColumns().forEach(columns::set);
    }
    needed = new int[columns.cardinality()];
    for (int k = 0; k < needed.length; k++) {
      needed[k] = columns.nextSetBit(k == 0 ? 0 : needed[k - 1] + 1);
    }
    ownNames = Lookup.ofNames(names(schema));
  }

  Schema schema() {
    return schema;
  }

  /** The rules by which the columns of training rows were read; none if they are no table. */
  static List<CellRules> rulesOf(Rows training) {
    return training.storage() instanceof TableStorage table
        ? table.columns().stream().map(TableColumn::rules).toList()
        : List.of();
  }

  List<CellRules> rules() {
    return rules;
  }

  CellRules rules(int column) {
    return rules.get(column);
  }

  Kind kind(int column) {
    return kinds[column];
  }

  boolean holdsText(int column) {
    return kinds[column] == Kind.CATEGORY || kinds[column] == Kind.TEXT;
  }

  /**
   * Whether a table has the training columns, no gaps, and no cell that these rules read otherwise.
   */
  boolean takesAsStored(Schema given, TableStorage table) {
    return given.equals(schema)
        && IntStream.range(0, table.width())
            .allMatch(j -> table.columns().get(j).standsUnder(rules(j)))
        && IntStream.range(0, table.size())
            .allMatch(i -> Vectors.firstNonFinite(table.cells(i)) < 0);
  }

  boolean isTable() {
    return !schema.columns().isEmpty();
  }

  /** The places of the columns that a row must have, ascending; not to be changed. */
  int[] needed() {
    return needed;
  }

  /** Refuses to train a fitted transform on another kind of rows than it was fitted on. */
  static void requireSame(FittedTransform transform, Schema fitted, Schema given) {
    if (!fitted.equals(given)) {
      throw Require.failure(
          "%s was fitted on %s, but the rows are %s; give rows of the same kind, or fit it anew",
          transform, describe(fitted), describe(given));
    }
  }

  private static String describe(Schema schema) {
    return schema.columns().isEmpty()
        ? schema.image().map(shape -> shape + " images").orElse(schema.width() + " values")
        : "a table of " + Text.list(schema.columns());
  }

  private static List<String> names(Schema schema) {
    List<String> names = new ArrayList<>();
    for (Column column : schema.columns()) {
      names.add(column.name());
    }
    return names;
  }

  /** Rows that are matched by position, brought to the training rows' width or image shape. */
  Storage numbers(Rows rows) {
    Storage storage = rows.storage().numbers();
    if (schema.image().isPresent() && rows.schema().image().isPresent()) {
      return rows.resized(schema.image().get()).storage();
    } else if (storage.width() != schema.width()) {
      storage = storage.withWidth(schema.width()); // an index that training never saw has no effect
    }
    requireNumbers(storage.width());
    return storage;
  }

  /** Refuses a row of this many numbers unless the training rows were such rows. */
  void requireNumbers(int width) {
    if (!onlyNumbers) {
      throw Require.failure(
          "The model was trained on a table with more than numbers, %s, so it needs names; give it a Map or a table",
          Text.list(Encoder.describeColumns(encoders)));
    } else if (width != schema.width()) {
      throw Require.failure(
          "The model was trained on rows of %d features, but this row has %d; give the same columns as in training",
          schema.width(), width);
    }
  }

  /** The place of the column that a lone text stands for. */
  int textColumn() {
    if (needed.length != 1 || !holdsText(needed[0])) {
      throw Require.failure(
          "The model was trained on %s, so one text is not a row; give it %s",
          describe(schema), isTable() ? "a Map of the columns" : "a double[]");
    }
    return needed[0];
  }

  /** A record's value for each column that is needed. */
  Object[] values(Map<String, ?> record) {
    if (!isTable()) {
      throw Require.failure(
          "This model was trained on unnamed columns, so it cannot read the names %s; give it a double[] of %d values",
          Text.list(record.keySet()), schema.width());
    }
    Object[] values = new Object[schema.width()];
    List<String> names = null;
    int[] places = null;
    for (int j : needed) {
      String column = schema.columns().get(j).name();
      values[j] = record.get(column);
      if (values[j] == null && !record.containsKey(column)) {
        if (places == null) {
          names = record.keySet().stream().filter(Objects::nonNull).toList();
          places = places(names);
        }
        values[j] = record.get(names.get(places[j]));
      }
    }
    return values;
  }

  /** For each column that is needed, its place in a table that has them in any order. */
  int[] places(Schema table) {
    return table.equals(schema) ? Shuffle.range(0, schema.width()) : places(names(table));
  }

  private int[] places(List<String> names) {
    Lookup given = Lookup.ofNames(names);
    int[] places = new int[schema.width()];
    List<String> missing = new ArrayList<>();
    for (int j : needed) {
      String column = schema.columns().get(j).name();
      places[j] = given.find(column);
      // Asking both ways keeps a column "x" from standing in for "X" when training had both.
      if (places[j] == Lookup.ABSENT || ownNames.find(names.get(places[j])) != j) {
        missing.add(column);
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
