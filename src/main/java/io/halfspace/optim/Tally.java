package io.halfspace.optim;

/** The training accuracy, counted while the losses are computed. */
final class Tally {
  private double correct;
  private double seen;
  private boolean stale;

  void add(double correctWeight, double weight) {
    correct = (stale ? 0 : correct) + correctWeight;
    seen = (stale ? 0 : seen) + weight;
    stale = false;
  }

  /** The next rows start a new count; until then the accuracy stays. */
  void startAnew() {
    stale = true;
  }

  /** That of the last pass over all rows, or of the batches since this was last called. */
  double takeAccuracy() {
    startAnew();
    return correct / seen;
  }
}
