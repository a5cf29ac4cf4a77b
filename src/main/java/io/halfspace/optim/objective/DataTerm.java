package io.halfspace.optim.objective;

import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.score.batch.StoredBatch;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * The mean loss and its gradient. It shares the rows out among lanes, at most one for each core,
 * and adds their results in order. Too few rows take one lane, which may still share out its loss
 * or sparse products.
 */
public final class DataTerm {
  /** Up to this many rows, narrowing the weights to float costs more than it saves. */
  private static final int FEW_ROWS = 4;

  /**
   * A lane reads all the weights and writes a whole gradient, which takes as long as this many
   * dense rows.
   */
  private static final int ROWS_PER_GRADIENT = 14;

  /** Handing a lane to another thread takes about as long as this many multiply-adds. */
  private static final double HAND_OVER = 24_000;

  /** Each lane holds a gradient, so a large model gets fewer lanes. */
  private static final int MOST_WEIGHTS_IN_LANES = 1 << 25;

  /** Each also holds up to 256 rows, so wide data gets fewer too. */
  private static final int MOST_WIDTH_IN_LANES = 1 << 15;

  private static final int WEIGHTS_PER_TASK = 8192;

  /** The loss of one class costs about as much as this many features. */
  public static final int LOSS_COST = 64;

  private final Examples examples;
  private final ScoreFunction score;
  private final Loss loss;
  private final boolean exact;
  private final double meanWeight;
  private final boolean evenWeights;
  private final int rowsPerLane;
  private final Lane whole;
  private final Lane[] lanes;
  private int[] allRows;
  private Geometry geometry;
  private Optional<Spectrum> spectrum = Optional.empty();
  private boolean spectrumIsKnown;
  private double correctWeight;
  private double seenWeight;
  private boolean tallyIsStale;

