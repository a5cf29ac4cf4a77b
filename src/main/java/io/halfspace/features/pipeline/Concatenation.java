package io.halfspace.features.pipeline;

import io.halfspace.features.Features;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.TransformState;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The features of several transforms, side by side.
 *
 * @param parts the transforms, none of which is itself made of others
 */
public record Concatenation(List<FittedTransform> parts) implements FittedTransform {
  static final String KIND = "concatenation";

  /** Replaces each group of transforms by its members. */
  public Concatenation {
    List<FittedTransform> flat = new ArrayList<>();
    for (FittedTransform part : parts) {
      if (part instanceof Features features) {
        flat.addAll(new Concatenation(features.transforms()).parts);
      } else if (part instanceof Concatenation group) {
        flat.addAll(group.parts);
      } else {
        flat.add(part);
      }
    }
    parts = List.copyOf(flat);
  }

  @Override
  public int width() {
    long width = parts.stream().mapToLong(FittedTransform::width).sum();
    Require.that(
        width <= Require.MAX_ARRAY_LENGTH, "%d features do not fit one row; use fewer", width);
    return (int) width;
  }

  @Override
  public Extractor newExtractor() {
    if (parts.size() == 1) {
      return parts.get(0).newExtractor();
    }
    Extractor[] extractors =
        parts.stream().map(FittedTransform::newExtractor).toArray(Extractor[]::new);
    double[][] pieces =
        parts.stream().map(part -> new double[part.width()]).toArray(double[][]::new);
    return (row, features) -> {
      int filled = 0;
      for (int p = 0; p < pieces.length; p++) {
        extractors[p].extract(row, pieces[p]);
        System.arraycopy(pieces[p], 0, features, filled, pieces[p].length);
        filled += pieces[p].length;
      }
    };
  }

  /** Part p's kind is the setting "p", and its own names have "p." before them. */
  @Override
  public Optional<TransformState> state() {
    Map<String, String> settings = new HashMap<>();
    Map<String, double[][]> arrays = new HashMap<>();
    for (int p = 0; p < parts.size(); p++) {
      Optional<TransformState> state = parts.get(p).state();
      if (state.isEmpty()) {
        return state;
      }
      String prefix = p + ".";
      settings.put(String.valueOf(p), state.get().kind());
      state.get().settings().forEach((name, value) -> settings.put(prefix + name, value));
      state.get().arrays().forEach((name, value) -> arrays.put(prefix + name, value));
    }
    return Optional.of(new TransformState(KIND, settings, arrays));
  }

  /** The states that {@link #state} joined. */
  static List<TransformState> split(TransformState joined) {
    TreeMap<String, String> settings = new TreeMap<>(joined.settings());
    TreeMap<String, double[][]> arrays = new TreeMap<>(joined.arrays());
    List<TransformState> states = new ArrayList<>();
    for (int p = 0; settings.containsKey(String.valueOf(p)); p++) {
      states.add(
          new TransformState(
              settings.remove(String.valueOf(p)), take(settings, p), take(arrays, p)));
    }
    Require.that(
        !states.isEmpty() && settings.isEmpty() && arrays.isEmpty(),
        "The saved concatenation has %d parts, and beside them the settings %s and the arrays %s",
        states.size(),
        Text.list(settings.keySet()),
        Text.list(arrays.keySet()));
    return states;
  }

  private static <V> Map<String, V> take(TreeMap<String, V> all, int part) {
    Map<String, V> prefixed = all.subMap(part + ".", part + "/"); // '/' follows '.'
    Map<String, V> own = new HashMap<>();
    prefixed.forEach((name, value) -> own.put(name.substring(name.indexOf('.') + 1), value));
    prefixed.clear();
    return own;
  }

  @Override
  public String toString() {
    return parts.stream().map(Text::describe).collect(Collectors.joining(" + "));
  }
}
