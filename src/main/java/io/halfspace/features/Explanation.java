package io.halfspace.features;

import io.halfspace.data.Rows;
import java.util.ArrayList;
import java.util.BitSet;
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

  record Part(String name, double value, double effect) {}

  private final Features features;
  private final Rows row;
  private final Cells cells;

  Explanation(Features features, Rows row, Cells cells) {
    this.cells = cells;
    this.features = features;
    this.row = row;
  }

  /** The features of the row. */
  public Rows features() {
    return row;
  }

  /** A part for each feature, but for a text one for each of its words and phrases. */
  public <T> List<T> byFeature(double[] weights, double[] centre, Maker<T> maker) {
    double[] x = row.row(0);
    List<Part> parts = new ArrayList<>();
    BitSet explained = new BitSet();
    int[] starts = RowWriter.starts(features.encoders());
    for (int e = 0; e < starts.length - 1; e++) {
      int from = starts[e];
      int to = starts[e + 1];
      Encoder encoder = features.encoders().get(e);
      encoder
          .explain(cells, feature -> weights[from + feature])
          .ifPresent(own -> {
            parts.addAll(own);
            double typical =
                IntStream.range(from, to).mapToDouble(j -> weights[j] * centre[j]).sum();
            parts.add(
                new Part(encoder.groups().get(0).name() + " (typical row)", Double.NaN, -typical));
            explained.set(from, to);
          });
    }
    for (int j = explained.nextClearBit(0); j < x.length; j = explained.nextClearBit(j + 1)) {
      double effect = weights[j] * (x[j] - centre[j]);
      if (effect != 0) {
        parts.add(new Part(features.names().get(j), x[j], effect));
      }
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
