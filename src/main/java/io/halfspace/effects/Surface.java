package io.halfspace.effects;

import io.halfspace.matrix.kernel.Vectors;

/** The joint effect of two columns at each combination of some values. Immutable. */
public final class Surface {
  private final Curve first;
  private final Curve second;
  private final double[][] effects;

  Surface(Curve first, Curve second, double[][] effects) {
    this.first = first;
    this.second = second;
    this.effects = effects;
  }

  /** The values of the first column, and its effect alone. */
  public Curve first() {
    return first;
  }

  /** The values of the second column, and its effect alone. */
  public Curve second() {
    return second;
  }

  /**
   * {@code [value of the first][value of the second]}; with no interaction, the two curves' sum.
   */
  public double[][] effects() {
    return Vectors.copy(effects);
  }

  @Override
  public String toString() {
    return "Effects of "
        + first.column()
        + " and "
        + second.column()
        + " at "
        + effects.length
        + " × "
        + effects[0].length
        + " values";
  }
}
