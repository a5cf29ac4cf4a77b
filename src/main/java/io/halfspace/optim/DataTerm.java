package io.halfspace.optim;

import io.halfspace.design.DesignMatrix;
import io.halfspace.design.StoredBatch;
import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;

/**
 * The mean loss and its gradient. It cuts the rows into lanes, at most one for each core, and adds
 * their results in order, so that the number of threads changes no bit.
 */
final class DataTerm {
  /** The loss of one class costs about as much as this many features. */
  static final int LOSS_COST = 64;

  /** Up to this many rows, narrowing the weights to float costs more than it saves. */
  private static final int FEW_ROWS = 4;

  /** A lane reads all the weights and writes a whole gradient, which costs this many dense rows. */
  private static final int ROWS_PER_GRADIENT = 14;

  /** Handing a lane to another thread takes about as long as this many multiply-adds. */
  private static final double HAND_OVER = 24_000;

  /** Each lane holds a gradient and some rows; all lanes together get this many numbers. */
  private static final int MOST_NUMBERS_IN_LANES = 1 << 25;

  final DesignMatrix x;
  final int[] labels;
  final int classes;
  final ScoreFunction score;
  final Loss loss;
  final Tally tally;

  private final boolean inDouble;
  private final double meanWeight;
  private final boolean evenWeights;
  private final int rowsPerLane;
  private final Lane whole;
  private final Lane[] lanes;
  private int[] allRows;
  private DataTerm centered;
  private Spectrum spectrum;

  /** The term whose spectrum serves this one too. */
  private DataTerm source = this;

  DataTerm(DesignMatrix x, int[] labels, int classes, ScoreFunction score, Loss loss) {
    this(x, labels, classes, score, loss, false, new Tally());
  }

