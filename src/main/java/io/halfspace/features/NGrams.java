package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.table.Lookup;
import io.halfspace.table.TableStorage;
import io.halfspace.text.Example;
import io.halfspace.text.Range;
import io.halfspace.text.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The n-grams of words and of characters in a text, in any script, each worth what its {@link
 * Weighting} says. The words' features are brought to unit length, and so are the characters'.
 * Letter case is folded, and each punctuation mark, symbol, ideograph and kana is a word.
 *
 * <p>Every text column of a table gets {@link #defaults} unless a transform is given for it. The
 * other columns keep their usual features. Immutable.
 *
 * <pre>{@code
 * trainer.withFeatures(NGrams.defaults().withWords(1, 3).withoutCharacters().on("subject"));
 * }</pre>
 */
public final class NGrams implements ColumnTransform {
  static final int UNSET = 0;

  /** The default limit on classes × features: 40 MB as floats. */
  private static final int MOST_WEIGHTS = 10_000_000;

  /** Whatever the number of classes, the default limit on features lies between these. */
  private static final int LEAST_LIMIT = 1 << 15;

  private static final int GREATEST_LIMIT = 1 << 20;

  private final int minWords;
  private final int maxWords;
  private final int minCharacters;
  private final int maxCharacters;
  private final Weighting weighting;
  private final int minCount;
  private final int maxFeatures;

  /** Null for every text column. */
  private final String column;

  /** What an n-gram of a text is worth, before the features are brought to unit length. */
  public enum Weighting {
    /**
     * {@link #TF_IDF} times √(0.5 + ln(highest / lowest)) of the rates at which the classes use the
     * n-gram, after Wang and Manning's NBSVM. Only this one looks at the labels.
     */
    CONTRAST_TF_IDF,
    /** (1 + ln count)·(1 + ln((1 + texts) / (1 + texts with the n-gram))). */
    TF_IDF,
    /** 1 + ln count. */
    TF,
    /** 1. */
    PRESENCE
  }

  private NGrams(
      int minWords,
      int maxWords,
      int minCharacters,
      int maxCharacters,
      Weighting weighting,
      int minCount,
      int maxFeatures,
      String column) {
    Require.that(
        maxWords != UNSET || maxCharacters != UNSET,
        "Without words and without characters there are no n-grams; keep one of the two");
    this.minWords = minWords;
    this.maxWords = maxWords;
    this.minCharacters = minCharacters;
    this.maxCharacters = maxCharacters;
    this.weighting = Objects.requireNonNull(weighting, "weighting");
    this.minCount = minCount;
    this.maxFeatures = maxFeatures;
    this.column = column;
  }

  /**
   * {@link Weighting#CONTRAST_TF_IDF} of 1 to 2 words and of 1 to 4 characters, for every text
   * column.
   */
  public static NGrams defaults() {
    return new NGrams(1, 2, 1, 4, Weighting.CONTRAST_TF_IDF, UNSET, UNSET, null);
  }

  /** With n-grams of {@code min} to {@code max} words, at most 16. */
  public NGrams withWords(int min, int max) {
    Range.check(min, max);
    return new NGrams(
        min, max, minCharacters, maxCharacters, weighting, minCount, maxFeatures, column);
  }

  /** With no n-grams of words. */
  public NGrams withoutWords() {
    return new NGrams(
        UNSET, UNSET, minCharacters, maxCharacters, weighting, minCount, maxFeatures, column);
  }

  /** With n-grams of {@code min} to {@code max} characters, at most 16. They cross spaces. */
  public NGrams withCharacters(int min, int max) {
    Range.check(min, max);
    return new NGrams(minWords, maxWords, min, max, weighting, minCount, maxFeatures, column);
  }

  /** With no n-grams of characters: several times faster, but blind to misspellings. */
  public NGrams withoutCharacters() {
    return new NGrams(minWords, maxWords, UNSET, UNSET, weighting, minCount, maxFeatures, column);
  }

  /** With this worth of an n-gram. */
  public NGrams withWeighting(Weighting newWeighting) {
    return new NGrams(
        minWords,
        maxWords,
        minCharacters,
        maxCharacters,
        newWeighting,
        minCount,
        maxFeatures,
        column);
  }

  /**
   * With only the n-grams of at least this many training texts: by default 1 for words, 2 for
   * characters.
   */
  public NGrams withMinCount(int texts) {
    Require.atLeast("minCount", texts, 1);
    return new NGrams(
        minWords, maxWords, minCharacters, maxCharacters, weighting, texts, maxFeatures, column);
  }

  /**
   * With at most this many features for a column: the n-grams of the most training texts. By
   * default it is 10 million over the number of classes, but from 2¹⁵ to 2²⁰.
   */
  public NGrams withMaxFeatures(int features) {
    Require.atLeast("maxFeatures", features, 1);
    return new NGrams(
        minWords, maxWords, minCharacters, maxCharacters, weighting, minCount, features, column);
  }

  /** For this column alone, which may also be one of categories. */
  public NGrams on(String columnName) {
    return new NGrams(
        minWords,
        maxWords,
        minCharacters,
        maxCharacters,
        weighting,
        minCount,
        maxFeatures,
        Objects.requireNonNull(columnName, "column"));
  }

  @Override
  public boolean usesLabels() {
    return weighting == Weighting.CONTRAST_TF_IDF;
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    Schema input = training.rows().schema();
    List<Encoder> encoders = places(input).mapToObj(j -> fit(training, j, context)).toList();
    Require.that(
        encoders.stream().anyMatch(encoder -> encoder.width() > 0),
        "%s found no n-grams in the columns %s; use Dataset.ofTexts, declare a column as text, or lower minCount",
        this,
        Text.list(input.columns()));
    return new Features(input, Inputs.rulesOf(training.rows()), encoders, List.of());
  }

  private IntStream places(Schema input) {
    List<Column> columns = input.columns();
    if (column == null) {
      return IntStream.range(0, columns.size())
          .filter(j -> columns.get(j).kind() == Column.Kind.TEXT);
    }
    int j = Lookup.ofNames(columns.stream().map(Column::name).toList()).find(column);
    Require.that(
        j != Lookup.ABSENT && NGramEncoder.KINDS.contains(columns.get(j).kind()),
        "There is no column %s of text or categories among %s; check the name, or declare it as text",
        Text.quote(column),
        Text.list(columns));
    return IntStream.of(j);
  }

  /** The encoder of one column of a table. */
  Encoder fit(Dataset<?> training, int j, FitContext context) {
    Encoder encoder = fit(training, j, context, Integer.MAX_VALUE);
    return encoder.width() > 0 ? encoder : new LeftOut(encoder.input(), j, "it has no words");
  }

  /** The same with at most {@code room} terms for a start, and perhaps none. */
  Encoder fit(Dataset<?> training, int j, FitContext context, int room) {
    Schema input = training.rows().schema();
    TableStorage table = (TableStorage) training.rows().storage();
    Copies copies = new Copies(training.rowWeights());
    int[] labels = usesLabels() ? training.classIndices() : new int[table.size()];
    List<Example> examples =
        IntStream.range(0, table.size())
            .filter(i -> copies.of(i) > 0)
            .mapToObj(
                i -> new Example(Objects.toString(table.text(i, j), ""), labels[i], copies.of(i)))
            .toList();
    List<Range> ranges = new ArrayList<>();
    if (maxWords != UNSET) {
      ranges.add(new Range(true, minWords, maxWords, minCount == UNSET ? 1 : minCount));
    }
    if (maxCharacters != UNSET) {
      ranges.add(new Range(false, minCharacters, maxCharacters, minCount == UNSET ? 2 : minCount));
    }
    int most = Math.min(room, limit(maxFeatures, training.classes().size()));
    boolean withIdf = weighting == Weighting.TF_IDF || weighting == Weighting.CONTRAST_TF_IDF;
    Terms terms = Terms.learn(examples, ranges, most, withIdf, usesLabels(), context.threads());
    return new NGramEncoder(input, j, ranges, weighting, terms, maxFeatures);
  }

  /** The most terms of a column, in a fit for so many classes, or with 0 classes online. */
  static int limit(int given, int classes) {
    if (given != UNSET || classes == 0) {
      return given != UNSET ? given : Integer.MAX_VALUE;
    }
    return Math.clamp(MOST_WEIGHTS / classes, LEAST_LIMIT, GREATEST_LIMIT);
  }

  /** Whether the user wants an n-gram in several texts before it is a feature. */
  boolean waitsForRepeats() {
    return minCount > 1;
  }

  @Override
  public String toString() {
    return Text.format(
        "NGrams(words %d to %d, characters %d to %d, %s%s%s)%s",
        minWords,
        maxWords,
        minCharacters,
        maxCharacters,
        weighting.name().toLowerCase(Locale.ROOT),
        minCount == UNSET ? "" : ", minCount " + minCount,
        maxFeatures == UNSET ? "" : ", maxFeatures " + maxFeatures,
        column == null ? "" : " of " + Text.quote(column));
  }
}
