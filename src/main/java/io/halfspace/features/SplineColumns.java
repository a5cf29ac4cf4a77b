package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.spline.Expansion;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The columns that splines stand for, each of which is one axis: the numbers and categories. */
final class SplineColumns implements Expansion.Names {
  /** Every row is read in full, which sparse data of more columns could not afford. */
  private static final int MOST = 1 << 16;

  private static final int MOST_COMBINATIONS = 1 << 20;

  final Schema input;

  /** For each axis, the place of its column in a row. */
  final int[] places;

  /** For each axis, what numbers its categories; null if it holds numbers. */
  private final ColumnEncoder[] categories;

  private SplineColumns(Schema input, int[] places, List<Encoder> encoders) {
    this.input = input;
    this.places = places;
    categories = new ColumnEncoder[places.length];
    for (Encoder encoder : encoders) {
      if (encoder instanceof CategoryEncoder category && axisOf(category.column) >= 0) {
        categories[axisOf(category.column)] = category;
      }
    }
  }

  /** A column that the default encoding leaves out, such as an identifier, stays out. */
  static SplineColumns fit(Dataset<?> training, FitContext context) {
    Schema input = training.rows().schema();
    Require.that(
        input.width() <= MOST,
        "Splines take at most %d columns, but the rows have %d; so many need no curves, so train without them",
        MOST,
        input.width());
    if (input.columns().isEmpty()) {
      return new SplineColumns(input, Shuffle.range(0, input.width()), List.of());
    }
    BitSet others = new BitSet();
    IntStream.range(0, input.width())
        .filter(j -> kind(input, j) != Column.Kind.NUMBER && kind(input, j) != Column.Kind.CATEGORY)
        .forEach(others::set);
    List<Encoder> usable =
        ColumnDefaults.fit(training, others, context).stream()
            .filter(encoder -> encoder.width() > 0)
            .toList();
    return new SplineColumns(
        input, usable.stream().flatMapToInt(Encoder::columns).toArray(), usable);
  }

  static SplineColumns restore(State saved, Schema input) {
    int[] places = saved.integers("columns");
    Require.that(
        IntStream.range(0, places.length)
            .allMatch(a -> (a == 0 ? -1 : places[a - 1]) < places[a] && places[a] < input.width()),
        "the columns of its splines do not rise within the %d of a row",
        input.width());
    SplineColumns columns =
        new SplineColumns(input, places, saved.parts("categories", part -> category(part, input)));
    for (int axis = 0; axis < places.length; axis++) {
      Require.that(
          columns.isCategory(axis)
              ? columns.categories[axis].width() > 0
              : kind(input, places[axis]) == Column.Kind.NUMBER,
          "column %d of its splines has neither numbers nor categories",
          places[axis]);
    }
    return columns;
  }

  private static Encoder category(State saved, Schema input) {
    Require.that(
        saved.text("kind").equals(CategoryEncoder.KIND),
        "its splines have a part that is no category");
    return CategoryEncoder.restore(saved, input);
  }

  State addTo(State state) {
    return state
        .put("columns", places)
        .put(
            "categories",
            Arrays.stream(categories).filter(Objects::nonNull).map(Encoder::state).toList());
  }

  private static Column.Kind kind(Schema input, int j) {
    return input.columns().isEmpty() ? Column.Kind.NUMBER : input.columns().get(j).kind();
  }

  /** Negative if the column is no axis. */
  int axisOf(int place) {
    return Arrays.binarySearch(places, place);
  }

  int[] axesOf(Splines.Pair pair) {
    int[] axes = {axisOf(pair.first()), axisOf(pair.second())};
    long combinations = (long) categoryCounts()[axes[0]] * categoryCounts()[axes[1]];
    Require.that(
        combinations <= MOST_COMBINATIONS,
        "The pair %s has %d combinations of categories, and the limit is %d; merge rare categories",
        pair,
        combinations,
        MOST_COMBINATIONS);
    return axes;
  }

  private int axisOf(String name) {
    List<String> names = IntStream.range(0, places.length).mapToObj(this::column).toList();
    Require.that(
        names.contains(name),
        "The pair's column %s is not among the numbers and categories of the rows; use one of %s",
        Text.quote(name),
        Text.list(names));
    return names.indexOf(name);
  }

  boolean isCategory(int axis) {
    return categories[axis] != null;
  }

  /** For each axis the number of its categories, or 0 if it holds numbers. */
  int[] categoryCounts() {
    return Arrays.stream(categories).mapToInt(each -> each == null ? 0 : each.width()).toArray();
  }

  String describeCategories(int axis) {
    return categories[axis].describe(places[axis]);
  }

  /** Reads one row after another as {@link Expansion} takes it, into one array. */
  Function<Cells, double[]> newReader() {
    double[] values = new double[places.length];
    FeatureRow indicator = new FeatureRow(0, true);
    return cells -> {
      for (int axis = 0; axis < values.length; axis++) {
        if (isCategory(axis)) {
          indicator.clear();
          categories[axis].write(cells, indicator);
          values[axis] = indicator.count() == 0 ? Double.NaN : indicator.feature(0);
        } else {
          values[axis] = cells.number(places[axis]);
        }
      }
      return values;
    };
  }

  @Override
  public String column(int axis) {
    return input.columns().isEmpty()
        ? FeatureNames.ofColumn(places[axis])
        : input.columns().get(places[axis]).name();
  }

  @Override
  public String category(int axis, int value) {
    return categories[axis].featureName(value);
  }
}
