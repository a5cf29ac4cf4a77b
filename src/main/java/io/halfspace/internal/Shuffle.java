package io.halfspace.internal;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Seeded permutations of row numbers. */
public final class Shuffle {
  private Shuffle() {}

  /** The numbers from {@code from} up to but not including {@code to}. */
  public static int[] range(int from, int to) {
    int[] numbers = new int[to - from];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = from + i;
    }
    return numbers;
  }

  /** Fisher-Yates. */
  public static void inPlace(int[] numbers, RandomGenerator random) {
    for (int i = numbers.length - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int held = numbers[i];
      numbers[i] = numbers[other];
      numbers[other] = held;
    }
  }

  /**
   * Up to {@code count} of {@code size} row numbers, one from each equal stretch. The place within
   * a stretch varies, so that rows stored in a repeating order of classes are all seen.
   */
  public static int[] sample(int size, int count) {
    int[] rows = new int[Math.min(size, count)];
    SplittableRandom random = new SplittableRandom(0);
    for (int i = 0; i < rows.length; i++) {
      int from = (int) ((long) i * size / rows.length);
      int to = (int) ((i + 1L) * size / rows.length);
      rows[i] = from + random.nextInt(to - from);
    }
    return rows;
  }
}
