package io.halfspace.design;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import io.halfspace.storage.Storage;

/**
 * A score function that is not linear, behind its scaling.
 *
 * @param function the score function
 * @param parameters its raw parameters
 * @param scaler applied first
 * @param offsets added to the scores, one for each class
 */
public record PlugInScorer(
    ScoreFunction function, Parameters parameters, Scaler scaler, double[] offsets)
    implements Scorer {

  @Override
  public Scorer plus(double[] more) {
    double[] sum = offsets.clone();
    Vectors.addScaled(1, more, sum);
    return new PlugInScorer(function, parameters, scaler, sum);
  }

  @Override
  public double[] scores(double[] features) {
    return scoresOfCopy(0, features.clone());
  }

  @Override
  public double[] scores(Storage features, int row) {
    return scoresOfCopy(row, features.row(row));
  }

  private double[] scoresOfCopy(int row, double[] features) {
    Scorer.requireFinite(row, features);
    scaler.apply(features);
    double[][] scores = new double[1][offsets.length];
    function.forward(parameters, Batch.of(new double[][] {features}), scores);
    Vectors.addScaled(1, offsets, scores[0]);
    return scores[0];
  }
}
