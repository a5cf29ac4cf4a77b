package io.halfspace.spline;

import io.halfspace.internal.Require;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The features of a row: terms side by side, each times a scale. Under an L2 penalty the scale says
 * how large a term's weights are expected to be. A row is one number for each axis, which for a
 * category is its place among the values; NaN is a gap. Immutable.
 */
public final class Expansion {
  /** No features. */
  public static final Expansion NONE = new Expansion(new Axis[0], new Term[0], new double[0]);

  private static final int NUMBERS_PER_AXIS = 6;
  private static final int NUMBERS_PER_TERM = 9;

  /** Takes the features of a row that are not zero. */
  @FunctionalInterface
  public interface Sink {
    /** Takes one feature. */
    void set(int feature, double value);
  }

  /** What the caller calls the axes. */
  public interface Names {
    /** The name of a column. */
    String column(int axis);

    /** The name of the indicator of one of a column's categories. */
    String category(int axis, int value);
  }

  /** The features of one column, whose two axes are then the same, or of one pair. */
  public record Stretch(int firstAxis, int secondAxis, int from, int to) {
    /** Whether the axes differ. */
    public boolean isPair() {
      return firstAxis != secondAxis;
    }
  }

  private final Axis[] axes;
  private final Term[] terms;
  private final double[] scales;
  private final int[] starts;

  /** Whether an axis has more than a straight line, and so needs its positions. */
  private final boolean[] bends;

  private Expansion(Axis[] axes, Term[] terms, double[] scales) {
    this.axes = axes;
    this.terms = terms;
    this.scales = scales;
    starts = new int[terms.length + 1];
    bends = new boolean[axes.length];
    for (int t = 0; t < terms.length; t++) {
      long end = starts[t] + terms[t].size();
      Require.that(end <= Require.MAX_WEIGHTS, "the splines have too many features, %d", end);
      starts[t + 1] = (int) end;
      bends[terms[t].firstAxis()] |= !terms[t].first().isLine();
      bends[terms[t].secondAxis()] |= terms[t].isPair();
    }
  }

  /** Lays out the terms column by column, and then pair by pair. */
  static Expansion of(Axis[] axes, Map<Term, Double> scales) {
    Term[] terms =
        scales.keySet().stream()
            .sorted(
                Comparator.comparing(Term::isPair)
                    .thenComparing(Term::firstAxis)
                    .thenComparing(Term::secondAxis))
            .toArray(Term[]::new);
    return new Expansion(axes, terms, Arrays.stream(terms).mapToDouble(scales::get).toArray());
  }

  /** The number of features. */
  public int width() {
    return starts[terms.length];
  }

  /** About how many features of a row are not zero. */
  public double nonZeros() {
    return Arrays.stream(terms)
        .mapToDouble(term -> nonZeros(term.first()) * (term.isPair() ? nonZeros(term.second()) : 1))
        .sum();
  }

  private static double nonZeros(Basis basis) {
    return basis.axis().common >= 0
        ? 0.5
        : basis.intervals() > 1 && basis.axis().isNumber() ? 2 : 1;
  }

