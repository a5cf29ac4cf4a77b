package io.halfspace.text;

/** The training texts that one n-gram occurs in. They are counted class after class. */
final class Tally {
  /** Every class is taken to have the n-gram in this many texts more, if it is of average size. */
  private static final double SMOOTHING = 0.25;

  /** Keeps an n-gram that all classes use alike, since it may still matter beside others. */
  private static final double LEAST_LOG_RATIO = 0.5;

  final Range range;

  /** Null until it reaches its least count, which most n-grams never do. */
  String gram;

  double count;

  private int label = -1;
  private int classesMet;
  private float countInClass;

  // Of the classes before the present one.
  private float highestRate;
  private float lowestRate = Float.MAX_VALUE;

  Tally(Range range) {
    this.range = range;
  }

  /** Counts a text, given the characters in the texts of each class. */
  void add(Example example, double[] sizes) {
    if (example.label() != label) {
      endClass(sizes);
      label = example.label();
      classesMet++;
    }
    count += example.copies();
    countInClass += (float) example.copies();
  }

  private void endClass(double[] sizes) {
    if (countInClass > 0) {
      float rate = (float) (countInClass / sizes[label]);
      highestRate = Math.max(highestRate, rate);
      lowestRate = Math.min(lowestRate, rate);
      countInClass = 0;
    }
  }

  /**
   * √(0.5 + ln(highest / lowest)) of the smoothed rates at which the classes use it: the range of
   * its naive-Bayes weights. It ends the counting.
   */
  double contrast(double[] sizes, int classes, double meanSize) {
    endClass(sizes);
    double smoothing = SMOOTHING / meanSize;
    double lowest = classesMet < classes ? 0 : lowestRate;
    return Math.sqrt(
        LEAST_LOG_RATIO + StrictMath.log((highestRate + smoothing) / (lowest + smoothing)));
  }
}
