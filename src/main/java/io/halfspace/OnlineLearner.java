package io.halfspace;

import io.halfspace.data.Dataset;

/**
 * Learns from one batch at a time. Scaling follows all the rows seen so far; the first batch
 * settles the columns, a table's encoding and the image features. Under self-tuning SGD the model
 * is the mean of the weights of the recent steps. Safe to share between threads.
 *
 * @param <L> the type of the labels
 */
public interface OnlineLearner<L> {
  /**
   * Makes one pass over the batch, whatever length the optimizer was given. If that fails, the
   * model stays as it was.
   */
  void learn(Dataset<L> batch);

  /** The model as it is now, which later batches do not change. Its history is the last batch's. */
  Classifier<L> snapshot();
}