  /** The features of each column, and then those of each pair. */
  public List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    for (int t = 0, from = 0; t < terms.length; t++) {
      int first = terms[t].firstAxis();
      int second = terms[t].secondAxis();
      if (t + 1 == terms.length
          || terms[t + 1].firstAxis() != first
          || terms[t + 1].secondAxis() != second) {
        stretches.add(new Stretch(first, second, from, starts[t + 1]));
        from = starts[t + 1];
      }
    }
    return stretches;
  }

  /** Whether a column of numbers has more than a straight line of its own. */
  public boolean isCurved(int axis) {
    return bends[axis]
        && Arrays.stream(terms)
            .anyMatch(t -> !t.isPair() && t.firstAxis() == axis && !t.first().isLine());
  }

  /** The axes that this one is paired with. */
  public IntStream partners(int axis) {
    return Arrays.stream(terms, 0, bends[axis] ? terms.length : 0)
        .filter(term -> term.isPair() && (term.firstAxis() == axis || term.secondAxis() == axis))
        .mapToInt(term -> term.firstAxis() + term.secondAxis() - axis)
        .distinct();
  }

  /** The name of a feature. */
  public String featureName(int feature, Names names) {
    int found = Arrays.binarySearch(starts, feature);
    int t = found < 0 ? -found - 2 : found;
    Term term = terms[t];
    int cell = feature - starts[t];
    return name(term.first(), cell / term.stride(), names)
        + (term.isPair() ? " × " + name(term.second(), cell % term.stride(), names) : "");
  }

  private static String name(Basis basis, int hat, Names names) {
    int axis = basis.axis().index;
    return basis.axis().isNumber()
        ? names.column(axis) + basis.describe(hat)
        : names.category(axis, hat);
  }

  /** Computes the features of one row after another, on one thread. */
  public final class Writer {
    private final double[] positions = new double[axes.length];
    private final int[] cells = new int[Term.MOST_CELLS_OF_A_ROW];
    private final double[] shares = new double[cells.length];

    /** Gives the sink the features of a row. */
    public void write(double[] row, Sink sink) {
      for (int j = 0; j < axes.length; j++) {
        positions[j] = bends[j] ? axes[j].position(row[j]) : 0;
      }
      for (int t = 0; t < terms.length; t++) {
        Term term = terms[t];
        int j = term.firstAxis();
        if (term.first().isLine()) {
          double value = axes[j].standardized(row[j]);
          boolean gap = Double.isNaN(value);
          sink.set(starts[t] + (gap ? 1 : 0), scales[t] * (gap ? 1 : value));
        } else {
          int count = term.locate(positions[j], positions[term.secondAxis()], cells, shares);
          for (int k = 0; k < count; k++) {
            sink.set(starts[t] + cells[k], scales[t] * shares[k]);
          }
        }
      }
    }
  }

  /** Three vectors, however many columns there are. A straight line keeps only its outer knots. */
  public State state() {
    List<double[]> knots = new ArrayList<>();
    List<double[]> ofAxes = new ArrayList<>();
    for (Axis axis : axes) {
      boolean trimmed = !bends[axis.index] && axis.last > 1 && axis.isNumber();
      knots.add(trimmed ? new double[] {axis.knots[0], axis.knots[axis.last]} : axis.knots);
      ofAxes.add(
          new double[] {
            axis.isNumber() ? 1 : 0,
            trimmed ? 1 : axis.last,
            axis.centre,
            axis.halfUnit,
            axis.hasGaps ? 1 : 0,
            axis.common
          });
    }
    List<double[]> ofTerms = new ArrayList<>();
    for (int t = 0; t < terms.length; t++) {
      ofTerms.add(numbers(terms[t].first()));
      ofTerms.add(numbers(terms[t].second()));
      ofTerms.add(new double[] {scales[t]});
    }
    return new State()
        .put("axes", flat(ofAxes))
        .put("knots", flat(knots))
        .put("terms", flat(ofTerms));
  }

  private static double[] numbers(Basis basis) {
    return basis == null
        ? new double[] {-1, 0, 0, 0}
        : new double[] {basis.axis().index, basis.from(), basis.to(), basis.intervals()};
  }

  private static double[] flat(List<double[]> parts) {
    return parts.stream().flatMapToDouble(Arrays::stream).toArray();
  }

  /**
   * The expansion that gave this state.
   *
   * @param categories for each axis the number of its categories, or 0 if it holds numbers
   */
  public static Expansion restore(State saved, int[] categories) {
    double[] ofAxes = saved.vector("axes");
    double[] knots = saved.vector("knots");
    double[] ofTerms = saved.vector("terms");
    Require.that(
        ofAxes.length == (long) NUMBERS_PER_AXIS * categories.length
            && ofTerms.length % NUMBERS_PER_TERM == 0,
        "the splines do not fit their %d columns",
        categories.length);
    Axis[] axes = new Axis[categories.length];
    for (int j = 0, used = 0; j < axes.length; used += axes[j++].knots.length) {
      double[] a = Arrays.copyOfRange(ofAxes, NUMBERS_PER_AXIS * j, NUMBERS_PER_AXIS * (j + 1));
      int last = (int) a[1];
      Require.that(
          categories[j] == 0
              ? a[0] == 1 && last >= 0 && last < knots.length - used
              : a[0] == 0 && last == categories[j] - 1 && a[4] == 0,
          "the splines do not fit column %d",
          j);
      double[] own = Arrays.copyOfRange(knots, used, used + (categories[j] == 0 ? last + 1 : 0));
      axes[j] = new Axis(j, last, own, a[2], a[3], a[4] == 1, (int) a[5]);
    }
    Term[] terms = new Term[ofTerms.length / NUMBERS_PER_TERM];
    double[] scales = new double[terms.length];
    for (int t = 0; t < terms.length; t++) {
      int at = NUMBERS_PER_TERM * t;
      terms[t] =
          new Term(
              basis(axes, ofTerms, at),
              ofTerms[at + 4] == -1 ? null : basis(axes, ofTerms, at + 4));
      scales[t] = Require.positive("the scale of a spline", ofTerms[at + 8]);
    }
    return new Expansion(axes, terms, scales);
  }

  private static Basis basis(Axis[] axes, double[] numbers, int at) {
    int j = (int) numbers[at];
    Require.that(0 <= j && j < axes.length, "a spline is of column %d, which is not there", j);
    return new Basis(axes[j], (int) numbers[at + 1], (int) numbers[at + 2], (int) numbers[at + 3]);
  }
}
