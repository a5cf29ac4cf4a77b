package io.halfspace.check;

import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** What a {@link GradientCheck} found. Print it to see the worst coordinate of each term. */
public final class GradientReport {
  private static final Comparator<Coordinate> BY_ERROR =
      Comparator.comparingDouble(Coordinate::relativeError);

  /** Ratios this close to each other are taken for one wrong factor. */
  private static final double SAME_RATIO = 1e-3;

  private final List<Coordinate> coordinates;
  private final double tolerance;

  /** The finding at one coordinate. */
  public enum Verdict {
    /** The two gradients agree. */
    RIGHT,
    /** The function has a corner here, and the analytic gradient lies between its two slopes. */
    KINK,
    /** The two gradients differ, or one is not finite. */
    WRONG
  }

  /**
   * One partial derivative, computed both ways.
   *
   * @param term the part of the function, such as "data term" or "penalty"
   * @param name the coordinate, such as "W[2][0]" or "b[1]"
   * @param analytic what the code under test gave
   * @param numeric the central difference
   * @param relativeError |analytic − numeric| / max(|analytic|, |numeric|). A difference that
   *     rounding explains stays within the tolerance; at a kink it is taken to the nearest value
   *     between the two slopes
   * @param verdict the finding
   */
  public record Coordinate(
      String term,
      String name,
      double analytic,
      double numeric,
      double relativeError,
      Verdict verdict) {}

  GradientReport(List<Coordinate> coordinates, double tolerance) {
    this.coordinates = List.copyOf(coordinates);
    this.tolerance = tolerance;
  }

  /** Whether no coordinate is wrong. Kinks do not fail the check. */
  public boolean passed() {
    return worst().verdict() != Verdict.WRONG;
  }

  /** Throws an {@link AssertionError} that holds this report, unless the check passed. */
  public void assertPassed() {
    if (!passed()) {
      throw new AssertionError(toString());
    }
  }

  /** The coordinate with the largest relative error. */
  public Coordinate worst() {
    return Collections.max(coordinates, BY_ERROR);
  }

  /** The coordinates at which the function has no derivative. */
  public List<Coordinate> kinks() {
    return having(Verdict.KINK, coordinates);
  }

  /** Every coordinate that was checked. */
  public List<Coordinate> coordinates() {
    return coordinates;
  }

  @Override
  public String toString() {
    TextTable table =
        new TextTable()
            .add(
                "Term",
                "Checked",
                "Wrong",
                "Kinks",
                "Worst",
                "Analytic",
                "Numeric",
                "Relative error");
    StringBuilder hints = new StringBuilder();
    coordinates.stream()
        .collect(Collectors.groupingBy(Coordinate::term, LinkedHashMap::new, Collectors.toList()))
        .forEach((term, checked) -> {
          Coordinate worst = Collections.max(checked, BY_ERROR);
          List<Coordinate> wrong = having(Verdict.WRONG, checked);
          table.add(
              term,
              checked.size(),
              wrong.size(),
              having(Verdict.KINK, checked).size(),
              worst.name(),
              Text.format("%.8g", worst.analytic()),
              Text.format("%.8g", worst.numeric()),
              Text.format("%.1e", worst.relativeError()));
          if (!wrong.isEmpty()) {
            hints.append("\nIn the ").append(term).append(", ").append(hint(wrong, checked));
          }
        });
    if (!kinks().isEmpty()) {
      hints
          .append("\nThere is a kink at ")
          .append(Text.list(kinks().stream().map(Coordinate::name).toList()))
          .append(
              ": the slope jumps there, and the analytic gradient lies between its two values.");
    }
    return Text.format(
        "Gradient check %s at a tolerance of %.1e\n%s%s",
        passed() ? "passed" : "FAILED", tolerance, table, hints);
  }

  private static List<Coordinate> having(Verdict verdict, List<Coordinate> among) {
    return among.stream().filter(coordinate -> coordinate.verdict() == verdict).toList();
  }

  /** Names the pattern in the wrong coordinates, where they have one. */
  private static String hint(List<Coordinate> wrong, List<Coordinate> checked) {
    if (wrong.stream().anyMatch(c -> Double.isInfinite(c.relativeError()))) {
      return "the value or the gradient is not finite. Look for an overflow or a division by 0.";
    }
    boolean biasAlone =
        wrong.size() < checked.size() && wrong.stream().allMatch(c -> c.name().startsWith("b["));
    String where = biasAlone ? "only the bias is wrong: " : "";
    if (wrong.stream().allMatch(c -> c.analytic() == 0)) {
      return where + "the analytic gradient is 0 where the value has a slope. Is a term missing?";
    }
    double ratio = wrong.get(0).analytic() / wrong.get(0).numeric();
    boolean oneFactor =
        (wrong.size() > 1 || checked.size() == 1)
            && wrong.stream()
                .allMatch(c -> Math.abs(c.analytic() / c.numeric() / ratio - 1) < SAME_RATIO);
    if (oneFactor && Math.abs(ratio + 1) < SAME_RATIO) {
      return where + "the analytic gradient has the wrong sign.";
    }
    if (oneFactor && Math.abs(ratio - 1) > SAME_RATIO) {
      return where + Text.format("the analytic gradient is %.4g times the numeric one.", ratio);
    }
    return where
        + "the gradients differ at "
        + Text.list(wrong.stream().map(Coordinate::name).toList())
        + ".";
  }
}
