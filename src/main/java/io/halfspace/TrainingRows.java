package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.internal.ClassOrder;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which rows train, with what weights, under which list of classes.
 *
 * @param train with the user's own weights, and any mirror images after the originals
 * @param originals how many of them are no mirror images
 * @param validation with class weights applied
 * @param calibration with the user's own weights, so that probabilities follow the true rates
 */
record TrainingRows<L>(
    Dataset<L> train,
    int originals,
    Optional<Dataset<L>> validation,
    Optional<Dataset<L>> calibration) {

  static <L> TrainingRows<L> split(Plan plan, Dataset<L> given) {
    Plan.Checks checks = plan.checks();
    Require.that(
        checks.patience().isEmpty() || plan.stopsEarly(),
        "A patience of %d epochs has no effect without early stopping; add withEarlyStopping",
        checks.patience().orElse(0));
    Dataset<L> data = declared(plan, given);
    long seed = plan.execution().seed();
    Optional<Dataset<L>> calibration = Optional.empty();
    if (checks.calibration().isPresent()) {
      Split<L> split = data.holdOut(checks.calibration().getAsDouble(), seed);
      data = split.train();
      calibration = Optional.of(split.test());
    }
    Optional<Dataset<L>> validation = Optional.empty();
    if (checks.validation().isPresent()) {
      Plan.Validation wanted = checks.validation().get();
      Split<L> split =
          wanted.rows().isPresent()
              ? new Split<>(data, matched(wanted.rows().get(), data.classes()))
              : data.holdOut(wanted.fraction(), seed);
      data = split.train();
      validation = Optional.of(weighed(plan, counted(plan, split.test())));
    }

    return new TrainingRows<>(
        plan.inputs().mirroring() ? Mirroring.addTo(data) : data,
        data.size(),
        validation,
        calibration);
  }

  /** The rows that count, under the classes that the model will have. */
  private static <L> Dataset<L> declared(Plan plan, Dataset<L> given) {
    Optional<Model<?>> earlier = plan.warmStart();
    plan.inputs()
        .classWeights()
        .ifPresent(
            w -> w.checkAgainst(earlier.isPresent() ? earlier.get().classes() : given.classes()));
    Dataset<L> data = where(given, given.rowWeights());
    if (earlier.isPresent()) {
      return counted(plan, matched(data, classesLike(earlier.get().classes(), data)));
    }
    data = counted(plan, data.withClasses(data.classes()));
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
    return plan.inputs().classWeights().isPresent()
        ? plan.inputs().classWeights().get().applyTo(data)
        : data;
  }

  /** Without the rows that weigh nothing, by their own weight or their class's. */
  static <L> Dataset<L> counted(Plan plan, Dataset<L> data) {
    return where(data, weighed(plan, data).rowWeights());
  }

  /** The rows under the given classes, matched by value; any other label is an error. */
  static <L> Dataset<L> matched(Dataset<?> data, List<L> classes) {
    Map<L, Integer> places = ClassOrder.places(classes);
    for (Object label : new LinkedHashSet<>(data.labels())) {
      Require.that(
          places.containsKey(label),
          "The label %s is not among the model's classes %s; leave its rows out, or declare it, with withWarmStart(model, newClasses) or Dataset.withClasses",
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

  private static <L> Dataset<L> where(Dataset<L> data, double[] weights) {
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
