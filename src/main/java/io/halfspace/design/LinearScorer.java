package io.halfspace.design;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Kernel;
import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;

/** W·x + b on unscaled features. */
public final class LinearScorer implements Scorer {
  /** Smaller jobs are not worth setting up the float kernels. */
  private static final double MIN_WORK_FOR_FLOAT = 1e6;

  /** A lead below this share of the scores' size could be float rounding, so it is checked. */
  private static final double CLOSE_CALL = 1e-4;

  /** The same for the terms of a score, which may be far larger than it and cancel. */
  private static final double ROUNDING_OF_TERMS = 2e-6;

  private static final int FEW_ROWS = 64;
  private static final int VALUES_PER_BLOCK = 1 << 17;
  private static final int MOST_IN_BLOCK = 256;
  private static final int SAMPLE = 16;
  private static final int FEW_CLASSES = 4;

  /** Models this large gain from the Vector API even one row at a time. */
  private static final int MIN_WEIGHTS_FOR_VECTORS = 2048;

  private final Parameters parameters;
  private final double[] centre;
  private Kernel kernel;
  private volatile double[][] byFeature;

  /** Takes over weights with the scaling folded in, and the features of a typical training row. */
  public LinearScorer(Parameters parameters, double[] centre) {
    this.parameters = parameters;
    this.centre = centre;
  }

  @Override
  public Parameters parameters() {
    return parameters;
  }

  /** The shift of the scaling that training used, which explanations compare a row with. */
  public double[] centre() {
    return centre;
  }

  @Override
  public Scorer plus(double[] offsets) {
    double[] bias = parameters.bias().clone();
    Vectors.addScaled(1, offsets, bias);
    return new LinearScorer(Parameters.of(parameters.weights(), bias), centre);
  }

  /** Made on first use; a race only makes two of the same. */
  private Kernel kernel() {
    Kernel made = kernel;
    if (made == null) {
      made =
          (long) centre.length * parameters.bias().length >= MIN_WEIGHTS_FOR_VECTORS
              ? KernelChoice.fastest()
              : KernelChoice.forWork(0);
      kernel = made;
    }
    return made;
  }

  @Override
  public double[] scores(double[] features) {
    return scores(0, features);
  }

  private double[] scores(int row, double[] features) {
    double[] scores = new double[parameters.bias().length];
    kernel().multiply(parameters.weights(), features, scores);
    return withBias(scores, row, features);
  }

  private double[] withBias(double[] scores, int row, double[] features) {
    Vectors.addScaled(1, parameters.bias(), scores);
    // Any NaN or infinity in a row reaches the scores, so a clean row costs no second look.
    if (!Double.isFinite(scores[0])) {
      Scorer.requireFinite(row, features);
    }
    return scores;
  }

  @Override
  public double[] scores(Storage features, int row) {
    if (!(features instanceof SparseStorage sparse)) {
      return scores(row, features.row(row));
    }
    double[] scores = new double[parameters.bias().length];
    double[][] packed = byFeature();
    for (int c = 0; packed.length == 0 && c < scores.length; c++) {
      scores[c] = sparse.dot(row, parameters.weights()[c]);
    }
    for (int k = 0; packed.length > 0 && k < sparse.indices(row).length; k += 4) {
      addFourFeatures(sparse, row, k, packed, scores);
    }
    Vectors.addScaled(1, parameters.bias(), scores);
    return scores;
  }

  /** A ragged end repeats the last feature, with the value 0. */
  private static void addFourFeatures(
      SparseStorage x, int row, int k, double[][] packed, double[] scores) {
    int[] columns = x.indices(row);
    int last = columns.length - 1;
    double[] w0 = packed[columns[k]];
    double[] w1 = packed[columns[Math.min(k + 1, last)]];
    double[] w2 = packed[columns[Math.min(k + 2, last)]];
    double[] w3 = packed[columns[Math.min(k + 3, last)]];
    double v0 = x.value(row, k);
    double v1 = k + 1 <= last ? x.value(row, k + 1) : 0;
    double v2 = k + 2 <= last ? x.value(row, k + 2) : 0;
    double v3 = k + 3 <= last ? x.value(row, k + 3) : 0;
    for (int c = 0; c < scores.length; c++) {
      scores[c] = scores[c] + v0 * w0[c] + v1 * w1[c] + v2 * w2[c] + v3 * w3[c];
    }
  }

