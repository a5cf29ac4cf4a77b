package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives each number a learned curve, and perhaps pairs of columns a learned surface:
 *
 * <p>score = b + Σ f<sub>j</sub>(x<sub>j</sub>) + Σ f<sub>jk</sub>(x<sub>j</sub>, x<sub>k</sub>).
 *
 * <p>Each f is a weighted sum of piecewise-linear features, so the model is still linear in its
 * weights. A column bends only as far as the training rows show that it should, and its curve is
 * flat beyond them. It works on tables, whose texts and dates keep their usual features, and on
 * plain rows of numbers. Immutable.
 *
 * <pre>{@code
 * Trainer.softmax().withFeatures(Splines.defaults().withInteractions()).fit(table);
 * }</pre>
 */
public final class Splines implements ColumnTransform {
  private static final Splines DEFAULTS = new Splines(false, List.of());

  private final boolean findsPairs;
  private final List<Pair> pairs;

  /**
   * Two columns whose values act together. Column j of plain rows is called "feature j".
   *
   * @param first the name of one column
   * @param second the name of the other
   */
  public record Pair(String first, String second) {
    /** Checks that the columns are two. */
    public Pair {
      Require.that(
          !Objects.requireNonNull(first, "first").equals(Objects.requireNonNull(second, "second")),
          "A pair needs two columns, but both are %s; a column has its own curve already",
          Text.quote(first));
    }

    /** The name of the pair's group of features. */
    @Override
    public String toString() {
      return first + " × " + second;
    }
  }

  /** Splines as they were fitted, which a classifier has among its transforms. */
  public interface Fitted extends FittedTransform {
    /** The pairs that have features, found or named. */
    List<Pair> pairs();
  }

  private Splines(boolean findsPairs, List<Pair> pairs) {
    this.findsPairs = findsPairs;
    this.pairs = pairs;
  }

  /** A curve for each number, and no pairs. */
  public static Splines defaults() {
    return DEFAULTS;
  }

  /** Also finds the pairs of columns, numbers or categories, that help on the training rows. */
  public Splines withInteractions() {
    return new Splines(true, pairs);
  }

  /** Also gives features to this pair of a table's columns. */
  public Splines withPair(String first, String second) {
    return new Splines(
        findsPairs, Stream.concat(pairs.stream(), Stream.of(new Pair(first, second))).toList());
  }

  /** The same for plain rows, whose columns count from 0. */
  public Splines withPair(int first, int second) {
    return withPair(FeatureNames.ofColumn(first), FeatureNames.ofColumn(second));
  }

  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    return SplineEncoder.fit(training, context, pairs, findsPairs);
  }

  @Override
  public String toString() {
    return "splines"
        + (findsPairs ? " with interactions" : "")
        + pairs.stream().map(pair -> ", " + pair).collect(Collectors.joining());
  }
}
