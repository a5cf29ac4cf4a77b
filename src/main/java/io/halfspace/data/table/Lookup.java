package io.halfspace.data.table;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Finds a text in a list: as it is written, or else the only one with the same key. */
public final class Lookup {
  /** The place of a text that is not in the list. */
  public static final int ABSENT = -1;

  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> byKey = new HashMap<>();
  private final UnaryOperator<String> key;

  private Lookup(List<String> texts, UnaryOperator<String> key) {
    this.key = key;
    for (int i = 0; i < texts.size(); i++) {
      exact.putIfAbsent(texts.get(i), i);
      byKey.merge(key.apply(texts.get(i)), i, (first, second) -> ABSENT);
    }
  }

  /** Finds columns by name. */
  public static Lookup ofNames(List<String> names) {
    return new Lookup(names, Spelling::nameKey);
  }

  /** Finds categories by value. */
  public static Lookup ofValues(List<String> values) {
    return new Lookup(values, Spelling::valueKey);
  }

  /** The place of the text, or {@link #ABSENT}. */
  public int find(String text) {
    Integer place = exact.get(text);
    return place != null ? place : byKey.getOrDefault(key.apply(text), ABSENT);
  }
}
