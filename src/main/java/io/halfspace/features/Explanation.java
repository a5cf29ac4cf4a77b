package io.halfspace.features;

import io.halfspace.data.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row, ready to have a score w·(x − centre) split into named parts. The parts come largest
 * first, and those without effect are left out. For the library's own packages.
 *
 * @hidden
 */
public final class Explanation {
  /**
   * Makes the caller's kind of part.
   *
   * @param <T> that kind
   */
  @FunctionalInterface
  public interface Maker<T> {
    /** The part with this name, value in the row, and share of the score. */
    T make(String name, double value, double effect);
  }

  private record Part(String name, double value, double effect) {}

  private final Features features;
  private final Rows row;

  Explanation(Features features, Rows row) {
    this.features = features;
    this.row = row;
  }

  /** The features of the row. */
  public Rows features() {
    return row;
  }

  /** A part for each feature. */
  public <T> List<T> byFeature(double[] weights, double[] centre, Maker<T> maker) {
    double[] x = row.row(0);
    List<String> names = features.names();
    List<Part> parts = new ArrayList<>();
    for (int j = 0; j < x.length; j++) {
      double effect = weights[j] * (x[j] - centre[j]);
      if (effect != 0) {
        parts.add(new Part(names.get(j), x[j], effect));
      }
    }
    return largestFirst(parts, maker);
  }

  /** A part for each group, whose value is that of its one feature, or NaN if it has several. */
  public <T> List<T> byGroup(double[] weights, double[] centre, Maker<T> maker) {
    double[] x = row.row(0);
    List<Part> parts = new ArrayList<>();
    for (FeatureGroup group : features.groups()) {
      double effect =
          IntStream.range(group.from(), group.to())
              .mapToDouble(j -> weights[j] * (x[j] - centre[j]))
              .sum();
      parts.add(
          new Part(
              group.name(), group.to() - group.from() == 1 ? x[group.from()] : Double.NaN, effect));
    }
    return largestFirst(parts, maker);
  }

  private static <T> List<T> largestFirst(List<Part> parts, Maker<T> maker) {
    return parts.stream()
        .filter(part -> part.effect != 0)
        .sorted(Comparator.comparingDouble(part -> -Math.abs(part.effect)))
        .map(part -> maker.make(part.name, part.value, part.effect))
        .toList();
  }
}
