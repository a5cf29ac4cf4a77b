package io.halfspace.check;

import io.halfspace.loss.Loss;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.List;

/**
 * One-line unit tests for a {@link Loss}, a {@link Regularizer} or a {@link ScoreFunction} of your
 * own. Each call returns quietly or throws a plain {@link AssertionError} that explains the fault
 * and shows the input, so it works in any test framework.
 *
 * <p>{@code verify} checks that the gradient matches the value, that results stay finite at zero
 * and out to ±10⁶, that the inputs are left unchanged, and that calls give the same results when
 * repeated and from four threads at once. The inputs are the same in every run; only finding a race
 * between threads is a matter of chance.
 *
 * <p>{@code compare} is for grading. It shows the smallest input that it finds on which a plug-in
 * differs from a reference by more than rounding. At a kink either slope is accepted.
 */
public final class PlugInCheck {
  private static final int[] CLASSES = {2, 3, 4, 10};
  private static final int[] FEATURES = {1, 2, 3, 4, 17};
  private static final int ROWS = 3;
  private static final int LARGE = 500;

  private PlugInCheck() {}

  /** Checks a loss that takes any number of classes. */
  public static void verify(Loss loss) {
    Contract.check(LossSubject.of(loss, CLASSES), LossSubject.of(loss, LARGE).get(0));
  }

  /** Checks a loss that is made for one number of classes, such as one with a table of costs. */
  public static void verify(Loss loss, int classes) {
    Contract.check(LossSubject.of(loss, classes));
  }

  /** Checks a regularizer; also that it adds to the gradient, and that its parts add up to it. */
  public static void verify(Regularizer regularizer) {
    Contract.check(
        RegularizerSubject.of(regularizer, FEATURES),
        RegularizerSubject.of(regularizer, LARGE).get(0));
  }

  /** Checks a regularizer that is made for one number of features. */
  public static void verify(Regularizer regularizer, int features) {
    Contract.check(RegularizerSubject.of(regularizer, features));
  }

  /**
   * Checks a score function; also that it overwrites the scores, adds to the gradient, and is
   * linear if it says so.
   */
  public static void verify(ScoreFunction scoreFunction) {
    Contract.check(ScoreSubject.of(scoreFunction));
  }

  /** Checks a score function that is made for one shape of data. */
  public static void verify(ScoreFunction scoreFunction, int classes, int features) {
    Contract.check(List.of(new ScoreSubject(scoreFunction, ROWS, classes, features)));
  }

  /** Compares the value and the gradient of a loss with those of a reference. */
  public static void compare(Loss candidate, Loss reference) {
    Comparison.check(LossSubject.of(candidate, CLASSES), LossSubject.of(reference, CLASSES));
  }

  /** Compares the value and the gradient of a regularizer with those of a reference. */
  public static void compare(Regularizer candidate, Regularizer reference) {
    Comparison.check(
        RegularizerSubject.of(candidate, FEATURES), RegularizerSubject.of(reference, FEATURES));
  }

  /** Compares the scores and the gradients of a score function with those of a reference. */
  public static void compare(ScoreFunction candidate, ScoreFunction reference) {
    Comparison.check(ScoreSubject.of(candidate), ScoreSubject.of(reference));
  }
}
