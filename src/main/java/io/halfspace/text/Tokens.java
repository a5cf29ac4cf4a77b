package io.halfspace.text;

import io.halfspace.internal.Unicode;

/**
 * One folded text after another as a line of code points, cut into characters or into words. The
 * line begins and ends with a space, and has one space between words, so every n-gram is a stretch
 * of it. Saved models depend on these rules, which are the same on every JDK.
 */
final class Tokens {
  /** A longer run of letters, such as a sentence of Thai or some Base64, is several words. */
  private static final int LONGEST_WORD = 32;

  private static final int LETTERS_MARKS_AND_NUMBERS =
      1 << Character.UPPERCASE_LETTER
          | 1 << Character.LOWERCASE_LETTER
          | 1 << Character.TITLECASE_LETTER
          | 1 << Character.MODIFIER_LETTER
          | 1 << Character.OTHER_LETTER
          | 1 << Character.NON_SPACING_MARK
          | 1 << Character.ENCLOSING_MARK
          | 1 << Character.COMBINING_SPACING_MARK
          | 1 << Character.DECIMAL_DIGIT_NUMBER
          | 1 << Character.LETTER_NUMBER
          | 1 << Character.OTHER_NUMBER;

  int[] line = new int[0];
  int length;

  /** Token t is the stretch of the line from starts[t] up to ends[t]. */
  int[] starts = new int[0];

  int[] ends = new int[0];

  /** What stands for each token in a hash: a character itself, or the hash of a word's. */
  long[] keys = new long[0];

  int count;

  /** The hash of a sequence with one more member. That of none is 0. */
  static long extend(long hash, long member) {
    long product = (hash + member) * 0x9E3779B97F4A7C15L;
    return product ^ product >>> 32;
  }

  void read(String folded, boolean words) {
    begin(folded.length() + 2);
    if (words) {
      readWords(folded);
    } else {
      readCharacters(folded);
    }
  }

  /** Each code point is a token, the spaces too. */
  private void readCharacters(String folded) {
    for (int at = 0; at < folded.length(); ) {
      int c = folded.codePointAt(at);
      at += Character.charCount(c);
      if (isSpace(c)) {
        addSpace();
      } else {
        line[length++] = c;
      }
    }
    addSpace();
    for (count = 0; count < length; count++) {
      starts[count] = count;
      ends[count] = count + 1;
      keys[count] = line[count];
    }
  }

  /** Each word is a token, and an empty one marks either end of the text. */
  private void readWords(String folded) {
    count = 0;
    addToken(0);
    int room = 0; // for more letters in the present word
    for (int at = 0; at < folded.length(); ) {
      int c = folded.codePointAt(at);
      at += Character.charCount(c);
      boolean joins = joins(c);
      if (joins && room > 0) {
        room--;
      } else if (isSpace(c)) {
        room = 0;
        continue;
      } else {
        room = joins ? LONGEST_WORD - 1 : 0;
        addSpace();
        addToken(length);
      }
      line[length++] = c;
      ends[count - 1] = length;
      keys[count - 1] = extend(keys[count - 1], c);
    }
    addSpace();
    if (count > 1) {
      addToken(length);
    }
  }

  private void begin(int capacity) {
    if (starts.length < capacity) {
      line = new int[2 * capacity]; // a space may come after every character
      starts = new int[capacity];
      ends = new int[capacity];
      keys = new long[capacity];
    }
    line[0] = ' ';
    length = 1;
  }

  private void addSpace() {
    if (line[length - 1] != ' ') {
      line[length++] = ' ';
    }
  }

  private void addToken(int start) {
    starts[count] = start;
    keys[count] = 0;
    ends[count++] = start;
  }

  /** Control characters and line ends. Folding has made the other spaces ordinary ones. */
  private static boolean isSpace(int c) {
    return c <= ' ' || c >= 0x7F && (c <= 0x9F || c == 0x1680 || c == 0x2028 || c == 0x2029);
  }

  /** Whether a character makes a word with its neighbours. Any other is a word by itself. */
  private static boolean joins(int c) {
    boolean kanaOrIdeograph =
        c >= 0x3040 && c <= 0x9FFF || c >= 0xF900 && c <= 0xFAFF || c >= 0x20000;
    return !kanaOrIdeograph
        && Unicode.isKnown(c)
        && (LETTERS_MARKS_AND_NUMBERS >> Character.getType(c) & 1) != 0;
  }
}
