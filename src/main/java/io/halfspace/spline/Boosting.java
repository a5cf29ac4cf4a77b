package io.halfspace.spline;

import io.halfspace.matrix.kernel.Softmax;
import io.halfspace.matrix.kernel.Vectors;

/**
 * A softmax model of the sample that grows by damped Newton steps, one term at a time. Its weights
 * are never used to predict: they show which terms explain what the model so far does not.
 */
final class Boosting {
  /** The L2 penalty on a step, in units of curvature; it keeps cells of few rows from counting. */
  private static final double RIDGE = 10;

  private static final double LEARNING_RATE = 0.3;
  private static final int ROWS_PER_TASK = 1024;

  /**
   * What a Newton step on one term would do.
   *
   * @param step by cell, then by score
   * @param gain twice the fall in loss, less what chance alone would give
   * @param noise the deviation of the gain if the term explains nothing
   * @param freedom the number of weights that the rows determine, and not the penalty
   */
  record Trial(double[] step, double gain, double noise, double freedom) {}

  private final Sample sample;

  /** The scores of a row: one for each class, but for two classes only the lead of the second. */
  private final int outputs;

  private final double[] scores;

  /** For each score of each row, times its weight: r = y − p, then p(1 − p), then r². */
  private final double[] derivatives;

  /** Starts from these scores, {@code [row][class]}. */
  Boosting(Sample sample, double[][] start) {
    this.sample = sample;
    outputs = sample.classes == 2 ? 1 : sample.classes;
    scores = new double[sample.size() * outputs];
    derivatives = new double[3 * scores.length];
    double[] logits = new double[sample.classes];
    double[] p = new double[sample.classes];
    for (int i = 0; i < start.length; i++) {
      for (int k = 0; k < outputs; k++) {
        scores[i * outputs + k] = start[i][sample.classes - outputs + k] - start[i][0];
      }
      differentiate(i, logits, p);
    }
  }

  int outputs() {
    return outputs;
  }

  /**
   * Takes each cell on its own. The hats of a row sum to 1, so Σ hat·curvature bounds the true
   * curvature. Safe to call from several threads.
   */
  Trial trial(Term term) {
    double[] sums = new double[3 * (int) term.size() * outputs];
    float[] first = sample.positions[term.firstAxis()];
    float[] second = sample.positions[term.secondAxis()];
    int[] cells = new int[Term.MOST_CELLS_OF_A_ROW];
    double[] shares = new double[cells.length];
    for (int i = 0; i < first.length; i++) {
      int count = term.locate(first[i], second[i], cells, shares);
      for (int c = 0; c < count; c++) {
        add(i, shares[c], sums, cells[c]);
      }
    }
    double[] step = new double[sums.length / 3];
    double gain = 0;
    double variance = 0;
    double freedom = 0;
    for (int w = 0; w < step.length; w++) {
      double inverse = 1 / (sums[3 * w + 1] + RIDGE);
      double byChance = sums[3 * w + 2] * inverse;
      step[w] = sums[3 * w] * inverse;
      gain += sums[3 * w] * step[w] - byChance;
      variance += 2 * byChance * byChance;
      freedom += sums[3 * w + 1] * inverse;
    }
    return new Trial(step, gain, Math.sqrt(variance), freedom);
  }

  private void add(int row, double share, double[] sums, int cell) {
    int to = 3 * cell * outputs;
    int from = 3 * row * outputs;
    int end = from + 3 * outputs;
    do {
      sums[to] += share * derivatives[from];
      sums[to + 1] += share * derivatives[from + 1];
      sums[to + 2] += share * share * derivatives[from + 2];
      to += 3;
      from += 3;
    } while (from < end);
  }

  /** Takes a share of the step, and adds that share to the term's weights. */
  void step(Term term, double[] step, double[] weights) {
    for (int w = 0; w < step.length; w++) {
      weights[w] += LEARNING_RATE * step[w];
    }
    float[] first = sample.positions[term.firstAxis()];
    float[] second = sample.positions[term.secondAxis()];
    sample.team.forRanges(
        sample.size(),
        ROWS_PER_TASK,
        (from, to, _) -> {
          int[] cells = new int[Term.MOST_CELLS_OF_A_ROW];
          double[] shares = new double[cells.length];
          double[] logits = new double[sample.classes];
          double[] p = new double[sample.classes];
          for (int i = from; i < to; i++) {
            int count = term.locate(first[i], second[i], cells, shares);
            for (int c = 0; c < count; c++) {
              for (int k = 0; k < outputs; k++) {
                scores[i * outputs + k] += LEARNING_RATE * shares[c] * step[cells[c] * outputs + k];
              }
            }
            if (count > 0) {
              differentiate(i, logits, p);
            }
          }
        });
  }

  /** The knot after which a step on this axis of numbers would gain most, as in a decision tree. */
  int bestSplit(Axis axis) {
    int stride = 3 * outputs;
    double[] upTo = new double[(axis.last + 1) * stride];
    float[] positions = sample.positions[axis.index];
    for (int i = 0; i < positions.length; i++) {
      if (!Float.isNaN(positions[i])) {
        add(i, 1, upTo, Math.round(positions[i]));
      }
    }
    for (int at = stride; at < upTo.length; at++) {
      upTo[at] += upTo[at - stride];
    }
    double[] gains = new double[axis.last];
    for (int at = 0; at < axis.last * stride; at += 3) {
      int all = axis.last * stride + at % stride;
      double above = upTo[all] - upTo[at];
      gains[at / stride] +=
          upTo[at] * upTo[at] / (upTo[at + 1] + RIDGE)
              + above * above / (upTo[all + 1] - upTo[at + 1] + RIDGE);
    }
    return Vectors.argMax(gains);
  }

  private void differentiate(int row, double[] logits, double[] p) {
    int skipped = sample.classes - outputs;
    System.arraycopy(scores, row * outputs, logits, skipped, outputs);
    Softmax.crossEntropy(logits, sample.labels[row], p);
    double weight = sample.weights[row];
    for (int c = skipped, at = 3 * row * outputs; c < p.length; c++, at += 3) {
      double residual = (c == sample.labels[row] ? 1 : 0) - p[c];
      derivatives[at] = weight * residual;
      derivatives[at + 1] = weight * p[c] * (1 - p[c]);
      derivatives[at + 2] = weight * residual * residual;
    }
  }
}
