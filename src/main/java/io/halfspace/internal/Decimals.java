package io.halfspace.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;

/**
 * Decimal numerals as data files hold them: a sign, digits with a point, an exponent. The results
 * equal those of {@link Double#parseDouble}, which is several times slower and also takes {@code
 * 1f}, {@code NaN} and hexadecimal.
 */
public final class Decimals {
  private static final long MOST_BEFORE_A_DIGIT = (Long.MAX_VALUE - 9) / 10 / 4;

  /** From here on, a double may not tell two whole numbers apart. */
  private static final double ROUNDED_FROM = 1e15;

  private static final MathContext LONGEST_IDENTIFIER = new MathContext(310);

  private static final double[] EXACT_POWERS = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  private Decimals() {}

  /** The value of a numeral, infinite if it is too large, or NaN if the text is no numeral. */
  public static double parse(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
    return parse(bytes, 0, bytes.length);
  }

  /** Whether the text is the numeral of a finite value. */
  public static boolean isNumeral(String text) {
    return Double.isFinite(parse(text));
  }

  /** As {@link #parse(String)}, for the ASCII text from {@code from} up to {@code to}. */
  public static double parse(byte[] text, int from, int to) {
    return parse(text, from, to, '.');
  }

  /** The same with another decimal mark. */
  public static double parse(byte[] text, int from, int to, char mark) {
    int at = from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    int start = at;
    int point = -1;
    long digits = 0;
    int dropped = 0;
    for (; at < to; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        if (digits <= MOST_BEFORE_A_DIGIT) {
          digits = digits * 10 + digit;
        } else {
          dropped++;
        }
      } else if (text[at] == mark && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    if (at - start == (point < 0 ? 0 : 1)) {
      return Double.NaN;
    }
    long exponent = dropped - (point < 0 ? 0 : at - point - 1);
    if (at < to) {
      long written = exponent(text, at, to);
      if (written == Long.MIN_VALUE) {
        return Double.NaN;
      }
      exponent += written;
    }
    double value = scaled(digits, exponent, dropped > 0);
    if (Double.isNaN(value)) {
      value =
          Double.parseDouble(
              new String(text, start, to - start, StandardCharsets.ISO_8859_1).replace(mark, '.'));
    }
    return text[from] == '-' ? -value : value;
  }

  /** The shortest usual numeral of a finite value: whole numbers have no point. */
  public static String format(double value) {
    boolean whole = value == Math.rint(value) && Math.abs(value) < 1e18;
    return whole ? Long.toString((long) value) : Double.toString(value);
  }

  /** One spelling for all the ways to write a finite numeral; any other text as it is. */
  public static String canonical(String text) {
    double value = parse(text);
    if (!Double.isFinite(value)) {
      return text;
    }
    return Math.abs(value) < ROUNDED_FROM
        ? format(value)
        : exact(text).stripTrailingZeros().toPlainString();
  }

  /** The value of a finite numeral, with all the digits of a long identifier. */
  static BigDecimal exact(String numeral) {
    double value = parse(numeral);
    return Math.abs(value) < ROUNDED_FROM
        ? BigDecimal.valueOf(value)
        : new BigDecimal(numeral, LONGEST_IDENTIFIER);
  }

  /** The value of {@code e-12}, or the least long if the text is something else. */
  private static long exponent(byte[] text, int from, int to) {
    int at =
        from + 1 < to && (text[from + 1] == '-' || text[from + 1] == '+') ? from + 2 : from + 1;
    if (at == to || (text[from] != 'e' && text[from] != 'E')) {
      return Long.MIN_VALUE;
    }
    long size = 0;
    for (; at < to; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return Long.MIN_VALUE;
      }
      size = Math.min(size * 10 + text[at] - '0', 1L << 40);
    }
    return text[from + 1] == '-' ? -size : size;
  }

  /** digits·10^exponent, correctly rounded, or NaN where that takes more precision. */
  private static double scaled(long digits, long exponent, boolean truncated) {
    if (digits < 1L << 53 && Math.abs(exponent) < EXACT_POWERS.length) {
      // Both operands are exact, so the one rounding is the right one (Clinger).
      return exponent < 0
          ? digits / EXACT_POWERS[(int) -exponent]
          : digits * EXACT_POWERS[(int) exponent];
    } else if (digits == 0 || Math.abs(exponent) > WidePowers.REACH) {
      return Double.NaN;
    }
    // The true product lies between two integers; if both round alike, so does it (Eisel, Lemire).
    int shift = Long.numberOfLeadingZeros(digits) - 1;
    int power = (int) exponent + WidePowers.REACH;
    long low = Math.multiplyHigh(digits << shift, WidePowers.SIGNIFICANDS[power]);
    long high = low + 2 + (truncated ? 1L << shift - 1 : 0);
    return (double) low == (double) high
        ? Math.scalb((double) low, WidePowers.EXPONENTS[power] + 64 - shift)
        : Double.NaN;
  }

  /** Powers of ten as a significand of 63 bits, rounded down, times a power of two. */
  private static final class WidePowers {
    static final int REACH = 80;
    static final long[] SIGNIFICANDS = new long[2 * REACH + 1];
    static final int[] EXPONENTS = new int[2 * REACH + 1];

    static {
      int headroom = 512;
      BigInteger one = BigInteger.ONE.shiftLeft(headroom);
      for (int e = -REACH; e <= REACH; e++) {
        BigInteger ten = BigInteger.TEN.pow(Math.abs(e));
        BigInteger power = e < 0 ? one.divide(ten) : one.multiply(ten);
        int surplus = power.bitLength() - 63;
        SIGNIFICANDS[e + REACH] = power.shiftRight(surplus).longValueExact();
        EXPONENTS[e + REACH] = surplus - headroom;
      }
    }
  }
}
