package io.halfspace;

import io.halfspace.internal.Text;

/**
 * One feature's part in a prediction.
 *
 * @param feature its name
 * @param value its value in the row
 * @param effect how much it adds to the explained class's lead over the best other, compared with a
 *     typical training row; negative if it speaks against the prediction
 */
public record Contribution(String feature, double value, double effect) {
  @Override
  public String toString() {
    return Text.format("%s = %.4g: %+.3f", feature, value, effect);
  }
}