  private DataTerm(
      DesignMatrix x,
      int[] labels,
      int classes,
      ScoreFunction score,
      Loss loss,
      boolean inDouble,
      Tally tally) {
    this.x = x;
    this.labels = labels;
    this.classes = classes;
    this.score = score;
    this.loss = loss;
    this.inDouble = inDouble;
    this.tally = tally;
    double[] weights = x.weights();
    meanWeight = Vectors.sum(weights) / weights.length;
    int row = 1;
    while (row < weights.length && weights[row] == weights[0]) {
      row++;
    }
    evenWeights = row == weights.length;
    double overhead = HAND_OVER / (classes + 2) + (double) ROWS_PER_GRADIENT * x.width();
    rowsPerLane = (int) Math.ceil(overhead / (x.costPerRow() + LOSS_COST));
    double numbersPerLane = (double) classes * x.width() + Sgd.BATCH_SIZE * x.costPerRow();
    whole = new Lane(this, x.team());
    lanes = new Lane[(int) Math.min(x.team().parts(), MOST_NUMBERS_IN_LANES / numbersPerLane)];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = new Lane(this, Team.alone());
    }
  }

  /** The same on other rows of the same kind. */
  DataTerm on(DesignMatrix rows, int[] newLabels) {
    DataTerm other = new DataTerm(rows, newLabels, classes, score, loss);
    other.source = source;
    return other;
  }

  DataTerm inDouble() {
    DataTerm exact = new DataTerm(x, labels, classes, score, loss, true, tally);
    exact.source = source;
    return exact;
  }

  /** The same on features about their means. */
  DataTerm centered() {
    if (centered == null) {
      DesignMatrix about = x.centered();
      centered =
          about == x ? this : new DataTerm(about, labels, classes, score, loss, inDouble, tally);
      centered.source = source == this ? centered : source.centered();
    }
    return centered;
  }

  /** For a linear score, whose spectrum does not depend on the parameters. */
  Spectrum spectrum() {
    if (source.spectrum == null) {
      source.spectrum = Spectrum.measure(source);
    }
    return source.spectrum;
  }

  double weight(int row) {
    return evenWeights ? 1 : x.weights()[row] / meanWeight;
  }

  /** Passes over all of a small data set read the same batches each time. */
  boolean keepsBatchesOf(int[] order) {
    return order == allRows && x.isSmall();
  }

  /** The mean square of the row weights: uneven ones make the rows count for fewer. */
  double unevenness() {
    double squares = 0;
    for (int i = 0; i < x.size(); i++) {
      squares += weight(i) * weight(i);
    }
    return squares / x.size();
  }

  /** Roughly the multiply-adds of a forward pass over all rows. */
  double workPerPass() {
    return x.size() * (x.costPerRow() + LOSS_COST) * (classes + 2);
  }

  /** The mean loss of all rows; adds its gradient unless that is null. */
  double mean(Parameters p, Parameters gradient) {
    if (allRows == null) {
      allRows = Shuffle.range(0, x.size());
    }
    tally.startAnew();
    double value = mean(p, allRows, 0, allRows.length, gradient);
    tally.startAnew();
    return value;
  }

  /** An unbiased estimate of the same from the rows {@code order[from]} up to {@code order[to]}. */
  double mean(Parameters p, int[] order, int from, int to, Parameters gradient) {
    int rows = to - from;
    boolean exact = inDouble || rows <= FEW_ROWS;
    int parts = Math.min(lanes.length, rows / rowsPerLane);
    if (!exact && score.isLinear()) {
      x.holdWeights(p.weights());
    }
    try {
      if (parts < 2) {
        whole.run(p, order, from, to, 1.0 / rows, gradient, exact);
        return whole.report() / rows;
      }
      int[] cuts = new int[parts + 1];
      Parameters[] sums = new Parameters[parts];
      for (int i = 0; i < parts; i++) {
        cuts[i + 1] = from + (int) (rows * (i + 1L) / parts);
        sums[i] = i == 0 || gradient == null ? gradient : lanes[i].gradientLike(p);
      }
      cuts[0] = from;
      if (x.team().size() == 1) { // spares a student in the debugger the team's frames
        for (int i = 0; i < parts; i++) {
          lanes[i].run(p, order, cuts[i], cuts[i + 1], 1.0 / rows, sums[i], exact);
        }
      } else {
        x.team()
            .run(
                parts,
                (i, _) -> lanes[i].run(p, order, cuts[i], cuts[i + 1], 1.0 / rows, sums[i], exact));
      }
      if (gradient != null) {
        moveToFirst(sums);
      }
      double sum = 0;
      for (int i = 0; i < parts; i++) {
        sum += lanes[i].report();
      }
      return sum / rows;
    } finally {
      x.releaseWeights();
    }
  }

  /** Adds the lanes' gradients to the first, and leaves them at zero for the next time. */
  private void moveToFirst(Parameters[] sums) {
    x.team()
        .forRanges(
            sums[0].weights().length,
            DesignMatrix.weightRowsPerTask(sums[0].weights()),
            (first, last, _) -> {
              for (int c = first; c < last; c++) {
                for (int i = 1; i < sums.length; i++) {
                  move(sums[i].weights()[c], sums[0].weights()[c]);
                }
              }
            });
    for (int i = 1; i < sums.length; i++) {
      move(sums[i].bias(), sums[0].bias());
    }
  }

  private static void move(double[] from, double[] sum) {
    Vectors.addScaled(1, from, sum);
    Arrays.fill(from, 0);
  }

  /** The scores of the given rows, in new arrays. */
  double[][] scores(Parameters p, int[] rows) {
    double[][] scores = new double[rows.length][classes];
    StoredBatch batch = whole.batch(inDouble);
    for (int first = 0; first < rows.length; first += batch.size()) {
      batch.select(rows, first, Math.min(rows.length, first + batch.capacity()));
      score.forward(p, batch, Arrays.copyOfRange(scores, first, first + batch.size()));
    }
    return scores;
  }

  /** A batch of the given rows, or of as many as it holds; valid until the next call. */
  Batch select(int[] rows) {
    StoredBatch batch = whole.batch(inDouble);
    batch.select(rows, 0, Math.min(rows.length, batch.capacity()));
    return batch;
  }
}
