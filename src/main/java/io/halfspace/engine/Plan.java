package io.halfspace.engine;

import io.halfspace.data.Dataset;
import io.halfspace.features.FitContext;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.List;

/** A trainer's choices. A trainer changes only a fresh copy. Null or 0 means "not given". */
public final class Plan implements Cloneable {

  public Loss loss;
  public ScoreFunction score = ScoreFunction.linear();
  public Regularizer regularizer;

  /** scikit-learn's C, which applies when no regularizer is given. */
  public double inverseStrength;

  public Optimizer optimizer = Optimizer.sgd();
  public Scaling scaling;
  public List<Transform> transforms = List.of();
  public boolean mirroring;
  public long seed;
  public int threads = Integer.MAX_VALUE;
  public Listener listener;
  public Start start;
  public ClassWeights classWeights;
  public Dataset<?> validation;
  public double validationFraction;
  public boolean stopEarly;
  public int patience;
  public double calibrationFraction;

  /** A plan of defaults, but for the loss. */
  public Plan() {}

  /** A plan with the same choices. */
  public Plan copy() {
    try {
      return (Plan) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** The model to start from, or null. */
  Model<?> warmStart() {
    return start instanceof Start.Warm warm ? warm.model() : null;
  }

  /** Whether nothing that sees the weights depends on which column is where. */
  boolean mayRearrangeWeights() {
    return score.isLinear() && (regularizer == null || regularizer.isElementwise());
  }

  FitContext context() {
    return new FitContext(
        seed, threads, listener == null ? FitContext.of(seed).progress() : listener::onProgress);
  }
}
