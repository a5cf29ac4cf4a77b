package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * An optimizer at work on a stream of batches. It holds the weights feature by feature, each in a
 * numbered slot, so that new features cost nothing to add and a batch touches only its own.
 *
 * @hidden
 */
@SuppressWarnings("exports")
public abstract class OnlineDescent {
  /** The slot of the bias. */
  public static final int BIAS = -1;

  /** A warm start counts as at most this many rows, so that feedback can still correct it. */
  private static final int MOST_EARLIER_ROWS = 1000;

  final Sgd recipe;
  private final int depth;
  private int classes;

  /** The length of each row of W at the start. */
  private int[] lengths;

  /** The bias, then each slot; null until it is first needed. */
  private Coordinate[] coordinates = new Coordinate[1];

  Tallies tallies = new Tallies(0, 0, 0, 0, 0);

  /**
   * Counts over the whole stream.
   *
   * @param steps the steps taken
   * @param earlier the rows that the starting weights count as
   * @param weight the sum of the row weights
   * @param logs the sum of the logarithms of its terms
   * @param squares the sum of the rows' squared lengths
   */
  record Tallies(long steps, double earlier, double weight, double logs, double squares) {
    Tallies plus(long moreSteps, double moreWeight, double moreSquares) {
      return new Tallies(
          steps + moreSteps,
          earlier,
          weight + moreWeight,
          logs + StrictMath.log(moreWeight),
          squares + moreSquares);
    }
  }

  /** Keeps {@code depth} numbers for each weight, the weight among them. */
  OnlineDescent(Sgd recipe, int depth) {
    this.recipe = recipe;
    this.depth = depth;
  }

  /** Refuses a model that it cannot learn. */
  public void requireSuitable(ScoreFunction score, Regularizer regularizer) {}

  /** Whether it is the textbook's: every step changes every weight, and nothing is automatic. */
  public abstract boolean isTextbook();

  /** One pass over the rows of f, whose features are those of these slots. */
  public abstract History learn(Objective f, int[] slots, double initialLoss, Run.Host host);

  /** A feature's weights to predict with, from a copy of its coordinate that may be changed. */
  abstract double[] served(Coordinate copy, Regularizer regularizer);

  /** Adds {@code factor}·{@code change} to the weights of a slot, as if they had always been so. */
  public void add(int slot, double factor, double[] change) {
    Vectors.addScaled(factor, change, at(slot).weights());
  }

  /** Starts from these parameters, which were learned from so many rows. */
  public void start(Parameters p, long earlierRows) {
    classes = p.weights().length;
    lengths = Arrays.stream(p.weights()).mapToInt(row -> row.length).toArray();
    tallies = new Tallies(0, Math.min(earlierRows, MOST_EARLIER_ROWS), 0, 0, 0);
    coordinates[0] = newCoordinate(p.bias().length);
    add(BIAS, 1, p.bias());
    double[] column = new double[classes];
    for (int slot = 0, width = p.longestRow(); slot < width; slot++) {
      for (int c = 0; c < classes; c++) {
        column[c] = slot < p.weights()[c].length ? p.weights()[c][slot] : 0;
      }
      if (!Vectors.isZero(column)) {
        add(slot, 1, column);
      }
    }
  }

  /** The parameters to predict with, for the features of these slots. */
  public Parameters parameters(int[] slots, Regularizer regularizer) {
    double[][] weights = new double[classes][slots.length];
    Coordinate copy = newCoordinate(classes);
    for (int j = 0; j < slots.length; j++) {
      if (find(slots[j]) != null) {
        double[] served = served(copy.set(find(slots[j])), regularizer);
        for (int c = 0; c < classes; c++) {
          weights[c][j] = served[c];
        }
      }
    }
    return Parameters.of(weights, served(copyOf(BIAS), Regularizer.none()));
  }

  /** The same for a score function that is not linear, in the shape that it started with. */
  public Parameters rawParameters() {
    Parameters p =
        parameters(Shuffle.range(0, Arrays.stream(lengths).max().orElse(0)), Regularizer.none());
    Arrays.setAll(p.weights(), c -> Arrays.copyOf(p.weights()[c], lengths[c]));
    return p;
  }

  /** The method, with all that decides its steps. */
  public String describe() {
    return this
        + (isTextbook()
            ? Text.format(
                ", rate %s, batches of %d",
                recipe.rate.orElseThrow(), recipe.batchSize.orElseThrow())
            : "");
  }

