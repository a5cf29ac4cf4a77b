package io.halfspace.optim;

import io.halfspace.matrix.kernel.Vectors;

/** What online learning keeps for one feature, or for the bias. */
final class Coordinate {
  /** The weight of each class, and then what the method remembers of each class. */
  final double[][] values;

  /** AdaGrad's sum of squared gradients. */
  double squares;

  /** The step up to which the penalty and the mean have been brought. */
  double settled;

  Coordinate(double[][] values, double squares, double settled) {
    this.values = values;
    this.squares = squares;
    this.settled = settled;
  }

  double[] weights() {
    return values[0];
  }

  Coordinate copy() {
    return new Coordinate(Vectors.copy(values), squares, settled);
  }
}
