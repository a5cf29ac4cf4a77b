package io.halfspace.engine;

import io.halfspace.features.scaling.Scaler;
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
 * @param classes the number of scores
 */
public record PlugInScorer(
    ScoreFunction function, Parameters parameters, Scaler scaler, int classes) implements Scorer {
  @Override
  public double[] scores(double[] features) {
    double[] scaled = features.clone();
    scaler.apply(scaled);
    double[][] scores = new double[1][classes];
    function.forward(parameters, Batch.of(new double[][] {scaled}), scores);
    return scores[0];
  }

  @Override
  public void scoreAll(Storage features, double lead, Sink sink) {
    scoreAllExactly(features, sink);
  }
}
