package io.halfspace.effects;

import io.halfspace.Classifier;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.features.Splines;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model, read column by column on some rows, which are usually its training rows.
 *
 * <p>An effect on a label is a change in its score less the mean change in the others, compared
 * with an average row. For two classes and a model with probabilities, that is a change in the
 * log-odds. Column j of plain rows is called "feature j". Immutable.
 *
 * <pre>{@code
 * Effects<String> effects = Effects.of(model, train);
 * System.out.println(effects.importance());
 * Curve age = effects.curve("age", "yes");
 * }</pre>
 *
 * @param <L> the type of the labels
 */
public final class Effects<L> {
  private static final int MOST_ROWS = 2000;

  /** A point of a curve is a mean over this many rows, which matters only for paired columns. */
  private static final int ROWS_PER_POINT = 100;

  private static final int CURVE_POINTS = 101;
  private static final int SURFACE_POINTS = 24;

  private final Classifier<L> model;
  private final WhatIf whatIf;
  private final Parts parts;

  /** {@code [part][class]}: what a part adds to a label's lead over the rest, in the mean. */
  private final double[][] means;

  /** For each part, the variance of that over the rows, in the mean over the labels. */
  private final double[] variances;

  private Effects(Classifier<L> model, Rows rows) {
    this.model = model;
    parts = new Parts(model);
    Rows features = model.features().apply(rows);
    whatIf = new WhatIf(model, rows);
    int classes = model.classes().size();
    means = new double[parts.names.size()][classes];
    variances = new double[means.length];
    // Welford's running sums, since a part may be large and hardly vary.
    for (int row = 0; row < rows.size(); row++) {
      double[][] scores = parts.of(features, row);
      for (int part = 0; part < scores.length; part++) {
        double[] leads = leads(scores[part]);
        for (int c = 0; c < classes; c++) {
          double offset = leads[c] - means[part][c];
          means[part][c] += offset / (row + 1);
          variances[part] += offset * (leads[c] - means[part][c]) / classes / rows.size();
        }
      }
    }
  }

  /**
   * Reads a model on up to 2,000 of these rows, drawn by their weights. Labels play no part.
   *
   * @throws IllegalStateException if the model's score is not linear
   */
  public static <L> Effects<L> of(Classifier<L> model, Dataset<?> data) {
    double[] weights = data.rowWeights();
    int[] drawn = new int[Math.min(MOST_ROWS, weights.length)];
    double stretch = Vectors.sum(weights) / drawn.length;
    SplittableRandom random = new SplittableRandom(0);
    double passed = 0;
    for (int k = 0, row = 0; k < drawn.length; k++) {
      double point = (k + random.nextDouble()) * stretch;
      while (row < weights.length - 1 && passed + weights[row] <= point) {
        passed += weights[row++];
      }
      drawn[k] = row;
    }
    Shuffle.inPlace(drawn, random);
    return new Effects<>(model, data.rows().subset(drawn));
  }

  /**
   * The columns, the most important first. A column's size is the standard deviation of its effect
   * over the rows, with all that it does through pairs; of several labels, the root mean square.
   */
  public List<Effect> importance() {
    Set<String> pairs = foundPairs().map(Splines.Pair::toString).collect(Collectors.toSet());
    Set<String> paired =
        foundPairs()
            .flatMap(pair -> Stream.of(pair.first(), pair.second()))
            .collect(Collectors.toSet());
    List<Effect> columns = new ArrayList<>();
    for (int part = 0; part < variances.length; part++) {
      String name = parts.names.get(part);
      if (paired.contains(name)) {
        columns.add(new Effect(name, spreadOnSwapping(whatIf.placeOf(name))));
      } else if (!pairs.contains(name)) {
        columns.add(new Effect(name, Math.sqrt(variances[part])));
      }
    }
    return largestFirst(columns);
  }

  /** The pairs that the model's splines have, from the strongest interaction down. */
  public List<Splines.Pair> pairs() {
    Map<Splines.Pair, Double> strengths =
        foundPairs()
            .distinct()
            .collect(
                Collectors.toMap(
                    pair -> pair,
                    pair ->
                        spreadOnSwapping(
                            whatIf.placeOf(pair.first()), whatIf.placeOf(pair.second()))));
    return foundPairs()
        .distinct()
        .sorted(Comparator.comparing(pair -> -strengths.get(pair)))
        .toList();
  }

  /** Whether this is a column of numbers or categories, which therefore has a {@link #curve}. */
  public boolean hasCurve(String column) {
    return whatIf.canChange(column);
  }

  /**
   * The effect on a label of giving every row one value in this column, for each of some values:
   * its partial dependence. For a column in no pair, that is its own curve in the model.
   */
  public Curve curve(String column, L label) {
    return curve(column, placeOf(label, model), CURVE_POINTS);
  }

