package io.halfspace;

import io.halfspace.features.Scaling;
import io.halfspace.internal.Text;
import java.util.OptionalDouble;

/**
 * What a classifier was trained with, including all that was chosen automatically. Plug-ins appear
 * as their descriptions, so that the settings can be saved whoever wrote them.
 *
 * @param loss the loss
 * @param scoreFunction the score function
 * @param regularizer the penalty
 * @param chosenLambda the L2 strength, if the trainer chose the penalty
 * @param scaling the scaling
 * @param optimizer the optimizer, with its update rule and schedule
 * @param learningRate the rate before the schedule, if there is one; of several, the smallest
 * @param batchSize rows per step
 * @param steps the steps taken
 * @param seed the seed
 */
public record Settings(
    String loss,
    String scoreFunction,
    String regularizer,
    OptionalDouble chosenLambda,
    Scaling scaling,
    String optimizer,
    OptionalDouble learningRate,
    int batchSize,
    int steps,
    long seed) {
  @Override
  public String toString() {
    return Text.format(
        "loss %s; score %s; regularizer %s%s; scaling %s; %s%s; %d steps of %d rows; seed %d",
        loss,
        scoreFunction,
        regularizer,
        chosenLambda.isPresent() ? " (chosen)" : "",
        scaling,
        optimizer,
        learningRate.isPresent()
            ? Text.format(", learning rate %.3g", learningRate.getAsDouble())
            : "",
        steps,
        batchSize,
        seed);
  }
}