  /**
   * W feature by feature, so that a non-zero misses the cache once; empty if that would not pay.
   */
  private double[][] byFeature() {
    double[][] made = byFeature;
    if (made == null) {
      double[][] w = parameters.weights();
      long size = (long) w.length * centre.length;
      boolean pays = w.length > FEW_CLASSES && size < Runtime.getRuntime().maxMemory() / 64;
      made = new double[pays ? centre.length : 0][w.length];
      for (int j = 0; j < made.length; j++) {
        for (int c = 0; c < w.length; c++) {
          made[j][c] = w[c][j];
        }
      }
      byFeature = made;
    }
    return made;
  }

  /** Dense rows go through the kernel a block at a time, which stays in cache. */
  @Override
  public void scoreAllExactly(Storage features, Team team, Sink sink) {
    if (features instanceof SparseStorage || features.size() < FEW_ROWS) {
      Scorer.super.scoreAllExactly(features, team, sink);
      return;
    }
    int block =
        Math.min(Math.min(features.size(), MOST_IN_BLOCK), 1 + VALUES_PER_BLOCK / features.width());
    double[][][] blocks = new double[team.size()][][];
    team.forRanges(
        features.size(),
        block,
        (from, to, worker) -> {
          if (blocks[worker] == null) {
            blocks[worker] = new double[block][features.width()];
          }
          double[][] x = blocks[worker];
          for (int i = from; i < to; i++) {
            features.read(i, 0, features.width(), x[i - from]);
          }
          double[][] scores = new double[to - from][parameters.bias().length];
          kernel().multiplyEach(parameters.weights(), x, scores, 0, to - from);
          for (int i = from; i < to; i++) {
            sink.accept(i, withBias(scores[i - from], i, x[i - from]));
          }
        });
  }

  @Override
  public void scoreAll(Storage features, double lead, Team team, Sink sink) {
    int classes = parameters.bias().length;
    if (features instanceof SparseStorage
        || features.size() < FEW_ROWS
        || (double) features.size() * features.width() * classes < MIN_WORK_FOR_FLOAT) {
      scoreAllExactly(features, team, sink);
      return;
    }
    double leastDoubt = ROUNDING_OF_TERMS * largestSumOfTerms(features);
    DesignMatrix x = DesignMatrix.of(features, new double[0], team);
    x.holdWeights(parameters.weights());
    int[] order = Shuffle.range(0, features.size());
    StoredBatch[] batches = new StoredBatch[team.size()];
    Buffer[] buffers = new Buffer[team.size()];
    for (int worker = 0; worker < batches.length; worker++) {
      batches[worker] = x.newBatch(classes, false, Team.alone());
      buffers[worker] = new Buffer(classes);
    }
    team.forRanges(
        order.length,
        batches[0].capacity(),
        (from, to, worker) -> {
          double[][] scores = buffers[worker].rows(to - from);
          batches[worker].select(order, from, to);
          ScoreFunction.linear().forward(parameters, batches[worker], scores);
          double doubt = leastDoubt + CLOSE_CALL * largestProduct(scores);
          for (int i = from; i < to; i++) {
            sink.accept(
                i, gap(scores[i - from], lead) > doubt ? scores[i - from] : scores(features, i));
          }
        });
  }

  /** The largest Σ|w·x| of any class in a sample of the rows. */
  private double largestSumOfTerms(Storage features) {
    double[] sizes = new double[features.width()];
    for (int row : Shuffle.sample(features.size(), SAMPLE)) {
      double[] x = features.row(row);
      for (int j = 0; j < x.length; j++) {
        sizes[j] = Math.max(sizes[j], Math.abs(x[j]));
      }
    }
    double largest = 0;
    for (double[] w : parameters.weights()) {
      double sum = 0;
      for (int j = 0; j < w.length; j++) {
        sum += Math.abs(w[j]) * sizes[j];
      }
      largest = Math.max(largest, sum);
    }
    return largest;
  }

  /** The size of W·x, which rounding errors are in proportion to; NaN if any score is. */
  private double largestProduct(double[][] scores) {
    double largest = 0;
    for (double[] row : scores) {
      largest =
          Math.max(
              largest,
              Math.abs(row[0] - parameters.bias()[0])
                  + Math.abs(row[1] - parameters.bias()[1])
                  + Math.abs(Vectors.sum(row)) / row.length);
    }
    return largest;
  }

  private static double gap(double[] scores, double lead) {
    double best = Math.max(scores[0] + lead, scores[1]);
    double second = Math.min(scores[0] + lead, scores[1]);
    for (int c = 2; c < scores.length; c++) {
      second = Math.max(second, Math.min(best, scores[c]));
      best = Math.max(best, scores[c]);
    }
    return best - second;
  }
}
