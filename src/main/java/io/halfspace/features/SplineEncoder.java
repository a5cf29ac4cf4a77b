package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.spline.Expansion;
import io.halfspace.spline.Sample;
import io.halfspace.spline.TermSearch;
import io.halfspace.state.State;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Fitted {@link Splines}: the columns that they read, and what they make of them. */
final class SplineEncoder extends Encoder implements Splines.Fitted {
  static final String KIND = "splines";

  private final SplineColumns columns;
  private final Expansion expansion;

  private SplineEncoder(SplineColumns columns, Expansion expansion) {
    super(columns.input, columns.input.columns().isEmpty() ? new int[0] : columns.places);
    this.columns = columns;
    this.expansion = expansion;
  }

  static SplineEncoder fit(
      Dataset<?> training, FitContext context, List<Splines.Pair> pairs, boolean findPairs) {
    SplineColumns columns = SplineColumns.fit(training, context);
    List<int[]> named = pairs.stream().map(columns::axesOf).toList();
    SplineEncoder blank = new SplineEncoder(columns, Expansion.NONE);
    if (columns.places.length == 0) {
      return blank;
    }
    Inputs inputs = new Inputs(columns.input, Inputs.rulesOf(training.rows()), List.of(blank));
    Extraction.Source source = new Extraction(inputs, List.of(blank), 0).source(training.rows());
    Cells cells = new Cells(inputs);
    Function<Cells, double[]> reader = columns.newReader();
    Sample sample =
        new Sample(
            row -> reader.apply(source.load(cells, row)),
            columns.categoryCounts(),
            training.classIndices(),
            training.classes().size(),
            training.rowWeights(),
            new Team(context.threads()));
    return new SplineEncoder(columns, TermSearch.run(sample, named, findPairs));
  }

  static Encoder restore(State saved, Schema input) {
    SplineColumns columns = SplineColumns.restore(saved, input);
    return new SplineEncoder(
        columns, Expansion.restore(saved.part("expansion"), columns.categoryCounts()));
  }

  @Override
  State state() {
    return columns.addTo(stateOf(KIND)).put("expansion", expansion.state());
  }

  @Override
  Writer newWriter() {
    Function<Cells, double[]> reader = columns.newReader();
    Expansion.Writer writer = expansion.new Writer();
    return (cells, row) -> writer.write(reader.apply(cells), row::set);
  }

  @Override
  public int width() {
    return expansion.width();
  }

  @Override
  IntStream neededColumns() {
    return columns();
  }

  @Override
  String featureName(int feature) {
    return expansion.featureName(feature, columns);
  }

  @Override
  List<FeatureGroup> groups() {
    return expansion.stretches().stream()
        .map(each ->
            new FeatureGroup(
                each.isPair() ? pair(each).toString() : columns.column(each.firstAxis()),
                each.from(),
                each.to(),
                true))
        .toList();
  }

  @Override
  public List<Splines.Pair> pairs() {
    return expansion.stretches().stream()
        .filter(Expansion.Stretch::isPair)
        .map(this::pair)
        .toList();
  }

  private Splines.Pair pair(Expansion.Stretch stretch) {
    return new Splines.Pair(
        columns.column(stretch.firstAxis()), columns.column(stretch.secondAxis()));
  }

  @Override
  String describe(int column) {
    int axis = columns.axisOf(column);
    List<String> partners = expansion.partners(axis).mapToObj(columns::column).toList();
    return (columns.isCategory(axis)
            ? columns.describeCategories(axis)
            : expansion.isCurved(axis) ? "number, a curve" : "number, a straight line")
        + (partners.isEmpty() ? "" : ", paired with " + Text.list(partners));
  }

  @Override
  double nonZeros() {
    return expansion.nonZeros();
  }

  @Override
  boolean fitsFloats() {
    return true;
  }

  @Override
  public String toString() {
    return "splines of " + columns.places.length + " columns and " + pairs().size() + " pairs";
  }
}
