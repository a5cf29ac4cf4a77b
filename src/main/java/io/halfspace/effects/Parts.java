package io.halfspace.effects;

import io.halfspace.Classifier;
import io.halfspace.data.Rows;
import io.halfspace.features.FeatureGroup;
import io.halfspace.features.Features;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits a linear model's scores into one part for each column, pair or transform. */
final class Parts {
  final List<String> names;
  private final int[] partOfFeature;
  private final double[][] weights;

  Parts(Classifier<?> model) {
    Features features = model.features();
    weights = linearWeights(model);
    partOfFeature = new int[features.width()];
    if (model.schema().columns().isEmpty() && features.transforms().isEmpty()) {
      names = features.names();
      Arrays.setAll(partOfFeature, j -> j);
      return;
    }
    Map<String, Integer> places = new LinkedHashMap<>();
    for (FeatureGroup group : features.groups()) {
      places.putIfAbsent(group.name(), places.size());
      Arrays.fill(partOfFeature, group.from(), group.to(), places.get(group.name()));
    }
    names = List.copyOf(places.keySet());
  }

  private static <L> double[][] linearWeights(Classifier<L> model) {
    model.weightsByFeature(model.classes().get(0)); // refuses a score that is not linear
    return model.weights();
  }

  /** What each part adds to each class's score in one row of features; null where it is nothing. */
  double[][] of(Rows features, int row) {
    double[][] parts = new double[names.size()][];
    features
        .storage()
        .forEachNonZero(
            new int[] {row},
            (same, feature, value) -> {
              int part = partOfFeature[feature];
              parts[part] = parts[part] == null ? new double[weights.length] : parts[part];
              for (int c = 0; c < weights.length; c++) {
                parts[part][c] += weights[c][feature] * value;
              }
            });
    return parts;
  }
}
