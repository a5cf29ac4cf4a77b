package io.halfspace.table;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A table given in code, as maps, Java records or the rows of a query. */
public final class Records implements Source {
  /** The values of each column, by its name. */
  private final Map<String, List<Object>> columns = new LinkedHashMap<>();

  private int rows;

  private Records(Collection<String> names) {
    for (String name : names) {
      Require.that(
          columns.put(name, new ArrayList<>()) == null,
          "Two columns are named %s; rename one, as with AS in SQL",
          Text.quote(name));
    }
  }

  /** The columns are in the order of the first map if it has one, and else sorted. */
  public static Records ofMaps(List<? extends Map<String, ?>> maps) {
    checkRows(maps);
    Set<String> names = new LinkedHashSet<>();
    maps.forEach(map -> names.addAll(map.keySet()));
    Require.that(!names.contains(null), "A column's name is null; give every column a name");
    Records records =
        new Records(maps.get(0) instanceof LinkedHashMap ? names : new TreeSet<>(names));
    for (Map<String, ?> map : maps) {
      for (String name : names) {
        if (!map.containsKey(name)) {
          throw records.error(
              records.rows, name, "other records have this column; add it, with null for a gap");
        }
        records.add(name, map.get(name));
      }
      records.rows++;
    }
    return records;
  }

  /** The columns are the components of the records, which must be of one class. */
  public static Records ofRecords(Collection<? extends Record> all) {
    checkRows(all);
    Class<?> type = all.iterator().next().getClass();
    List<Method> accessors =
        Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
    Require.that(
        accessors.stream().allMatch(Method::trySetAccessible),
        "The components of %s cannot be read; make it public and export its package, or open the package to io.halfspace",
        type.getName());
    Records records = new Records(accessors.stream().map(Method::getName).toList());
    for (Record record : all) {
      if (record.getClass() != type) {
        throw Require.failure(
            "Record %d is a %s, but the first is a %s; give records of one class",
            records.rows, record.getClass().getSimpleName(), type.getSimpleName());
      }
      for (Method accessor : accessors) {
        try {
          records.add(accessor.getName(), accessor.invoke(record));
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(
              "Record " + records.rows + ": " + accessor.getName() + "() failed", e.getCause());
        }
      }
      records.rows++;
    }
    return records;
  }

  /** The rows of a query that are still to come, under the labels of its columns. */
  public static Records ofRemainingRows(ResultSet results) throws SQLException {
    Records records = new Records(names(results.getMetaData()));
    while (results.next()) {
      records.addCurrentRow(results);
    }
    Require.that(records.rows > 0, "The result set has 0 rows left; give at least one");
    return records;
  }

  /** The one row at which a query's cursor stands. */
  public static Records ofCurrentRow(ResultSet results) throws SQLException {
    Records records = new Records(names(results.getMetaData()));
    records.addCurrentRow(results);
    return records;
  }

  private static List<String> names(ResultSetMetaData query) throws SQLException {
    List<String> names = new ArrayList<>();
    for (int j = 1; j <= query.getColumnCount(); j++) {
      names.add(query.getColumnLabel(j));
    }
    return names;
  }

  private void addCurrentRow(ResultSet results) throws SQLException {
    int j = 1;
    for (String name : columns.keySet()) {
      Object value = results.getObject(j++);
      add(name, value instanceof Clob text ? text.getSubString(1, (int) text.length()) : value);
    }
    rows++;
  }

  private static void checkRows(Collection<?> records) {
    Require.that(!records.isEmpty(), "The data has 0 rows; give at least one");
    int row = 0;
    for (Object record : records) {
      Require.that(record != null, "Record %d is null; give every row its values", row++);
    }
  }

  private void add(String name, Object value) {
    columns.get(name).add(Spelling.unwrap(value));
  }

  /** The values of the label column. */
  public <L> List<L> labels(String labelColumn, Class<L> labelType) {
    String name = find(labelColumn);
    Class<L> type = Require.boxed(labelType);
    List<L> labels = new ArrayList<>();
    for (Object value : columns.get(name)) {
      if (!type.isInstance(value)) {
        throw error(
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

  /** The table of every column but that of the labels, if there is one. */
  public TableStorage table(Optional<String> labelColumn, Map<String, Kind> declared) {
    Map<String, Kind> kinds = new HashMap<>();
    declared.forEach((name, kind) -> kinds.put(find(name), kind));
    List<String> names = new ArrayList<>(columns.keySet());
    labelColumn.ifPresent(name -> names.remove(find(name)));
    Require.that(!names.isEmpty(), "The records have no column of features; add at least one");
    TableBuilder table = new TableBuilder(this);
    List<List<Object>> values = names.stream().map(columns::get).toList();
    boolean[] onlyNumbers = new boolean[names.size()];
    for (int j = 0; j < onlyNumbers.length; j++) {
      Optional<Kind> kind = Optional.ofNullable(kinds.get(names.get(j)));
      onlyNumbers[j] =
          kind.orElse(Kind.NUMBER) == Kind.NUMBER
              && values.get(j).stream().allMatch(value -> value == null || value instanceof Number);
      table.addColumn(names.get(j), kind);
      if (onlyNumbers[j]) {
        table.spellLastColumnAs(values.get(j));
      }
    }
    for (int i = 0; i < rows; i++) {
      table.addRow();
      for (int j = 0; j < onlyNumbers.length; j++) {
        Object value = values.get(j).get(i);
        if (onlyNumbers[j]) {
          table.set(j, number(value, i, names.get(j)));
        } else {
          byte[] text = Spelling.text(value, names.get(j)).getBytes(StandardCharsets.UTF_8);
          table.set(j, text, 0, text.length);
        }
      }
    }
    return table.build(labelColumn.isPresent());
  }

  private double number(Object value, int row, String name) {
    double number = value instanceof Number given ? given.doubleValue() : Double.NaN;
    if (Double.isInfinite(number)) {
      throw error(row, name, "the value is %s; give a finite number, or null", number);
    }
    return number;
  }

  private String find(String name) {
    List<String> names = List.copyOf(columns.keySet());
    int place = Lookup.ofNames(names).find(name);
    Require.that(
        place != Lookup.ABSENT,
        "The records have no column %s; their columns are %s",
        Text.quote(name),
        Text.list(names));
    return names.get(place);
  }

  @Override
  public String place(int row) {
    return "Record " + row;
  }

  @Override
  public String howToDeclareCategories(String column) {
    return "pass new Column(" + Text.quote(column) + ", Column.Kind.CATEGORY)";
  }

  @Override
  public boolean assumesDecimalPoint(String cell) {
    return true;
  }

  @Override
  public CellRules rules() {
    return CellRules.LITERAL;
  }
}
