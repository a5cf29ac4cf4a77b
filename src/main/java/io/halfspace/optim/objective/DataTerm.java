package io.halfspace.optim.objective;

import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.score.batch.Buffer;
import io.halfspace.score.batch.StoredBatch;
import java.util.Arrays;

/**
 * The mean loss and its gradient: rows → batch → forward → loss → backward. Every optimizer and
 * every plug-in goes through this one loop.
 */
public final class DataTerm {
  /** Up to this many rows, narrowing the weights to float costs more than it saves. */
  private static final int FEW_ROWS = 4;

  /** Scores per task of the loss: a few microseconds of work. */
  private static final int SCORES_PER_TASK = 2560;

  private final Examples examples;
  private final ScoreFunction score;
  private final Loss loss;
  private final boolean exact;
  private final double meanWeight;
  private final int[] allRows;
  private final Buffer scoreBuffer;
  private final Buffer gradientBuffer;
  private StoredBatch fastBatch;
  private StoredBatch exactBatch;
  private Geometry geometry;

  // Per task: the weighted loss, the weight classified correctly, and the weight seen.
  private double[] partials = new double[0];
  private double correctWeight;
  private double seenWeight;
  private boolean tallyIsStale;

  /** The data term; {@code exact} keeps the products in double. */
  public DataTerm(Examples examples, ScoreFunction score, Loss loss, boolean exact) {
    this.examples = examples;
    this.score = score;
    this.loss = loss;
    this.exact = exact;
    meanWeight = Vectors.sum(examples.weights()) / examples.size();
    allRows = Shuffle.range(0, examples.size());
    scoreBuffer = new Buffer(examples.classes());
    gradientBuffer = new Buffer(examples.classes());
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

  /** The mean loss of all rows. */
  public double value(Parameters p) {
    return overAllRows(p, null, false);
  }

  /** The mean loss of all rows; adds its gradient unless that is null. */
  public double overAllRows(Parameters p, Parameters gradient, boolean inDouble) {
    tallyIsStale = true;
    double value = sum(p, allRows, 0, allRows.length, 1, gradient, inDouble);
    tallyIsStale = true;
    return value;
  }

  /** An unbiased estimate of the mean loss from some rows; adds its gradient times a factor. */
  public double overBatch(
      Parameters p, int[] order, int from, int to, double factor, Parameters gradient) {
    return sum(p, order, from, to, factor, gradient, to - from <= FEW_ROWS);
  }

  /** The accuracy of the last pass over all rows, or of the batches since this was last called. */
  public double takeAccuracy() {
    tallyIsStale = true;
    return correctWeight / seenWeight;
  }

  /** The scores of a few rows, of which it may take only the first; valid until the next call. */
  public double[][] scores(Parameters p, int[] rows) {
    StoredBatch batch = select(rows);
    double[][] scores = scoreBuffer.rows(batch.size());
    score.forward(p, batch, scores);
    return scores;
  }

  /** A batch of the given rows, or of as many as it holds; valid until the next call. */
  StoredBatch select(int[] rows) {
    StoredBatch batch = batch(false);
    batch.select(rows, 0, Math.min(rows.length, batch.capacity()));
    return batch;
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
    StoredBatch batch = batch(inDouble);
    double share = 1 / (meanWeight * (to - from));
    double sum = 0;
    for (int first = from; first < to; first += batch.size()) {
      batch.select(order, first, first + Math.min(to - first, batch.capacity()));
      double[][] scores = scoreBuffer.rows(batch.size());
      double[][] dScores = gradientBuffer.rows(batch.size());
      score.forward(p, batch, scores);
      sum += applyLoss(scores, order, first, factor * share, dScores);
      if (gradient != null) {
        score.backward(p, batch, dScores, gradient);
      }
    }
    return sum * share;
  }

  private double applyLoss(
      double[][] scores, int[] order, int first, double share, double[][] dScores) {
    int grain = Math.max(1, SCORES_PER_TASK / examples.classes());
    int tasks = (scores.length - 1) / grain + 1;
    if (partials.length < 3 * tasks) {
      partials = new double[3 * tasks];
    }
    examples
        .team()
        .forRanges(
            scores.length,
            grain,
            (from, to, worker) -> {
              double sum = 0;
              double correct = 0;
              double seen = 0;
              for (int i = from; i < to; i++) {
                int label = examples.labels()[order[first + i]];
                double weight = examples.weights()[order[first + i]];
                correct += Vectors.isArgMax(scores[i], label) ? weight : 0;
                seen += weight;
                Arrays.fill(dScores[i], 0);
                sum += weight * loss.evaluate(scores[i], label, dScores[i]);
                Vectors.scale(weight * share, dScores[i]);
              }
              int at = 3 * (from / grain);
              partials[at] = sum;
              partials[at + 1] = correct;
              partials[at + 2] = seen;
            });
    double sum = 0;
    for (int at = 0; at < 3 * tasks; at += 3) {
      sum += partials[at];
      correctWeight += partials[at + 1];
      seenWeight += partials[at + 2];
    }
    return sum;
  }

  private StoredBatch batch(boolean inDouble) {
    if (inDouble || exact) {
      if (exactBatch == null) {
        exactBatch =
            StoredBatch.exact(
                examples.features(), examples.scaler(), examples.classes(), examples.team());
      }
      return exactBatch;
    }
    if (fastBatch == null) {
      fastBatch =
          StoredBatch.fastest(
              examples.features(), examples.scaler(), examples.classes(), examples.team());
    }
    return fastBatch;
  }
}