  /** The same for giving every row one value in each of two columns. */
  public Surface surface(String first, String second, L label) {
    int place = placeOf(label, model);
    int[] columns = {whatIf.placeOf(first), whatIf.placeOf(second)};
    Require.that(
        columns[0] != columns[1],
        "A surface needs two columns, but both are %s; use curve",
        Text.quote(first));
    List<Object> seconds = whatIf.values(columns[1], SURFACE_POINTS);
    double usual = meanLead(place, new int[0]);
    double[][] effects =
        whatIf.values(columns[0], SURFACE_POINTS).stream()
            .map(a ->
                seconds.stream().mapToDouble(b -> meanLead(place, columns, a, b) - usual).toArray())
            .toArray(double[][]::new);
    return new Surface(
        curve(first, place, SURFACE_POINTS), curve(second, place, SURFACE_POINTS), effects);
  }

  /**
   * What each column and pair does for a label in this row, the strongest first. The sizes add up
   * to the row's whole effect.
   */
  public List<Effect> explain(Map<String, ?> row, L label) {
    return explain(model.features().apply(row), placeOf(label, model));
  }

  /** The same for a row of numbers. */
  public List<Effect> explain(double[] row, L label) {
    return explain(model.features().apply(Rows.of(new double[][] {row})), placeOf(label, model));
  }

  private List<Effect> explain(Rows features, int place) {
    double[][] scores = parts.of(features, 0);
    return largestFirst(
        IntStream.range(0, scores.length)
            .mapToObj(part ->
                new Effect(parts.names.get(part), leads(scores[part])[place] - means[part][place]))
            .filter(effect -> effect.size() != 0)
            .toList());
  }

  private Curve curve(String column, int place, int points) {
    int j = whatIf.placeOf(column);
    List<Object> values = whatIf.values(j, points);
    double usual = meanLead(place, new int[0]);
    double[] effects =
        values.stream()
            .mapToDouble(value -> meanLead(place, new int[] {j}, value) - usual)
            .toArray();
    return new Curve(column, values, whatIf.holdsNumbers(j), effects);
  }

  private double meanLead(int place, int[] columns, Object... values) {
    return IntStream.range(0, Math.min(ROWS_PER_POINT, whatIf.size()))
        .mapToDouble(row -> leads(whatIf.scores(row, columns, values))[place])
        .average()
        .orElseThrow();
  }

  /**
   * Swaps cells between random rows, and takes a difference for each column. What is left of the
   * scores is what needs all these columns, and each difference doubles its variance. A pair's
   * features also hold some of what each column does alone, so their weights would not show this.
   */
  private double spreadOnSwapping(int... columns) {
    double sum = 0;
    for (int row = 0; row < whatIf.size(); row++) {
      double[] difference = new double[model.classes().size()];
      for (int swapped = 0; swapped < 1 << columns.length; swapped++) {
        Object[] values = new Object[columns.length];
        for (int k = 0; k < columns.length; k++) {
          values[k] = whatIf.cell((row + (swapped >> k & 1) * (k + 1)) % whatIf.size(), columns[k]);
        }
        Vectors.addScaled(
            Integer.bitCount(swapped) % 2 == 0 ? 1 : -1,
            leads(whatIf.scores(row, columns, values)),
            difference);
      }
      sum += Vectors.dot(difference, difference) / difference.length;
    }
    return Math.sqrt(sum / whatIf.size() / (1 << columns.length));
  }

  /** Each class's score less the mean of the others', as a logit if the model has those. */
  private double[] leads(double[] scores) {
    double[] leads = new double[model.classes().size()];
    if (scores != null) {
      double scale = model.hasProbabilities() ? model.logitScale() : 1;
      double sum = Vectors.sum(scores);
      Arrays.setAll(leads, c -> scale * (scores[c] - (sum - scores[c]) / (leads.length - 1)));
    }
    return leads;
  }

  private Stream<Splines.Pair> foundPairs() {
    return model.transforms().stream()
        .flatMap(transform ->
            transform instanceof Splines.Fitted splines
                ? splines.pairs().stream()
                : Stream.empty());
  }

  private static List<Effect> largestFirst(List<Effect> effects) {
    return effects.stream()
        .sorted(Comparator.comparingDouble(effect -> -Math.abs(effect.size())))
        .toList();
  }

  static <L> int placeOf(L label, Classifier<L> model) {
    int place = label == null ? -1 : model.classes().indexOf(label);
    Require.that(
        place >= 0,
        "The model does not know the label %s; its classes are %s",
        Text.label(label, model.classes()),
        Text.list(model.classes()));
    return place;
  }
}
