package bench;

import java.util.Locale;
import java.util.Map;

/**
 * What one side measured.
 *
 * @param accuracy on held-out rows; NaN where the work has none
 */
record Figure(double seconds, double accuracy) {
  static Figure of(Map<String, Double> printed) {
    return new Figure(printed.get("seconds"), printed.getOrDefault("accuracy", Double.NaN));
  }

  /** Prints the lines that {@link Peer} reads. */
  void print() {
    System.out.println("seconds=" + seconds);
    System.out.println("accuracy=" + accuracy);
  }

  @Override
  public String toString() {
    String time =
        seconds < 1e-3
            ? threeDigits(seconds * 1e6) + " µs"
            : seconds < 1 ? threeDigits(seconds * 1e3) + " ms" : threeDigits(seconds) + " s";
    return Double.isNaN(accuracy)
        ? time
        : String.format(Locale.ROOT, "%s, %.1f%%", time, 100 * accuracy);
  }

  private static String threeDigits(double value) {
    return String.format(Locale.ROOT, "%.3g", value);
  }
}
