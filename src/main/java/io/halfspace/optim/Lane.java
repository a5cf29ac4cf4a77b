package io.halfspace.optim;

import io.halfspace.design.Buffer;
import io.halfspace.design.StoredBatch;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Takes rows through batch → forward → loss → backward. Every plug-in goes through this one loop.
 * One thread drives a lane at a time.
 */
final class Lane {
  private final DataTerm data;
  private final Team team;
  private final Buffer scoreBuffer;
  private final Buffer gradientBuffer;
  private final List<StoredBatch> kept = new ArrayList<>();
  private StoredBatch fastBatch;
  private StoredBatch exactBatch;
  private Parameters ownGradient;
  private int[] labels = new int[0];
  private double[] weights = new double[0];

  // Weighted sums over the last run.
  private double loss;
  private double correct;
  private double seen;

  Lane(DataTerm data, Team team) {
    this.data = data;
    this.team = team;
    scoreBuffer = new Buffer(data.classes);
    gradientBuffer = new Buffer(data.classes);
  }

  /** Adds {@code share} times the gradient of the rows' summed loss, unless that is null. */
  void run(
      Parameters p,
      int[] order,
      int from,
      int to,
      double share,
      Parameters gradient,
      boolean exact) {
    boolean keeps = !exact && data.keepsBatchesOf(order);
    loss = 0;
    correct = 0;
    seen = 0;
    for (int first = from, chunk = 0; first < to; chunk++) {
      Team.stopIfInterrupted();
      StoredBatch batch = keeps ? kept(chunk) : batch(exact);
      batch.select(order, first, first + Math.min(to - first, batch.capacity()));
      double[][] scores = scoreBuffer.rows(batch.size());
      double[][] dScores = gradientBuffer.rows(batch.size());
      data.score.forward(p, batch, scores);
      applyLoss(scores, order, first, share, dScores);
      if (gradient != null) {
        data.score.backward(p, batch, dScores, gradient);
      }
      first += batch.size();
    }
  }

  private void applyLoss(
      double[][] scores, int[] order, int first, double share, double[][] dScores) {
    if (labels.length < scores.length) {
      labels = new int[scores.length];
      weights = new double[scores.length];
    }
    // Shuffled rows are looked up in a loop of their own, where their cache misses overlap.
    for (int i = 0; i < scores.length; i++) {
      labels[i] = data.labels[order[first + i]];
      weights[i] = data.weight(order[first + i]);
    }
    double losses = 0;
    double hits = 0;
    double total = 0;
    for (int i = 0; i < scores.length; i++) {
      Arrays.fill(dScores[i], 0);
      losses += weights[i] * data.loss.evaluate(scores[i], labels[i], dScores[i]);
      Vectors.scale(weights[i] * share, dScores[i]);
      hits += weights[i] * (Vectors.isArgMax(scores[i], labels[i]) ? 1 : 0);
      total += weights[i];
    }
    loss += losses;
    correct += hits;
    seen += total;
  }

  /** Counts the last run's rows into the accuracy, and returns their summed loss. */
  double report() {
    data.tally.add(correct, seen);
    return loss;
  }

  private StoredBatch kept(int chunk) {
    if (chunk == kept.size()) {
      kept.add(data.x.newBatch(data.classes, false, team).keep());
    }
    return kept.get(chunk);
  }

  StoredBatch batch(boolean exact) {
    if (exact && exactBatch == null) {
      exactBatch = data.x.newBatch(data.classes, true, team);
    } else if (!exact && fastBatch == null) {
      fastBatch = data.x.newBatch(data.classes, false, team);
    }
    return exact ? exactBatch : fastBatch;
  }

  /** Zeros in the shape of {@code p}, which the caller leaves at zero. */
  Parameters gradientLike(Parameters p) {
    if (ownGradient == null) {
      ownGradient = p.zerosLike();
    }
    return ownGradient;
  }
}
