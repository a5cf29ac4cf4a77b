package io.halfspace.text;

import io.halfspace.internal.Require;
import io.halfspace.state.State;

/**
 * The n-grams of one kind that a text gives.
 *
 * @param words whether they are of words, and not of characters
 * @param min the fewest tokens in one
 * @param max the most
 * @param minCount the fewest training texts that an n-gram must occur in to be a feature
 */
public record Range(boolean words, int min, int max, int minCount) {
  static final char WORDS = 'w';

  private static final int LONGEST = 16;

  /** Checks the lengths. */
  public Range {
    check(min, max);
  }

  /** Refuses lengths that are out of order or beyond the limit. */
  public static void check(int min, int max) {
    Require.that(
        1 <= min && min <= max && max <= LONGEST,
        "An n-gram range needs 1 <= min <= max <= %d, but is %d to %d",
        LONGEST,
        min,
        max);
  }

  /** The range that gave this state. */
  public static Range restore(State saved) {
    return new Range(
        saved.flag("words"), saved.integer("min"), saved.integer("max"), saved.integer("minCount"));
  }

  /** What a model file keeps of it. */
  public State state() {
    return new State()
        .put("words", words)
        .put("min", min)
        .put("max", max)
        .put("minCount", minCount);
  }

  @Override
  public String toString() {
    return min + " to " + max + (words ? " words" : " characters");
  }

  /** The letter that a term of this kind begins with, ahead of its n-gram. */
  char mark() {
    return words ? WORDS : 'c';
  }
}
