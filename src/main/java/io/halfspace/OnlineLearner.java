package io.halfspace;

import io.halfspace.data.Dataset;

/**
 * Learns from one batch at a time, and takes up new words, categories and sparse indices as they
 * come. {@code ModelFile.save} writes a checkpoint of it, and {@code ModelFile.resume} goes on from
 * one to the same bits.
 *
 * <p>Any thread may call it, and calls take turns. To serve while it learns, hand snapshots to the
 * threads that predict: they are immutable, and never wait for the learner.
 *
 * @param <L> the type of the labels
 */
public interface OnlineLearner<L> {
  /**
   * How well some rows were predicted before they were learned, as {@link #snapshot} would have.
   *
   * @param rows how many there were
   * @param weight the sum of their weights
   * @param loss their mean log loss, or the trainer's loss if the model has no probabilities
   * @param accuracy the share that was right; like the loss, it is NaN if there were no rows
   */
  record Progress(long rows, double weight, double loss, double accuracy) {
    static final Progress NONE = new Progress(0, 0, Double.NaN, Double.NaN);

    /** These rows and the others together, as for an hour's batches. */
    public Progress plus(Progress other) {
      if (rows == 0 || other.rows == 0) {
        return rows == 0 ? other : this;
      }
      double share = other.weight / (weight + other.weight);
      return new Progress(
          rows + other.rows,
          weight + other.weight,
          loss + share * (other.loss - loss),
          accuracy + share * (other.accuracy - accuracy));
    }
  }

  /**
   * Judges the batch, and then makes one pass over it. If that fails, the learner stays as it was.
   *
   * @return how well this batch was predicted
   */
  Progress learn(Dataset<L> batch);

  /** How well all the batches so far were predicted, each before it was learned. */
  Progress progress();

  /** Declares one more class. Until rows of it are learned, its score is the mean of the others. */
  void addClass(L label);

  /**
   * The model as it is now, which later batches do not change. It is a copy, so it takes time in
   * proportion to the model. Its history is the last batch's.
   */
  Classifier<L> snapshot();
}
