package io.halfspace;

import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A model's labels, in the order of its scores. */
final class Classes<L> {
  private final List<L> list;
  private final Map<L, Integer> places;

  Classes(List<L> list) {
    this.list = list;
    places = ClassOrder.places(list);
  }

  List<L> list() {
    return list;
  }

  boolean has(L label) {
    return places.containsKey(label);
  }

  int placeOf(L label) {
    Integer place = places.get(label);
    if (place == null) {
      throw Require.failure(
          "The model does not know the label %s; its classes are %s",
          Text.label(label, list), Text.list(list));
    }
    return place;
  }

  /** A value for each class, as a map that boxes a value only when it is read. */
  Map<L, Double> view(double[] values) {
    return new AbstractMap<>() {
      @Override
      public Double get(Object label) {
        Integer place = places.get(label);
        return place == null ? null : values[place];
      }

      @Override
      public Set<Entry<L, Double>> entrySet() {
        return new AbstractSet<>() {
          @Override
          public Iterator<Entry<L, Double>> iterator() {
            return IntStream.range(0, size())
                .mapToObj(c -> Map.entry(list.get(c), values[c]))
                .iterator();
          }

          @Override
          public int size() {
            return values.length;
          }
        };
      }
    };
  }
}
