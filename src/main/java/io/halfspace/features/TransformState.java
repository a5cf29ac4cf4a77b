package io.halfspace.features;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A fitted transform as plain text and arrays, so that a model file never names a class.
 *
 * @param kind which of the library's transforms this is
 * @param settings its settings, by name
 * @param arrays what it learned, by name; rectangular, and not to be changed
 */
public record TransformState(
    String kind, Map<String, String> settings, Map<String, double[][]> arrays) {
  /** Sorts the names, so that a saved file does not depend on their order. */
  public TransformState {
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    arrays = Collections.unmodifiableMap(new TreeMap<>(arrays));
  }
}
