package io.halfspace.loss;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Softmax;
import io.halfspace.matrix.kernel.Vectors;

/**
 * p = softmax(scale·s): how scores become probabilities. It is data, so that it can be saved.
 *
 * @param scale the factor on the scores, the inverse of a temperature; 0 for no probabilities
 */
public record Link(double scale) {
  /** The scores say nothing about probabilities. */
  public static final Link NONE = new Link(0);

  /** The scores are log-probabilities, up to a constant. */
  public static final Link SOFTMAX = new Link(1);

  /** Checks the scale. */
  public Link {
    Require.nonNegative("scale", scale);
  }

  /** Whether {@link #probabilities} works. */
  public boolean hasProbabilities() {
    return scale > 0;
  }

  /** The probability of each class, in the order of the scores. */
  public double[] probabilities(double[] scores) {
    if (!hasProbabilities()) {
      throw new IllegalStateException(
          "These scores are margins, not probabilities. Train with Trainer.withCalibration(fraction), "
              + "call Classifier.calibrate(heldOutRows), or use Trainer.softmax()");
    }
    double[] scaled = scores.clone();
    Vectors.scale(scale, scaled);
    double[] probabilities = new double[scores.length];
    Softmax.crossEntropy(scaled, 0, probabilities);
    return probabilities;
  }
}
