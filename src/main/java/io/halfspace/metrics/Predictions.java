package io.halfspace.metrics;

/**
 * What a model says of each row of a data set, handed over one row at a time so that rows × classes
 * numbers never have to fit in memory. It may be asked more than once, and then says the same.
 */
@FunctionalInterface
public interface Predictions {
  /** Calls the receiver once for each row, in any order and from any threads, and then returns. */
  void forEachRow(Receiver receiver);

  /** Takes what a model says of one row. */
  @FunctionalInterface
  interface Receiver {
    /**
     * Takes one row.
     *
     * @param predicted the place among the model's classes of the label that it gave
     * @param scores one for each class, and only read during the call. For a model with
     *     probabilities they are the logits: the probabilities are their softmax
     */
    void accept(int row, int predicted, double[] scores);
  }
}
