package io.halfspace.effects;

import io.halfspace.internal.Text;

/**
 * How much a column, or a pair of columns, moves a model's answer.
 *
 * @param name the column, or the pair as "first × second"
 * @param size in the units that {@link Effects} describes
 */
public record Effect(String name, double size) {
  @Override
  public String toString() {
    return Text.format("%s: %.3f", name, size);
  }
}
