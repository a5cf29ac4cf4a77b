package io.halfspace.optim.objective;

import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.score.batch.Buffer;
import io.halfspace.score.batch.StoredBatch;
import java.util.Arrays;

/**
 * Takes rows through batch → forward → loss → backward, and keeps count of what it saw. Every
 * optimizer and every plug-in goes through this one loop. One thread drives a lane at a time.
 */
final class Lane {
  /** Scores per task of the loss: several microseconds of work. */
  private static final int SCORES_PER_TASK = 2560;

  private final DataTerm data;
  private final Team team;
  private final Buffer scoreBuffer;
  private final Buffer gradientBuffer;
  private StoredBatch fastBatch;
  private StoredBatch exactBatch;
  private Parameters ownGradient;

  // For each row of the batch.
  private int[] labels = new int[0];
  private double[] weights = new double[0];
  private double[] losses = new double[0];
  private double[] hits = new double[0];

  // Weighted sums over the last run.
  double loss;
  double correct;
  double seen;

  Lane(DataTerm data, Team team) {
    this.data = data;
    this.team = team;
    scoreBuffer = new Buffer(data.examples().classes());
    gradientBuffer = new Buffer(data.examples().classes());
  }

  /**
   * Adds {@code share} times the gradient of the rows' summed loss, unless {@code gradient} is
   * null.
   */
  void run(
      Parameters p,
      int[] order,
      int from,
      int to,
      double share,
      Parameters gradient,
      boolean inDouble) {
    StoredBatch batch = batch(inDouble);
    loss = 0;
    correct = 0;
    seen = 0;
    for (int first = from; first < to; first += batch.size()) {
      Team.stopIfInterrupted();
      batch.select(order, first, first + Math.min(to - first, batch.capacity()));
      double[][] scores = scores(p, batch);
      double[][] dScores = gradientBuffer.rows(batch.size());
      applyLoss(scores, order, first, share, dScores);
      if (gradient != null) {
        data.score().backward(p, batch, dScores, gradient);
      }
    }
  }

  /** Valid until the next call. */
  double[][] scores(Parameters p, StoredBatch batch) {
    double[][] scores = scoreBuffer.rows(batch.size());
    data.score().forward(p, batch, scores);
    return scores;
  }

  private void applyLoss(
      double[][] scores, int[] order, int first, double share, double[][] dScores) {
    int rows = scores.length;
    if (labels.length < rows) {
      labels = new int[rows];
      weights = new double[rows];
      losses = new double[rows];
      hits = new double[rows];
    }
    data.gather(order, first, rows, labels, weights);
    Loss function = data.loss();
    team.forRanges(
        rows,
        Math.max(1, SCORES_PER_TASK / data.examples().classes()),
        (from, to, worker) -> {
          for (int i = from; i < to; i++) {
            hits[i] = Vectors.isArgMax(scores[i], labels[i]) ? 1 : 0;
            Arrays.fill(dScores[i], 0);
            losses[i] = function.evaluate(scores[i], labels[i], dScores[i]);
            Vectors.scale(weights[i] * share, dScores[i]);
          }
        });
    for (int i = 0; i < rows; i++) {
      loss += weights[i] * losses[i];
      correct += weights[i] * hits[i];
      seen += weights[i];
    }
  }

  StoredBatch batch(boolean inDouble) {
    Examples examples = data.examples();
    if (inDouble) {
      if (exactBatch == null) {
        exactBatch =
            StoredBatch.exact(examples.features(), examples.scaler(), examples.classes(), team);
      }
      return exactBatch;
    }
    if (fastBatch == null) {
      fastBatch =
          StoredBatch.fastest(examples.features(), examples.scaler(), examples.classes(), team);
    }
    return fastBatch;
  }

  /** Zeros in the shape of {@code p}, to add a gradient to. */
  Parameters clearedGradient(Parameters p) {
    if (ownGradient == null) {
      ownGradient = p.zerosLike();
    }
    DataObjective.clear(ownGradient);
    return ownGradient;
  }

  Parameters gradient() {
    return ownGradient;
  }
}