  /** The data term; {@code exact} keeps the products in double. */
  public DataTerm(Examples examples, ScoreFunction score, Loss loss, boolean exact) {
    this.examples = examples;
    this.score = score;
    this.loss = loss;
    this.exact = exact;
    double[] weights = examples.weights();
    meanWeight = Vectors.sum(weights) / weights.length;
    int row = 1;
    while (row < weights.length && weights[row] == weights[0]) {
      row++;
    }
    evenWeights = row == weights.length;
    rowsPerLane = leastRowsPerLane(examples);
    whole = new Lane(this, examples.team());
    lanes = new Lane[mostLanes(examples)];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = new Lane(this, Team.alone());
    }
  }

  private static int mostLanes(Examples examples) {
    int byWeights = MOST_WEIGHTS_IN_LANES / examples.classes() / examples.features().width();
    int byRows =
        Math.max(2, (int) (MOST_WIDTH_IN_LANES / StoredBatch.valuesPerRow(examples.features())));
    return Math.min(examples.team().parts(), Math.min(byWeights, byRows));
  }

  private static int leastRowsPerLane(Examples examples) {
    double overhead =
        HAND_OVER / (examples.classes() + 2)
            + (double) ROWS_PER_GRADIENT * examples.features().width();
    return (int) Math.ceil(overhead / (StoredBatch.valuesPerRow(examples.features()) + LOSS_COST));
  }

  /** The rows. */
  public Examples examples() {
    return examples;
  }

  /** The score function. */
  public ScoreFunction score() {
    return score;
  }

  /** The loss. */
  public Loss loss() {
    return loss;
  }

  /** How the scores respond to the parameters near {@code p}. */
  public Geometry geometry(Parameters p) {
    if (geometry == null || !score.isLinear()) {
      geometry = Geometry.measure(this, p);
    }
    return geometry;
  }

  /** The features' strongest components, if the score is linear and they are worth knowing. */
  public Optional<Spectrum> spectrum(Parameters p) {
    if (!spectrumIsKnown && score.isLinear()) {
      spectrum = Spectrum.measure(examples, geometry(p));
      spectrumIsKnown = true;
    }
    return spectrum;
  }

  /** The mean loss of all rows. */
  public double value(Parameters p) {
    return overAllRows(p, null, false);
  }

  /** The mean loss of all rows; adds its gradient unless that is null. */
  public double overAllRows(Parameters p, Parameters gradient, boolean inDouble) {
    if (allRows == null) {
      allRows = Shuffle.range(0, examples.size());
    }
    tallyIsStale = true;
    double value = sum(p, allRows, 0, allRows.length, 1, gradient, inDouble || exact);
    tallyIsStale = true;
    return value;
  }

  /** An unbiased estimate of the mean loss from some rows; adds its gradient. */
  public double overBatch(Parameters p, int[] order, int from, int to, Parameters gradient) {
    return sum(p, order, from, to, 1, gradient, exact || to - from <= FEW_ROWS);
  }

  /**
   * For a linear score: the same estimate, but subtracts {@code rate} times its gradient from the
   * weights themselves, and from {@code biasStep}.
   */
  public double descend(
      Parameters p, int[] order, int from, int to, double rate, double[] biasStep) {
    int rows = to - from;
    // W may change under way only if every score has been computed by then.
    boolean inPlace = lanesFor(rows) < 2 && rows <= whole.batch(exact).capacity();
    double[][] step = inPlace ? p.weights() : whole.clearedGradient(p).weights();
    double value = sum(p, order, from, to, -rate, Parameters.of(step, biasStep), exact);
    for (int c = 0; !inPlace && c < step.length; c++) {
      Vectors.addScaled(1, step[c], p.weights()[c]);
    }
    return value;
  }

  /** The accuracy of the last pass over all rows, or of the batches since this was last called. */
  public double takeAccuracy() {
    tallyIsStale = true;
    return correctWeight / seenWeight;
  }

  /** The scores of a few rows, of which it may take only the first; valid until the next call. */
  public double[][] scores(Parameters p, int[] rows) {
    return whole.scores(p, select(rows));
  }

  /** A batch of the given rows, or of as many as it holds; valid until the next call. */
  StoredBatch select(int[] rows) {
    StoredBatch batch = whole.batch(exact);
    batch.select(rows, 0, Math.min(rows.length, batch.capacity()));
    return batch;
  }

  /** Looks up shuffled rows in a loop of its own, where their cache misses overlap. */
  public void gather(int[] order, int first, int count, int[] labels, double[] weights) {
    for (int i = 0; i < count; i++) {
      labels[i] = examples.labels()[order[first + i]];
      weights[i] = evenWeights ? 1 : examples.weights()[order[first + i]] / meanWeight;
    }
  }

  private double sum(
      Parameters p,
      int[] order,
      int from,
      int to,
      double factor,
      Parameters gradient,
      boolean inDouble) {
    if (tallyIsStale) {
      correctWeight = 0;
      seenWeight = 0;
      tallyIsStale = false;
    }
    long rows = to - from;
    int parts = lanesFor(to - from);
    if (parts < 2) {
      whole.run(p, order, from, to, factor / rows, gradient, inDouble);
      return tally(whole) / rows;
    }
    examples
        .team()
        .run(
            parts,
            (i, worker) ->
                lanes[i].run(
                    p,
                    order,
                    from + (int) (rows * i / parts),
                    from + (int) (rows * (i + 1) / parts),
                    factor / rows,
                    i == 0 || gradient == null ? gradient : lanes[i].clearedGradient(p),
                    inDouble));
    double sum = 0;
    for (int i = 0; i < parts; i++) {
      sum += tally(lanes[i]);
    }
    if (gradient != null) {
      addLanes(parts, gradient);
    }
    return sum / rows;
  }

  private int lanesFor(int rows) {
    return Math.min(lanes.length, rows / rowsPerLane);
  }

  private void addLanes(int parts, Parameters gradient) {
    forWeightRows(
        gradient,
        (first, last, worker) -> {
          for (int c = first; c < last; c++) {
            for (int i = 1; i < parts; i++) {
              Vectors.addScaled(1, lanes[i].gradient().weights()[c], gradient.weights()[c]);
            }
          }
        });
    for (int i = 1; i < parts; i++) {
      Vectors.addScaled(1, lanes[i].gradient().bias(), gradient.bias());
    }
  }

  /** The sum of a function over the rows of W. */
  public double sumOverWeightRows(Parameters p, ToDoubleFunction<double[]> function) {
    double[] values = new double[p.weights().length];
    forWeightRows(
        p,
        (first, last, worker) -> {
          for (int c = first; c < last; c++) {
            values[c] = function.applyAsDouble(p.weights()[c]);
          }
        });
    return Vectors.sum(values);
  }

  /** Runs a task over the rows of W, in parallel when they are long or many. */
  public void forWeightRows(Parameters p, Team.RangeTask task) {
    int length = p.weights().length == 0 ? 0 : p.weights()[0].length;
    examples.team().forRanges(p.weights().length, 1 + WEIGHTS_PER_TASK / (length + 16), task);
  }

  private double tally(Lane lane) {
    correctWeight += lane.correct;
    seenWeight += lane.seen;
    return lane.loss;
  }
}
