package io.halfspace.matrix.kernel;

/** Changes of element type, in loops that HotSpot vectorises. */
public final class Conversions {
  /** The bits of a double's significand that a float lacks. */
  public static final long BITS_BEYOND_FLOAT = (1L << 29) - 1;

  private Conversions() {}

  /** Cuts each value to a float's 24 bits. Unlike a cast, it cannot overflow. */
  public static void keepDigitsOfFloat(double[] values) {
    for (int j = 0; j < values.length; j++) {
      values[j] =
          Double.longBitsToDouble(Double.doubleToRawLongBits(values[j]) & ~BITS_BEYOND_FLOAT);
    }
  }

  /** Overwrites the first {@code count} of {@code out} with values from {@code from} on. */
  public static void convert(double[] values, int from, float[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = (float) values[from + j];
    }
  }

  /** Overwrites the first {@code count} of {@code out} with values from {@code from} on. */
  public static void convert(float[] values, int from, double[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = values[from + j];
    }
  }

  /** Overwrites the first {@code count} of {@code out} with unsigned bytes from {@code from} on. */
  public static void convert(byte[] bytes, int from, double[] out, int count) {
    for (int j = 0; j < count; j++) {
      out[j] = unsigned(bytes[from + j]);
    }
  }

  /** HotSpot vectorises a byte's way to float and on to int, but not its way straight to int. */
  static int unsigned(byte value) {
    return (int) (float) value & 0xFF;
  }

  /** Adds the first {@code count} values to {@code sums} from {@code from} on. */
  public static void accumulate(float[] values, double[] sums, int from, int count) {
    for (int j = 0; j < count; j++) {
      sums[from + j] += values[j];
    }
  }
}
