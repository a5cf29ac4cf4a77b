package io.halfspace.optim.sgd;

import io.halfspace.internal.Shuffle;
import io.halfspace.optim.Run;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.score.Parameters;

/** Deals out mini-batches, shuffles the rows before each epoch, and reports to the run. */
final class Epochs {
  private final DataObjective f;
  private final Parameters p;
  private final Run run;
  private final int[] order;
  private final int batchSize;
  private int next;
  private double lossSum;

  Epochs(DataObjective f, Parameters p, Run run, int batchSize) {
    this.f = f;
    this.p = p;
    this.run = run;
    this.batchSize = batchSize;
    order = Shuffle.range(0, f.rows());
  }

  static int stepsPerEpoch(int rows, int batchSize) {
    return (rows - 1) / batchSize + 1;
  }

  /**
   * Takes the next step. Returns false, and reports nothing, if its batch's objective is beyond a
   * finite {@code ceiling}. With {@code even}, an epoch's batches are equally large, since a short
   * last one would be noisy.
   */
  boolean step(Stepper descent, Rates rates, double factor, boolean even, double ceiling) {
    if (next == 0 && batchSize < order.length) {
      Shuffle.inPlace(order, run.random());
    }
    int left = order.length - next;
    int rows = even ? (left - 1) / stepsPerEpoch(left, batchSize) + 1 : Math.min(batchSize, left);
    double loss = descent.step(f, order, next, next + rows, rates, factor);
    if (Double.isFinite(ceiling) && !(loss <= ceiling)) {
      return false;
    }
    run.recordStep(loss);
    lossSum += loss * rows;
    next += rows;
    if (next == order.length) {
      endEpoch();
    }
    return true;
  }

  /** Reports the epoch under way, if there is one. */
  void endEpoch() {
    if (next > 0) {
      run.recordEpoch(p, lossSum / next);
    }
    next = 0;
    lossSum = 0;
  }
}
