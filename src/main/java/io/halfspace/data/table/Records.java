package io.halfspace.data.table;

import io.halfspace.data.Column;
import io.halfspace.data.Rows;
import io.halfspace.internal.Decimals;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A table made in code, as one map for each row. */
public final class Records {
  private static final Source CODE =
      new Source() {
        @Override
        public String place(int row) {
          return "Record " + row;
        }

        @Override
        public String howToDeclareCategories(String column) {
          return "pass new Column(" + Text.quote(column) + ", Column.Kind.CATEGORY)";
        }

        @Override
        public Set<String> gaps() {
          return Spelling.GAPS;
        }

        @Override
        public Optional<DecimalMark> decimalMark() {
          return Optional.of(DecimalMark.POINT);
        }
      };

  private Records() {}

  /** The table of every column but the one that is left out, if any. */
  public static Rows table(
      List<? extends Map<String, ?>> records, Optional<String> leftOut, Column... declared) {
    List<String> names = names(records);
    Map<String, Column.Kind> kinds = new HashMap<>();
    for (Column column : declared) {
      kinds.put(find(column.name(), names), column.kind());
    }
    leftOut.ifPresent(name -> names.remove(find(name, names)));
    Require.that(!names.isEmpty(), "The records have no column of features; add at least one");
    TableBuilder table = new TableBuilder(CODE);
    List<List<Object>> columns = names.stream().map(name -> column(records, name)).toList();
    boolean[] onlyNumbers = new boolean[names.size()];
    for (int j = 0; j < onlyNumbers.length; j++) {
      Optional<Column.Kind> kind = Optional.ofNullable(kinds.get(names.get(j)));
      table.addColumn(names.get(j), kind);
      onlyNumbers[j] =
          kind.orElse(Column.Kind.NUMBER) == Column.Kind.NUMBER
              && columns.get(j).stream()
                  .allMatch(value -> value == null || value instanceof Number);
    }
    for (int i = 0; i < records.size(); i++) {
      table.addRow();
      for (int j = 0; j < onlyNumbers.length; j++) {
        Object value = columns.get(j).get(i);
        if (onlyNumbers[j]) {
          table.set(j, number(value, i, names.get(j)));
        } else {
          byte[] text = text(value).getBytes(StandardCharsets.UTF_8);
          table.set(j, text, 0, text.length);
        }
      }
    }
    return table.build(0);
  }

  /** The values of the label column. */
  public static <L> List<L> labels(
      List<? extends Map<String, ?>> records, String labelColumn, Class<L> type) {
    String name = find(labelColumn, names(records));
    List<L> labels = new ArrayList<>();
    for (Object value : column(records, name)) {
      if (!type.isInstance(value)) {
        throw CODE.error(
            labels.size(),
            name,
            "the label is %s; give every record a label of type %s, or pass the type of the labels",
            value == null ? "null" : "the " + value.getClass().getSimpleName() + " " + value,
            type.getSimpleName());
      }
      labels.add(type.cast(value));
    }
    return labels;
  }

  /** A value as the cell of a file would hold it; empty for null. */
  public static String text(Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return number == Math.rint(number) ? Decimals.format(number) : value.toString();
    }
    return value == null
        ? ""
        : Spelling.clean(value instanceof Enum<?> constant ? constant.name() : value.toString());
  }

  /** The names of all records: in the first one's order if it has one, else sorted. */
  private static List<String> names(List<? extends Map<String, ?>> records) {
    Require.that(!records.isEmpty(), "The data has 0 rows; give at least one");
    Set<String> names = new LinkedHashSet<>();
    int row = 0;
    for (Map<String, ?> record : records) {
      Require.that(record != null, "Record %d is null; give every row its values", row++);
      names.addAll(record.keySet());
    }
    Require.that(!names.contains(null), "A column's name is null; give every column a name");
    return new ArrayList<>(records.get(0) instanceof LinkedHashMap ? names : new TreeSet<>(names));
  }

  private static String find(String name, List<String> names) {
    int place = Lookup.ofNames(names).find(name);
    Require.that(
        place != Lookup.ABSENT,
        "The records have no column %s; their columns are %s",
        Text.quote(name),
        Text.list(names));
    return names.get(place);
  }

  private static List<Object> column(List<? extends Map<String, ?>> records, String name) {
    List<Object> values = new ArrayList<>(records.size());
    for (Map<String, ?> record : records) {
      Object value = record.get(name);
      if (value == null && !record.containsKey(name)) {
        throw CODE.error(
            values.size(), name, "other records have this column; add it, with null for a gap");
      }
      values.add(value);
    }
    return values;
  }

  private static double number(Object value, int row, String name) {
    double number = value instanceof Number given ? given.doubleValue() : Double.NaN;
    if (Double.isInfinite(number)) {
      throw CODE.error(row, name, "the value is %s; give a finite number, or null", number);
    }
    return number;
  }
}
