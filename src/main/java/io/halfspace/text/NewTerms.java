package io.halfspace.text;

/** N-grams that are added to some terms, and numbered on from them. */
public final class NewTerms {
  /** Decides whether an n-gram becomes a term. */
  @FunctionalInterface
  public interface Gate {
    /** Hears of one more text that has the n-gram, while there are {@code terms} in all. */
    boolean admit(long hash, Range range, int terms);
  }

  private final Terms known;
  private final Gate gate;
  private final HashIndex index = new HashIndex(0);
  private final StringBuilder text = new StringBuilder();

  /** None yet. */
  public NewTerms(Terms known, Gate gate) {
    this.known = known;
    this.gate = gate;
  }

  /** The term of n-gram k, which the known terms lack; {@link HashIndex#ABSENT} if it gets none. */
  int take(Grams grams, int k, Range range) {
    int added = index.find(grams.hash(k));
    if (added == HashIndex.ABSENT) {
      if (!gate.admit(grams.hash(k), range, known.size() + index.size())) {
        return HashIndex.ABSENT;
      }
      added = index.add(grams.hash(k));
      Terms.append(text, range, grams.tokens.line, grams.froms[k], grams.tos[k]);
    }
    return known.size() + added;
  }

  /** The known terms, and then the first {@code count} of these. */
  public Terms terms(int count) {
    int end = 0;
    for (int term = 0; term < count; term++) {
      end = text.indexOf(String.valueOf(Terms.END), end) + 1;
    }
    return known.plus(text.substring(0, end), count);
  }
}
