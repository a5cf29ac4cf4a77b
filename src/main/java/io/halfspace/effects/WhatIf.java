package io.halfspace.effects;

import io.halfspace.Classifier;
import io.halfspace.data.Column;
import io.halfspace.data.Rows;
import io.halfspace.features.Features;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Asks a model what it would say of some rows if a cell or two were different. */
final class WhatIf {
  private final Classifier<?> model;
  private final Rows rows;
  private final List<String> names;

  /** Null where columns go by position. */
  private final List<Map<String, Object>> records;

  WhatIf(Classifier<?> model, Rows rows) {
    this.model = model;
    this.rows = rows;
    List<Column> columns = model.schema().columns();
    names =
        columns.isEmpty()
            ? Features.identity(model.schema().width()).names()
            : columns.stream().map(Column::name).toList();
    boolean byName = !columns.isEmpty() && !rows.schema().columns().isEmpty();
    records = byName ? IntStream.range(0, rows.size()).mapToObj(rows::record).toList() : null;
  }

  int size() {
    return rows.size();
  }

  /** Whether the model has a column of numbers or categories of this name. */
  boolean canChange(String column) {
    int j = names.indexOf(column);
    return j >= 0 && (kind(j) == Column.Kind.NUMBER || kind(j) == Column.Kind.CATEGORY);
  }

  int placeOf(String column) {
    Require.that(
        canChange(column),
        "The model has no column of numbers or categories called %s; its columns are %s",
        Text.quote(column),
        Text.list(names));
    Require.that(
        records == null || records.get(0).containsKey(column),
        "The rows have no column %s; spell it as in training",
        Text.quote(column));
    return names.indexOf(column);
  }

  boolean holdsNumbers(int column) {
    return kind(column) == Column.Kind.NUMBER;
  }

  private Column.Kind kind(int column) {
    return model.schema().columns().isEmpty()
        ? Column.Kind.NUMBER
        : model.schema().columns().get(column).kind();
  }

  /** Null for a gap. */
  Object cell(int row, int column) {
    return records != null
        ? records.get(row).get(names.get(column))
        : (Object) numbers(row)[column];
  }

  /**
   * At most this many of a column's values: evenly spaced quantiles, or the commonest categories.
   */
  List<Object> values(int column, int most) {
    List<Object> cells =
        IntStream.range(0, size())
            .mapToObj(row -> cell(row, column))
            .filter(cell ->
                holdsNumbers(column) ? cell instanceof Double x && !x.isNaN() : cell != null)
            .toList();
    Require.that(
        !cells.isEmpty(),
        "The column %s has only gaps in these rows; give rows with values",
        Text.quote(names.get(column)));
    if (holdsNumbers(column)) {
      List<Object> sorted =
          cells.stream().sorted(Comparator.comparing(cell -> (Double) cell)).toList();
      List<Object> distinct = sorted.stream().distinct().toList();
      return distinct.size() <= most
          ? distinct
          : IntStream.range(0, most)
              .mapToObj(k -> sorted.get(k * (sorted.size() - 1) / (most - 1)))
              .distinct()
              .toList();
    }
    Map<Object, Integer> counts = new LinkedHashMap<>();
    cells.forEach(cell -> counts.merge(cell, 1, Integer::sum));
    return counts.keySet().stream()
        .sorted(Comparator.comparing(cell -> -counts.get(cell)))
        .limit(most)
        .toList();
  }

  /** The scores of a row in which these columns have these values. */
  double[] scores(int row, int[] columns, Object... values) {
    Team.stopIfInterrupted();
    if (records == null) {
      double[] numbers = numbers(row);
      for (int k = 0; k < columns.length; k++) {
        numbers[columns[k]] = (Double) values[k];
      }
      return model.scores(numbers);
    }
    Map<String, Object> record = new HashMap<>(records.get(row));
    for (int k = 0; k < columns.length; k++) {
      record.put(names.get(columns[k]), values[k]);
    }
    return model.scores(record);
  }

  /** Sparse rows may be narrower or wider than the model's. */
  private double[] numbers(int row) {
    return Arrays.copyOf(rows.row(row), names.size());
  }
}
