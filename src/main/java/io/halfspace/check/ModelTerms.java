package io.halfspace.check;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The data term and the penalty of a model, computed by the textbook loops in double precision. */
final class ModelTerms {
  /** A loss adds numbers of about this size, such as a margin or e⁰, even where it is tiny. */
  static final double LOSS_FLOOR = 1;

  private static final int PRODUCTS_PER_EVALUATION = 250_000;
  private static final int FEWEST_ROWS = 4;
  private static final int MOST_ROWS = 256;

  private final ScoreFunction score;
  private final Loss loss;
  private final int classes;
  private final double[][] rows;
  private final int[] labels;
  private final double[] shares;

  ModelTerms(ScoreFunction score, Loss loss, Dataset<?> data) {
    this.score = Objects.requireNonNull(score, "scoreFunction");
    this.loss = Objects.requireNonNull(loss, "loss");
    classes = Require.atLeast("The number of classes", data.classes().size(), 2);
    double[] weights = data.rowWeights();
    int[] counted = IntStream.range(0, data.size()).filter(i -> weights[i] > 0).toArray();
    int affordable = PRODUCTS_PER_EVALUATION / classes / Math.max(1, data.rows().schema().width());
    int[] chosen =
        Arrays.stream(
                Shuffle.sample(counted.length, Math.clamp(affordable, FEWEST_ROWS, MOST_ROWS)))
            .map(i -> counted[i])
            .toArray();
    int[] classOfRow = data.classIndices();
    labels = Arrays.stream(chosen).map(i -> classOfRow[i]).toArray();
    shares = Arrays.stream(chosen).mapToDouble(i -> weights[i]).toArray();
    Vectors.scale(1 / Vectors.sum(shares), shares);
    rows = Arrays.stream(chosen).mapToObj(data.rows()::row).toArray(double[][]::new);
    for (int i = 0; i < rows.length; i++) {
      int column = Vectors.firstNonFinite(rows[i]);
      Require.that(
          column < 0,
          "Row %d has no number in column %d; check gradients on rows of numbers, such as Samples.iris()",
          chosen[i],
          column);
    }
  }

  /** Near where training starts, but off the zeros and ties at which faults hide. */
  Parameters randomPoint(RandomGenerator random) {
    Parameters p = score.initialParameters(classes, rows[0].length, random).copy();
    double length =
        Math.sqrt(
            Arrays.stream(rows).mapToDouble(row -> Vectors.dot(row, row)).average().orElseThrow());
    for (double[] row : p.weights()) {
      Arrays.setAll(row, j -> row[j] + random.nextGaussian() / (length > 0 ? length : 1));
    }
    if (score.hasBias()) {
      Arrays.setAll(p.bias(), c -> p.bias()[c] + random.nextGaussian());
    }
    return p;
  }

  void requireShape(Parameters p) {
    String wanted =
        shape(score.initialParameters(classes, rows[0].length, new SplittableRandom(0)));
    Require.that(
        shape(p).equals(wanted),
        "The parameters have %s, but %d classes and %d features need %s",
        shape(p),
        classes,
        rows[0].length,
        wanted);
  }

  static String shape(Parameters p) {
    return Text.format(
        "rows of %s weights and %d biases",
        Text.list(Arrays.stream(p.weights()).map(row -> row.length).toList()), p.bias().length);
  }

  Term dataTerm(Parameters at) {
    double[][] dScores = new double[rows.length][classes];
    meanLoss(at, dScores);
    Parameters gradient = at.zerosLike();
    score.backward(at, Batch.of(rows), dScores, gradient);
    return new Term(
        "data term",
        "W",
        at.copy(),
        p -> meanLoss(p, new double[rows.length][classes]),
        gradient,
        score.hasBias() ? at.bias().length : 0,
        LOSS_FLOOR);
  }

  static Term penalty(Regularizer regularizer, String symbol, Parameters at) {
    Parameters gradient = at.zerosLike();
    for (int c = 0; c < at.weights().length; c++) {
      regularizer.addGradient(at.weights()[c].clone(), gradient.weights()[c]);
    }
    return new Term(
        "penalty",
        symbol,
        at.copy(),
        p -> Arrays.stream(p.weights()).mapToDouble(regularizer::value).sum(),
        gradient,
        0,
        0);
  }

  private double meanLoss(Parameters p, double[][] dScores) {
    double[][] scores = new double[rows.length][classes];
    score.forward(p, Batch.of(rows), scores);
    double[] losses = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      losses[i] = shares[i] * loss.evaluate(scores[i], labels[i], dScores[i]);
      Vectors.scale(shares[i], dScores[i]);
    }
    return Arrays.stream(losses).sum(); // compensated, so that more rows add no rounding
  }
}
