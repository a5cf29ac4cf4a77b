package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.List;

/**
 * An encoder of one column of a table, which by default sets one indicator and needs no scratch.
 */
abstract class ColumnEncoder extends Encoder {
  static final String MISSING = " is missing";

  final int column;

  ColumnEncoder(Schema input, int column) {
    super(input, column);
    this.column = column;
  }

  /** The place of the column that a state names, which must be of one of these kinds. */
  static int column(State saved, Schema input, Column.Kind... kinds) {
    int j = saved.integer("column");
    Require.that(
        0 <= j
            && j < input.columns().size()
            && List.of(kinds).contains(input.columns().get(j).kind()),
        "it has no column %d of the kind %s",
        j,
        Arrays.toString(kinds));
    return j;
  }

  /** A flag that files of format version 1 lack. */
  static boolean flag(State saved, String name) {
    return saved.has(name) && saved.flag(name);
  }

  /** A state that names the column. */
  final State state(String kind) {
    return stateOf(kind).put("column", column);
  }

  final String name() {
    return input().columns().get(column).name();
  }

  abstract void write(Cells cells, FeatureRow row);

  @Override
  abstract String describe(int unused);

  /** How many of its features, at the start, are in the column's own unit and need scaling. */
  int unscaled() {
    return 0;
  }

  @Override
  final Writer newWriter() {
    return this::write;
  }

  @Override
  List<FeatureGroup> groups() {
    return List.of(
        new FeatureGroup(name(), 0, unscaled(), false),
        new FeatureGroup(name(), unscaled(), width(), true));
  }

  @Override
  double nonZeros() {
    return Math.min(1, width());
  }

  @Override
  boolean fitsFloats() {
    return unscaled() == 0;
  }

  @Override
  public final String toString() {
    return name() + ": " + describe(column);
  }
}
