package io.halfspace.tuning;

import io.halfspace.Trainer;
import io.halfspace.internal.Require;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;

/**
 * Every combination of some trainer settings. Immutable.
 *
 * <pre>{@code
 * Grid grid =
 *     Grid.of(Trainer.softmax())
 *         .vary("loss", List.of(Loss.softmax(), Loss.hinge()), Trainer::withLoss)
 *         .vary("lambda", List.of(0.1, 0.001), (t, l) -> t.withRegularizer(Regularizer.l2(l)));
 * }</pre>
 */
public final class Grid {
  private static final int MOST_POINTS = 100_000;

  private final List<Point> points;

  record Point(Map<String, Object> choices, Trainer trainer) {}

  private Grid(List<Point> points) {
    this.points = points;
  }

  /** The grid of one trainer, which holds the settings that do not vary. */
  public static Grid of(Trainer trainer) {
    return new Grid(List.of(new Point(Map.of(), Objects.requireNonNull(trainer, "trainer"))));
  }

  /**
   * Combines each trainer so far with each value; at most 100,000 in all. Settings are applied in
   * the order of the calls, so two that make one plug-in, such as a rate and a batch size, go in
   * one call as a list of plug-ins.
   *
   * @param name the heading of this setting in the results
   * @param setting gives the trainer with one of the values
   */
  public <T> Grid vary(
      String name, List<T> values, BiFunction<Trainer, ? super T, Trainer> setting) {
    Objects.requireNonNull(name, "name");
    Require.that(!values.isEmpty(), "'%s' has no values; give at least one", name);
    Require.that(
        !points.get(0).choices.containsKey(name),
        "The grid already varies '%s'; give each setting its own name",
        name);
    long size = (long) size() * values.size();
    Require.that(
        size <= MOST_POINTS,
        "With '%s' the grid has %d trainers, and the limit is %d; give fewer values",
        name,
        size,
        MOST_POINTS);
    List<Point> combined = new ArrayList<>();
    for (Point point : points) {
      for (T value : values) {
        Map<String, Object> choices = new LinkedHashMap<>(point.choices);
        choices.put(name, Objects.requireNonNull(value, name));
        Trainer trainer = setting.apply(point.trainer, value);
        Require.that(
            trainer != null,
            "The setting '%s' gave null for %s; return the new trainer",
            name,
            value);
        combined.add(new Point(Collections.unmodifiableMap(choices), trainer));
      }
    }
    return new Grid(combined);
  }

  /** The number of combinations. */
  public int size() {
    return points.size();
  }

  List<Point> points() {
    return points;
  }
}
