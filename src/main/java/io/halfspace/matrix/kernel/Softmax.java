package io.halfspace.matrix.kernel;

/** The softmax function, on an exponential that the JIT can inline. */
public final class Softmax {
  private static final int TABLE_BITS = 7;
  private static final int TABLE_SIZE = 1 << TABLE_BITS;
  private static final double STEPS_PER_UNIT = TABLE_SIZE / StrictMath.log(2);

  // ln 2 in two parts, so that a whole multiple of the first is exact.
  private static final double STEP_HIGH = 0x1.62e42feep-1 / TABLE_SIZE;
  private static final double STEP_LOW = 0x1.a39ef35793c76p-33 / TABLE_SIZE;

  /** Adding this rounds to a whole number and leaves it in the low bits. */
  private static final double ROUNDER = 0x1.8p52;

  private static final long[] POWERS_OF_TWO = new long[TABLE_SIZE];

  static {
    for (int i = 0; i < TABLE_SIZE; i++) {
      POWERS_OF_TWO[i] = Double.doubleToRawLongBits(StrictMath.pow(2, (double) i / TABLE_SIZE));
    }
  }

  private static final double LARGEST_SUM = 1e100;

  private Softmax() {}

  /**
   * Overwrites {@code probabilities} with the softmax of the scores and returns −log of the one at
   * {@code label}, which stays exact where the probability itself rounds to zero.
   */
  public static double crossEntropy(double[] scores, int label, double[] probabilities) {
    // Any score will do as the origin unless a power overflows, so the largest is rarely looked
    // for.
    double origin = scores[label];
    double sum = powers(scores, origin, probabilities);
    if (sum > LARGEST_SUM) {
      origin = scores[Vectors.argMax(scores)];
      sum = powers(scores, origin, probabilities);
    }
    // Dividing keeps a certain class at exactly 1, which multiplying by 1 / sum would not.
    for (int j = 0; j < scores.length; j++) {
      probabilities[j] /= sum;
    }
    return Math.log(sum) + (origin - scores[label]);
  }

  private static double powers(double[] scores, double origin, double[] powers) {
    double sum = 0;
    for (int j = 0; j < scores.length; j++) {
      powers[j] = exp(scores[j] - origin);
      sum += powers[j];
    }
    return sum;
  }

  /** e^x, within two units in the last place: 2^(k/128) from a table, times a series. */
  static double exp(double x) {
    if (Math.abs(x) > 708) {
      return x < 0 ? 0 : Double.POSITIVE_INFINITY;
    }
    double rounded = x * STEPS_PER_UNIT + ROUNDER;
    int steps = (int) Double.doubleToRawLongBits(rounded);
    double k = rounded - ROUNDER;
    double r = x - k * STEP_HIGH - k * STEP_LOW;
    double r2 = r * r;
    double series = r + r2 * (0.5 + r * (1.0 / 6)) + r2 * r2 * (1.0 / 24 + r * (1.0 / 120));
    long exponent = (long) (steps >> TABLE_BITS) << 52;
    double power = Double.longBitsToDouble(POWERS_OF_TWO[steps & (TABLE_SIZE - 1)] + exponent);
    return power + power * series;
  }
}
