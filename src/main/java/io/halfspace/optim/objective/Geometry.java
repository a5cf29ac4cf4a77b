package io.halfspace.optim.objective;

import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.score.batch.StoredBatch;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * How strongly the scores respond to the weights. With J the derivative of a row's scores by the
 * weights, these describe the mean of JᵀJ after column j is divided by √units[j]. For a linear
 * score that is the correlation matrix of the features.
 *
 * @param units the mean square of each feature; the same for all in sparse data, where evening them
 *     out would undo the scaling, and for scores that are not linear
 * @param top the largest eigenvalue, which limits the step of full-batch descent
 * @param trace the sum of the eigenvalues per class, which sets the noise of a one-row batch
 */
public record Geometry(double[] units, double top, double trace) {
  private static final int SAMPLE = 256;
  private static final int POWER_ITERATIONS = 6;
  private static final double NUDGE = 1e-3;

  static Geometry measure(DataTerm data, Parameters p) {
    Examples examples = data.examples();
    int[] sample = Shuffle.sample(examples.size(), SAMPLE);
    StoredBatch batch = data.select(sample);
    double[] rowWeights = new double[batch.size()];
    for (int i = 0; i < rowWeights.length; i++) {
      rowWeights[i] = examples.weights()[sample[i]];
    }
    Vectors.scale(1 / Vectors.sum(rowWeights), rowWeights);
    boolean linear = data.score().isLinear();
    double[] meanSquares = linear ? examples.meanSquares() : null;
    double[] units =
        linear && !examples.profile().isSparse()
            ? meanSquares.clone()
            : Vectors.filled(linear ? meanSquares.length : longestRow(p), 1);
    double trace = 0;
    for (int j = 0; linear && j < units.length; j++) {
      units[j] = units[j] > 0 ? units[j] : 1;
      trace += meanSquares[j] / units[j];
    }
    // Every class of a linear score has the same J, so one will do.
    Probe probe =
        new Probe(
            data.score(),
            linear ? Parameters.zeros(1, units.length) : p,
            batch,
            linear ? 1 : examples.classes(),
            units);
    double sampledTrace = probe.start(rowWeights);
    double top = 0;
    for (int i = 0; i < POWER_ITERATIONS; i++) {
      top = Math.max(top, probe.iterate(rowWeights));
    }
    return new Geometry(units, top, linear ? trace : sampledTrace);
  }

  private static int longestRow(Parameters p) {
    int longest = 0;
    for (double[] row : p.weights()) {
      longest = Math.max(longest, row.length);
    }
    return longest;
  }

  /** Power iteration that knows J only through the score function: J·v is a finite difference. */
  private static final class Probe {
    private final ScoreFunction score;
    private final Parameters at;
    private final Batch batch;
    private final double[] units;
    private final double[][] base;
    private final double[][] change;
    private Parameters direction;

    Probe(ScoreFunction score, Parameters at, Batch batch, int classes, double[] units) {
      this.score = score;
      this.at = at;
      this.batch = batch;
      this.units = units;
      base = new double[batch.size()][classes];
      change = new double[batch.size()][classes];
      score.forward(at, batch, base);
    }

    /** Starts from Jᵀ times random signs, whose expected square is the trace. */
    double start(double[] rowWeights) {
      SplittableRandom random = new SplittableRandom(0);
      for (int i = 0; i < change.length; i++) {
        for (int c = 0; c < change[i].length; c++) {
          change[i][c] = (random.nextBoolean() ? 1 : -1) * Math.sqrt(rowWeights[i]);
        }
      }
      double length = pullBack();
      return length * length / change[0].length;
    }

    double iterate(double[] rowWeights) {
      Parameters nudged = at.copy();
      nudged.add(NUDGE, direction);
      score.forward(nudged, batch, change);
      for (int i = 0; i < change.length; i++) {
        Vectors.addScaled(-1, base[i], change[i]);
        Vectors.scale(rowWeights[i] / NUDGE, change[i]);
      }
      return pullBack();
    }

    /** Points the unit direction along Jᵀ·change, and returns the length that it had. */
    private double pullBack() {
      direction = at.zerosLike();
      score.backward(at, batch, change, direction);
      Arrays.fill(direction.bias(), 0);
      double squaredLength = 0;
      for (double[] row : direction.weights()) {
        for (int j = 0; j < row.length; j++) {
          double scaled = row[j] / units[j];
          squaredLength += row[j] * scaled;
          row[j] = scaled;
        }
      }
      double length = Math.sqrt(squaredLength);
      for (double[] row : direction.weights()) {
        Vectors.scale(length > 0 ? 1 / length : 0, row);
      }
      return length;
    }
  }
}