  /** The rows that its start counts as. */
  public long earlierRows() {
    return (long) tallies.earlier;
  }

  /** The steps taken. */
  public long steps() {
    return tallies.steps;
  }

  /** The sum of the weights of the rows so far, with those that a warm start counts as. */
  public double weight() {
    return tallies.earlier + tallies.weight;
  }

  /** What undoes a batch that touches only these slots. */
  public Runnable backUp(int[] slots) {
    Tallies before = tallies;
    Coordinate bias = copyOf(BIAS);
    Coordinate[] copies = new Coordinate[slots.length];
    Arrays.setAll(copies, j -> copyOf(slots[j]));
    return () -> {
      tallies = before;
      coordinates[0] = bias;
      for (int j = 0; j < slots.length; j++) {
        coordinates[slots[j] + 1] = copies[j];
      }
    };
  }

  /** Replaces every array that has a number for each class, to add a class or to reorder them. */
  public void mapClasses(UnaryOperator<double[]> function) {
    Arrays.stream(coordinates)
        .filter(Objects::nonNull)
        .forEach(each -> Arrays.setAll(each.values, k -> function.apply(each.values[k])));
    classes = at(BIAS).weights().length;
  }

  private Coordinate copyOf(int slot) {
    Coordinate own = at(slot);
    return newCoordinate(own.weights().length).set(own);
  }

  private Coordinate find(int slot) {
    return slot + 1 < coordinates.length ? coordinates[slot + 1] : null;
  }

  final Coordinate at(int slot) {
    if (slot + 1 >= coordinates.length) {
      coordinates = Arrays.copyOf(coordinates, slot + 2 + slot / 2);
    }
    if (coordinates[slot + 1] == null) {
      coordinates[slot + 1] = newCoordinate(classes);
    }
    return coordinates[slot + 1];
  }

  private Coordinate newCoordinate(int length) {
    return new Coordinate(depth, length, tallies.earlier + tallies.steps);
  }

  /** All that it holds, for a linear score on this many features. */
  public State state(int width) {
    int[] slots = IntStream.range(BIAS, width).filter(slot -> find(slot) != null).toArray();
    List<double[][]> values = new ArrayList<>();
    for (int k = 0; k < depth; k++) {
      int layer = k;
      values.add(
          Arrays.stream(slots)
              .mapToObj(slot -> at(slot).values[layer].clone())
              .toArray(double[][]::new));
    }
    return new State()
        .put("steps", tallies.steps)
        .put("earlier", tallies.earlier)
        .put("weight", tallies.weight)
        .put("logWeights", tallies.logs)
        .put("squaredLengths", tallies.squares)
        .put("slots", slots)
        .put("values", values)
        .put("squares", Arrays.stream(slots).mapToDouble(slot -> at(slot).squares).toArray())
        .put("settled", Arrays.stream(slots).mapToDouble(slot -> at(slot).settled).toArray());
  }

  /** Goes on from a {@link #state} of so many classes and features. */
  public void restore(State saved, int classCount, int width) {
    classes = classCount;
    tallies =
        new Tallies(
            saved.longInteger("steps"),
            Require.nonNegative("earlier", saved.number("earlier")),
            Require.nonNegative("weight", saved.number("weight")),
            saved.number("logWeights"),
            Require.nonNegative("squaredLengths", saved.number("squaredLengths")));
    Require.that(tallies.steps >= 0 && Double.isFinite(tallies.logs), "its counts are not sound");
    int[] slots = saved.slots("slots", BIAS, width);
    double[][][] values = new double[depth][][];
    Require.that(saved.integer("values") == depth, "it does not hold %d numbers a weight", depth);
    Arrays.setAll(values, k -> saved.finiteMatrix("values." + k, slots.length, classes));
    double[] squares = saved.vector("squares");
    double[] settled = saved.vector("settled");
    Require.that(
        squares.length == slots.length
            && settled.length == slots.length
            && Arrays.stream(squares).allMatch(sum -> sum >= 0)
            && Arrays.stream(settled).allMatch(t -> t >= 0 && t <= tallies.earlier + steps()),
        "its sums and times do not fit its %d features",
        slots.length);
    for (int j = 0; j < slots.length; j++) {
      Coordinate coordinate = at(slots[j]);
      coordinate.squares = squares[j];
      coordinate.settled = settled[j];
      for (int k = 0; k < depth; k++) {
        coordinate.values[k] = values[k][j];
      }
    }
  }
}
