package io.halfspace.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Locale;

/**
 * Compares texts whatever their letter case, in the same way on every JDK. Saved models are made
 * with Unicode 13, and Unicode never changes the case or normal form of a character once it is
 * there. So the characters that came later are left as they are.
 */
public final class Unicode {
  private Unicode() {}

  /** Whether Unicode 13 has this code point. */
  public static boolean isKnown(int c) {
    return c < 0x80 || Known.CODE_POINTS.get(c);
  }

  /**
   * The text in form NFKC, without soft hyphens and other invisible marks. Full-width letters,
   * ligatures and no-break spaces become the ordinary ones.
   */
  public static String plain(String text) {
    if (isAscii(text)) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    StringBuilder run = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (!isKnown(c)) {
        plain.append(Normalizer.normalize(run, Normalizer.Form.NFKC)).appendCodePoint(c);
        run.setLength(0);
      } else if (!isInvisible(c)) {
        run.appendCodePoint(c);
      }
    }
    return plain.append(Normalizer.normalize(run, Normalizer.Form.NFKC)).toString();
  }

  /**
   * The {@link #plain} text with each letter as the lower case of its upper case, and ß as ss. No
   * language is assumed, so the Turkish İ, I, ı and i are all i.
   */
  public static String fold(String text) {
    if (isAscii(text)) {
      return text.toLowerCase(Locale.ROOT);
    }
    String plain = plain(text);
    StringBuilder folded = new StringBuilder(plain.length());
    int previous = 0;
    for (int at = 0; at < plain.length(); ) {
      int c = plain.codePointAt(at);
      at += Character.charCount(c);
      int lower = isKnown(c) ? Character.toLowerCase(Character.toUpperCase(c)) : c;
      if (lower == 'ß') {
        folded.append("ss");
      } else if (lower != '\u0307' || previous != 'i') { // other programs lower İ to i and a dot
        folded.appendCodePoint(lower);
      }
      previous = lower;
    }
    // Some accents combine with a letter only in lower case.
    return plain.contentEquals(folded) ? plain : plain(folded.toString());
  }

  /** Whether every character is below 128. */
  public static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        return false;
      }
    }
    return true;
  }

  /** The soft hyphen, joiners, marks of direction, variation selectors and the byte-order mark. */
  private static boolean isInvisible(int c) {
    return c == 0xAD
        || (c >= 0x200B && c <= 0x200F)
        || (c >= 0x202A && c <= 0x202E)
        || (c >= 0x2060 && c <= 0x2069)
        || (c >= 0xFE00 && c <= 0xFE0F)
        || c == 0xFEFF;
  }

  /** Loaded when the first text that is not ASCII arrives. */
  private static final class Known {
    static final BitSet CODE_POINTS = new BitSet();

    static {
      try (InputStream in = Unicode.class.getResourceAsStream("unicode-13.txt")) {
        for (String range :
            new String(in.readAllBytes(), StandardCharsets.US_ASCII).split("\\s+")) {
          String[] ends = range.split("-");
          CODE_POINTS.set(Integer.parseInt(ends[0], 16), Integer.parseInt(ends[1], 16) + 1);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
