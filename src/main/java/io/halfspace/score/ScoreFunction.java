package io.halfspace.score;

import java.util.random.RandomGenerator;

/**
 * scores = f(x; W, b), and the chain rule back through it. A score function may be called from
 * several threads at once, so it keeps no state.
 */
public interface ScoreFunction {
  /** Overwrites {@code scores[i][c]}, the score of class c for row i of the batch. */
  void forward(Parameters p, Batch x, double[][] scores);

  /** Adds to {@code gradient} the derivative by each parameter, given that by each score. */
  void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient);

  /**
   * Where training starts, which also sets the shape of the parameters. By default one row of small
   * random weights per class, since many non-linear functions are flat or undefined at zero.
   */
  default Parameters initialParameters(int classes, int features, RandomGenerator random) {
    return Parameters.random(classes, features, 1 / Math.sqrt(features), random);
  }

  /**
   * Whether the scores are exactly W·x + b, with one row of W per class. Scaling can then be folded
   * into the weights, and the model can be saved.
   */
  default boolean isLinear() {
    return false;
  }

  /** Whether the bias is learned. */
  default boolean hasBias() {
    return true;
  }

  /** W·x + b. */
  static ScoreFunction linear() {
    return new Linear(true);
  }

  /** W·x, where x is the row after scaling. */
  static ScoreFunction linearWithoutBias() {
    return new Linear(false);
  }
}
