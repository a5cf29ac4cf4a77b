package io.halfspace.table;

import io.halfspace.internal.Unicode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Finds a text in a list: as it is written, or else the only one with the same key. */
public final class Lookup {
  /** The place of a text that is not in the list. */
  public static final int ABSENT = -1;

  private final Map<String, Integer> places = new HashMap<>();
  private final UnaryOperator<String> key;
  private final boolean first;

  /** Who is asked if no text has the key; null for no one. */
  private final Lookup looser;

  /**
   * Each key is tried in turn. Under any but the first, texts with the same key hide each other.
   */
  private Lookup(List<String> texts, List<UnaryOperator<String>> keys, boolean first) {
    key = keys.get(0);
    this.first = first;
    for (int i = 0; i < texts.size(); i++) {
      put(texts.get(i), i);
    }
    looser = keys.size() == 1 ? null : new Lookup(texts, keys.subList(1, keys.size()), false);
  }

  private void put(String text, int place) {
    places.merge(key.apply(text), place, (earlier, later) -> first ? earlier : ABSENT);
  }

  /** Adds a text to a lookup that no other thread has. */
  public void add(String text, int place) {
    for (Lookup each = this; each != null; each = each.looser) {
      each.put(text, place);
    }
  }

  /** Finds columns by name. */
  public static Lookup ofNames(List<String> names) {
    return new Lookup(names, List.of(name -> name, Spelling::nameKey), true);
  }

  /** Finds categories by value. */
  public static Lookup ofValues(List<String> values) {
    return new Lookup(
        values,
        List.of(value -> value, Spelling::look, value -> Spelling.valueKey(value, Unicode::fold)),
        true);
  }

  /** Finds categories as models of format version 1 do, with their way to lower the case. */
  public static Lookup ofValues(List<String> values, UnaryOperator<String> lower) {
    return new Lookup(
        values, List.of(value -> value, value -> Spelling.valueKey(value, lower)), true);
  }

  /** The place of exactly this text, or {@link #ABSENT}. */
  public int findExactly(String text) {
    return places.getOrDefault(text, ABSENT);
  }

  /** The place of the text, or {@link #ABSENT}. */
  public int find(String text) {
    int place = findExactly(key.apply(text));
    return place != ABSENT || looser == null ? place : looser.find(text);
  }
}
