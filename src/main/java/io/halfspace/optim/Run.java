package io.halfspace.optim;

import io.halfspace.score.Parameters;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** What an optimizer reports to. It keeps the history, validates, and tells the listener. */
public interface Run {
  /** The seeded source of all the optimizer's randomness. */
  RandomGenerator random();

  /** Reports what the optimizer uses, for the classifier's settings. */
  void recordChoices(String description, double learningRate, int batchSize);

  /**
   * Reports one step, with the objective of its batch.
   *
   * @throws DivergenceException if the objective has exploded
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  void recordStep(double objective);

  /** Reports the end of an epoch, with the parameters as they now are and its mean objective. */
  void recordEpoch(Parameters p, double objective);

  /** Present once the listener or early stopping wants the optimizer to return this reason. */
  Optional<StopReason> stopRequest();
}
