package io.halfspace.features.image;

import io.halfspace.data.ImageShape;
import io.halfspace.data.Schema;
import io.halfspace.features.TransformState;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads the parts of an image transform's state, trusting none of them. */
public final class SavedState {
  /** Whitened values stay far below this, and sums of its square still fit a float. */
  private static final double MAX_MAGNITUDE = 1e6;

  private final String kind;
  private final ImageShape shape;
  private final Map<String, String> unreadSettings;
  private final Map<String, double[][]> unreadArrays;

  /** A reader of the state of a transform that takes rows of the given schema. */
  public SavedState(TransformState state, Schema input) {
    kind = state.kind();
    shape =
        input
            .image()
            .orElseThrow(
                () ->
                    Require.failure(
                        "The saved %s needs images, but the model's rows have no shape", kind));
    unreadSettings = new TreeMap<>(state.settings());
    unreadArrays = new TreeMap<>(state.arrays());
  }

  /** A state whose settings are the texts of the given numbers and enum constants. */
  static Optional<TransformState> of(
      String kind, Map<String, ?> settings, Map<String, double[][]> arrays) {
    Map<String, String> texts = new HashMap<>();
    settings.forEach((name, value) -> texts.put(name, value.toString()));
    return Optional.of(new TransformState(kind, texts, arrays));
  }

  ImageShape shape() {
    return shape;
  }

  int integer(String name) {
    return setting(name, Integer::valueOf);
  }

  double number(String name) {
    return setting(name, Double::valueOf);
  }

  <E extends Enum<E>> E choice(String name, Class<E> type) {
    return setting(name, text -> Enum.valueOf(type, text));
  }

  private <T> T setting(String name, Function<String, T> parser) {
    String text = unreadSettings.remove(name);
    Require.that(text != null, "The saved %s lacks the setting %s", kind, name);
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw Require.failure("The saved %s has \"%.40s\" as its %s", kind, text, name);
    }
  }

  /** An array of 1 to {@code maxRows} rows of the given length. */
  float[][] array(String name, int maxRows, int columns) {
    double[][] rows = unreadArrays.remove(name);
    Require.that(
        rows != null
            && rows.length >= 1
            && rows.length <= maxRows
            && Arrays.stream(rows).allMatch(row -> row != null && row.length == columns),
        "The saved %s needs the array %s, with 1 to %d rows of %d values",
        kind,
        name,
        maxRows,
        columns);
    for (double[] row : rows) {
      for (double value : row) {
        if (!(Math.abs(value) <= MAX_MAGNITUDE)) {
          throw Require.failure("The saved %s has %s in its array %s", kind, value, name);
        }
      }
    }
    return Floats.narrow(rows);
  }

  /** Refuses a state that holds more than its transform asked for. */
  public void requireAllRead() {
    Require.that(
        unreadSettings.isEmpty() && unreadArrays.isEmpty(),
        "The saved %s has the unknown settings %s and arrays %s",
        kind,
        Text.list(unreadSettings.keySet()),
        Text.list(unreadArrays.keySet()));
  }
}
