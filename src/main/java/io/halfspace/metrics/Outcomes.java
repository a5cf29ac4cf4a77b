package io.halfspace.metrics;

import io.halfspace.data.Dataset;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The true label of each row, as a place in one list of labels.
 *
 * @param labels the model's classes, then the data's labels that the model does not know
 * @param known the number of the model's classes
 */
record Outcomes<L>(
    List<L> labels, Map<L, Integer> places, int known, int[] actual, double[] weights) {

  /** Matches the data's labels to the model's classes by value. */
  static <L> Outcomes<L> of(Dataset<L> data, List<L> classes) {
    int[] actual = data.classIndices();
    double[] weights = data.rowWeights();
    boolean[] occurs = new boolean[data.classes().size()];
    for (int i = 0; i < actual.length; i++) {
      occurs[actual[i]] |= weights[i] > 0;
    }
    List<L> labels = new ArrayList<>(classes);
    Map<L, Integer> places = new HashMap<>(ClassOrder.places(classes));
    List<L> found = new ArrayList<>();
    int[] placeOfClass = new int[occurs.length];
    for (int c = 0; c < occurs.length; c++) {
      L label = data.classes().get(c);
      if (occurs[c]) {
        found.add(label);
        if (places.putIfAbsent(label, labels.size()) == null) {
          labels.add(label);
        }
      }
      // Only rows of weight 0 are left without a place, and nothing counts those.
      placeOfClass[c] = places.getOrDefault(label, -1);
    }
    Require.that(
        !found.isEmpty(), "All %d rows have weight 0; there is nothing to evaluate", actual.length);
    if (labels.size() == classes.size() + found.size()) {
      throw Require.failure(
          "The model knows none of the data's labels. The model has %s (%s) and the data has %s (%s). Rename the data's labels with Dataset.mapLabels",
          Text.list(classes),
          classes.get(0).getClass().getSimpleName(),
          Text.list(found),
          found.get(0).getClass().getSimpleName());
    }
    for (int i = 0; i < actual.length; i++) {
      actual[i] = placeOfClass[actual[i]];
    }
    return new Outcomes<>(List.copyOf(labels), places, classes.size(), actual, weights);
  }

  int size() {
    return actual.length;
  }

  int placeOf(L label) {
    Integer place = places.get(label);
    if (place == null) {
      throw Require.failure(
          "The label %s is neither in the model nor in the data; use one of %s",
          label, Text.list(labels));
    }
    return place;
  }
}
