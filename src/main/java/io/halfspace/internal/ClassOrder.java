package io.halfspace.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The one order in which classes are listed. */
public final class ClassOrder {

  private ClassOrder() {}

  /** Sorts distinct labels in their natural order; texts that are all numbers sort as numbers. */
  public static <L> List<L> sorted(Collection<L> distinct) {
    List<L> classes = new ArrayList<>(distinct);
    boolean numerals = true;
    for (L label : classes) {
      Require.that(label != null, "A class is null; give every class a label");
      numerals &= label instanceof String text && Decimals.isNumeral(text);
    }
    try {
      for (L label : classes) {
        Comparable.class.cast(label);
      }
      classes.sort(null);
    } catch (ClassCastException e) {
      throw Require.failure(
          "Labels must be of one Comparable type, such as String, Integer or an enum, but are %s",
          Text.list(distinct));
    }
    if (numerals) {
      classes.sort(Comparator.comparing(label -> Decimals.exact((String) label)));
    }
    return List.copyOf(classes);
  }

  /** Each class's place in the list, by value; no class may be listed twice. */
  public static <L> Map<L, Integer> places(List<L> classes) {
    Map<L, Integer> places = new HashMap<>();
    for (L label : classes) {
      if (places.put(label, places.size()) != null) {
        throw Require.failure("The class %s is listed twice; list each class once", label);
      }
    }
    return places;
  }
}
