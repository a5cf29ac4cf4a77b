package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.state.State;
import io.halfspace.text.NewTerms;
import io.halfspace.text.Range;
import io.halfspace.text.Terms;
import io.halfspace.text.TfIdf;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column of text, as {@link NGrams} describes. */
final class NGramEncoder extends Encoder {
  static final String KIND = "n-grams";
  static final List<Column.Kind> KINDS = List.of(Column.Kind.TEXT, Column.Kind.CATEGORY);

  private final int column;
  private final String name;
  private final List<Range> ranges;
  private final NGrams.Weighting weighting;
  private final Terms terms;

  /** The limit on its terms that the user gave, or {@link NGrams#UNSET}. */
  private final int most;

  NGramEncoder(
      Schema input,
      int column,
      List<Range> ranges,
      NGrams.Weighting weighting,
      Terms terms,
      int most) {
    super(input, column);
    Require.that(
        ranges.stream().map(Range::words).distinct().count() == ranges.size(),
        "the n-grams %s are of one kind twice",
        ranges);
    this.column = column;
    name = input.columns().get(column).name();
    this.ranges = List.copyOf(ranges);
    this.weighting = weighting;
    this.terms = terms;
    this.most = Require.atLeast("maxFeatures", most, 0);
  }

  static Encoder restore(State saved, Schema input) {
    return new NGramEncoder(
        input,
        ColumnEncoder.column(saved, input, KINDS.toArray(Column.Kind[]::new)),
        saved.parts("ranges", Range::restore),
        saved.constant("weighting", NGrams.Weighting.class),
        Terms.restore(saved),
        saved.has("maxFeatures") ? saved.integer("maxFeatures") : NGrams.UNSET);
  }

  @Override
  State state() {
    return terms.addTo(
        stateOf(KIND)
            .put("column", column)
            .put("ranges", ranges.stream().map(Range::state).toList())
            .put("weighting", weighting)
            .put("maxFeatures", most));
  }

  @Override
  public int width() {
    return terms.size();
  }

  @Override
  Writer newWriter() {
    TfIdf tfIdf = newTfIdf();
    return (cells, row) -> tfIdf.write(text(cells), row::set);
  }

  @Override
  Optional<Grower> newGrower(Grower.Room room) {
    TfIdf tfIdf = newTfIdf();
    NewTerms more =
        new NewTerms(
            terms,
            (hash, range, size) ->
                size < NGrams.limit(most, room.classesOfFit())
                    && room.admit(hash, range.minCount()));
    return Optional.of(
        new Grower() {
          @Override
          public void write(Cells cells, FeatureRow row) {
            tfIdf.write(text(cells), more, row::set);
          }

          @Override
          public Encoder encoder(int added) {
            return new NGramEncoder(input(), column, ranges, weighting, more.terms(added), most);
          }
        });
  }

  /** Even with no terms yet, as at the start of a stream. */
  @Override
  IntStream neededColumns() {
    return columns();
  }

  @Override
  Optional<List<Explanation.Part>> explain(Cells cells, IntToDoubleFunction weight) {
    return Optional.of(
        newTfIdf().explain(text(cells), weight).stream()
            .map(phrase ->
                new Explanation.Part(name + ":" + phrase.text(), phrase.count(), phrase.effect()))
            .toList());
  }

  private TfIdf newTfIdf() {
    return new TfIdf(terms, ranges, weighting != NGrams.Weighting.PRESENCE);
  }

  private String text(Cells cells) {
    return Objects.toString(cells.text(column), "");
  }

  /**
   * No two are equal, since in a phrase each of {@code <}, {@code >} and a quote has spaces around
   * it.
   */
  @Override
  String featureName(int feature) {
    String gram = terms.gram(feature);
    if (!terms.isOfWords(feature)) {
      return name + "~\"" + gram + '"';
    }
    return name
        + ":"
        + (gram.startsWith(" ") ? "<start>" : "")
        + gram
        + (gram.endsWith(" ") ? "<end>" : "");
  }

  @Override
  List<FeatureGroup> groups() {
    return List.of(new FeatureGroup(name, 0, width(), true));
  }

  /** A text has few of the terms, so it counts as no reason to store a row dense. */
  @Override
  double nonZeros() {
    return 0;
  }

  @Override
  boolean fitsFloats() {
    return true;
  }

  @Override
  String describe(int unused) {
    return "free text, "
        + width()
        + " n-grams of "
        + ranges.stream().map(Range::toString).collect(Collectors.joining(" and "));
  }

  @Override
  public String toString() {
    return name + ": " + describe(column);
  }
}
