package io.halfspace.tuning;

import io.halfspace.internal.Require;
import java.util.Arrays;

/** The numbers of the rows to train on, and of the rows to test that model on. Immutable. */
public final class Fold {
  final int[] train;
  final int[] test;

  /** Keeps the arrays. */
  Fold(int[] train, int[] test) {
    this.train = train;
    this.test = test;
  }

  /** Copies the row numbers, which count from 0. No row may be in both parts. */
  public static Fold of(int[] train, int[] test) {
    Fold fold = new Fold(train.clone(), test.clone());
    int[] trained = Arrays.stream(fold.train).sorted().toArray();
    for (int row : fold.test) {
      if (Arrays.binarySearch(trained, row) >= 0) {
        throw Require.failure(
            "Row %d is both trained on and tested, which would flatter the model; leave it out of one part",
            row);
      }
    }
    return fold;
  }

  @Override
  public String toString() {
    return "Fold of " + train.length + " training rows and " + test.length + " test rows";
  }
}
