package io.halfspace.internal;

import java.lang.invoke.MethodType;

/** Argument checks that name the parameter and its value. Each also refuses NaN. */
public final class Require {
  /** The longest array that every JVM can allocate. */
  public static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  /** The most weights that a model may have. */
  public static final long MAX_WEIGHTS = 1L << 30;

  private Require() {}

  /** Throws with the formatted message unless the condition holds. */
  public static void that(boolean condition, String format, Object... arguments) {
    if (!condition) {
      throw failure(format, arguments);
    }
  }

  /** The exception for bad input, formatted the same in every locale. */
  public static IllegalArgumentException failure(String format, Object... arguments) {
    return new IllegalArgumentException(Text.format(format, arguments));
  }

  /** The class of a type's objects. Kotlin's {@code Boolean::class.java} is {@code boolean}. */
  @SuppressWarnings("unchecked") // boolean.class is a Class<Boolean> too
  public static <T> Class<T> boxed(Class<T> type) {
    return type.isPrimitive() ? (Class<T>) MethodType.methodType(type).wrap().returnType() : type;
  }

  /** A finite number above zero. */
  public static double positive(String name, double value) {
    that(
        value > 0 && Double.isFinite(value),
        "%s must be finite and above 0, but is %s",
        name,
        value);
    return value;
  }

  /** A finite number that is zero or more. */
  public static double nonNegative(String name, double value) {
    that(
        value >= 0 && Double.isFinite(value),
        "%s must be finite and at least 0, but is %s",
        name,
        value);
    return value;
  }

  /** A number strictly between 0 and 1. */
  public static double fraction(String name, double value) {
    that(value > 0 && value < 1, "%s must be above 0 and below 1, but is %s", name, value);
    return value;
  }

  /** A whole number no smaller than {@code least}. */
  public static int atLeast(String name, int value, int least) {
    that(value >= least, "%s must be at least %d, but is %d", name, least, value);
    return value;
  }

  /**
   * Refuses a model with more weights than the limit or the heap allows, before it is allocated.
   */
  public static void modelSize(int classes, int features) {
    long weights = (long) classes * features;
    long limit = Math.min(MAX_WEIGHTS, Runtime.getRuntime().maxMemory() / Double.BYTES);
    that(
        weights <= limit,
        "A model of %d classes x %d features is too large: its size is %d weights, and the limit is %d (2^30, or what fits the heap). Use fewer classes or features, or raise -Xmx",
        classes,
        features,
        weights,
        limit);
  }
}
