package io.halfspace.optim;

/** What online learning keeps for one feature, or for the bias. */
final class Coordinate {
  /** The weight of each class, and then what the method remembers of each class. */
  final double[][] values;

  /** AdaGrad's sum of squared gradients. */
  double squares;

  /** The step up to which the penalty and the mean have been brought. */
  double settled;

  /** Zeros: {@code depth} numbers for each class. */
  Coordinate(int depth, int classes, double settled) {
    values = new double[depth][];
    for (int k = 0; k < depth; k++) {
      values[k] = new double[classes];
    }
    this.settled = settled;
  }

  double[] weights() {
    return values[0];
  }

  /** Overwrites this with another of the same shape, and returns this. */
  Coordinate set(Coordinate other) {
    for (int k = 0; k < values.length; k++) {
      System.arraycopy(other.values[k], 0, values[k], 0, values[k].length);
    }
    squares = other.squares;
    settled = other.settled;
    return this;
  }
}
