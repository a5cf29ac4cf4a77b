package io.halfspace.engine;

import io.halfspace.data.Dataset;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Settles which rows train, with what weights, under which list of classes. */
final class TrainingRows {
  private TrainingRows() {}

  /** Applies class weights, drops rows that weigh nothing, and declares the classes. */
  static <L> Dataset<L> prepare(Plan plan, Dataset<L> given) {
    if (plan.classWeights != null) {
      plan.classWeights.checkAgainst(
          plan.warmStart() != null ? plan.warmStart().classes() : given.classes());
    }
    Dataset<L> data = withoutWeightless(given);
    if (plan.warmStart() != null) {
      return weighed(plan, matched(data, classesLike(plan.warmStart().classes(), data)));
    }
    data = weighed(plan, data.withClasses(data.classes()));
    int[] labels = data.classIndices();
    int row = 1;
    while (row < labels.length && labels[row] == labels[0]) {
      row++;
    }
    Require.that(
        row < labels.length,
        "All %d training rows have the one class %s; training needs at least 2 classes",
        labels.length,
        data.classes().get(labels[0]));
    return data;
  }

  static <L> Dataset<L> weighed(Plan plan, Dataset<L> data) {
    return withoutWeightless(plan.classWeights == null ? data : plan.classWeights.applyTo(data));
  }

  /** The rows under the given classes, matched by value; any other label is an error. */
  static <L> Dataset<L> matched(Dataset<?> data, List<L> classes) {
    Map<L, Integer> places = ClassOrder.places(classes);
    for (Object label : new LinkedHashSet<>(data.labels())) {
      Require.that(
          places.containsKey(label),
          "The label %s is not among the model's classes %s; leave its rows out, or declare it with Dataset.withClasses when the model is first trained",
          Text.label(label, classes),
          Text.list(classes));
    }
    return data.mapLabels(label -> classes.get(places.getOrDefault(label, 0))).withClasses(classes);
  }

  /** An earlier model's classes as labels of the data's type, which they must be. */
  @SuppressWarnings("unchecked")
  private static <L> List<L> classesLike(List<?> classes, Dataset<L> data) {
    Require.that(
        !Collections.disjoint(classes, data.classes()),
        "The warm start knows the classes %s, but the data has %s; use the same labels",
        Text.list(classes),
        Text.list(data.classes()));
    return (List<L>) classes;
  }

  private static <L> Dataset<L> withoutWeightless(Dataset<L> data) {
    double[] weights = data.rowWeights();
    int[] kept = new int[weights.length];
    int count = 0;
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] > 0) {
        kept[count++] = i;
      }
    }
    return count == weights.length ? data : data.subset(Arrays.copyOf(kept, count));
  }
}
