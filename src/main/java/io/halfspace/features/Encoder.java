package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.state.State;
import io.halfspace.table.CellRules;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The one kind of fitted transform inside {@link Features}: it reads some cells of a row, writes
 * named features, and has a state to save. Immutable.
 */
abstract class Encoder implements FittedTransform, ColumnTransform {
  /** Computes the features of one row after another, on one thread. */
  @FunctionalInterface
  interface Writer {
    /** Sets the features that are not zero. */
    void write(Cells cells, FeatureRow row);
  }

  private final Schema input;
  private final int[] columns;

  /**
   * An encoder for rows of this schema.
   *
   * @param columns the places of the table columns that it stands for, which therefore get no
   *     default features; none if the rows are no table
   */
  Encoder(Schema input, int... columns) {
    this.input = input;
    this.columns = columns;
  }

  /** A new writer. Each thread gets its own, so it may keep scratch space. */
  abstract Writer newWriter();

  /** A new writer that takes up new values, if this kind of encoder can. */
  Optional<Grower> newGrower(Grower.Room room) {
    return Optional.empty();
  }

  abstract String featureName(int feature);

  /** What {@link SavedFeatures} restores it from, begun with {@link #stateOf}. */
  abstract State state();

  static State stateOf(String kind) {
    return new State().put("kind", kind);
  }

  final Schema input() {
    return input;
  }

  final IntStream columns() {
    return Arrays.stream(columns);
  }

  /** The table columns that a row must have. */
  IntStream neededColumns() {
    return width() == 0 ? IntStream.empty() : columns();
  }

  /** What is made of one of its columns, for people. */
  String describe(int column) {
    return toString();
  }

  /** Consecutive stretches that cover its features, counted from its own first. */
  List<FeatureGroup> groups() {
    return List.of(new FeatureGroup(toString(), 0, width(), false));
  }

  /** How many features of a typical row are not zero, which decides how rows are stored. */
  double nonZeros() {
    return width();
  }

  /** Whether its features may be rounded to floats, to take half the room. */
  boolean fitsFloats() {
    return input.image().isPresent();
  }

  /** Whether its one feature is its one column, in any row that has no gap there. */
  boolean copiesItsColumn() {
    return false;
  }

  /**
   * Σ weight[feature]·x[feature] for one row, in parts that read better than its features do; empty
   * if it has none such.
   */
  Optional<List<Explanation.Part>> explain(Cells cells, IntToDoubleFunction weight) {
    return Optional.empty();
  }

  /** Whether it is the other, perhaps after it was saved or has grown. */
  boolean continues(Encoder other) {
    if (this == other || getClass() != other.getClass()) {
      return this == other;
    } else if (width() > other.width()) {
      return featureNames().containsAll(other.featureNames());
    }
    return Arrays.deepEquals(
        state().leaves().values().toArray(), other.state().leaves().values().toArray());
  }

  private Set<String> featureNames() {
    return IntStream.range(0, width()).mapToObj(this::featureName).collect(Collectors.toSet());
  }

  /** The transform as the user knows it. */
  FittedTransform transform() {
    return this;
  }

  /** A line for each column of a table that the encoders stand for. */
  static List<String> describeColumns(List<Encoder> encoders) {
    Map<Integer, String> lines = new TreeMap<>();
    for (Encoder encoder : encoders) {
      for (int j : encoder.columns) {
        lines.putIfAbsent(j, encoder.input.columns().get(j).name() + ": " + encoder.describe(j));
      }
    }
    return List.copyOf(lines.values());
  }

  @Override
  public final Extractor newExtractor() {
    return new Features(
            input,
            Collections.nCopies(input.columns().size(), CellRules.USUAL),
            List.of(this),
            List.of())
        .newExtractor();
  }

  @Override
  public final FittedTransform fit(Dataset<?> training, FitContext context) {
    Inputs.requireSame(this, input, training.rows().schema());
    return this;
  }
}
