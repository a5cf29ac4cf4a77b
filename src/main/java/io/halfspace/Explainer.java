package io.halfspace;

import io.halfspace.design.LinearScorer;
import io.halfspace.features.Explanation;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a linear model's weights by feature name. */
final class Explainer {
  private final LinearScorer scorer;
  private final List<String> names;

  Explainer(Model<?> model) {
    if (!(model.scorer() instanceof LinearScorer linear)) {
      throw new IllegalStateException(
          "Only a linear score has one weight per feature; weights() gives the raw parameters. If your own score function is W·x + b, have its isLinear() return true");
    }
    scorer = linear;
    names = model.featureNames();
  }

  Map<String, Double> weightsByFeature(int place) {
    double[] weights = scorer.parameters().weights()[place];
    Map<String, Double> byName = new LinkedHashMap<>();
    for (int j = 0; j < weights.length; j++) {
      byName.put(names.get(j), weights[j]);
    }
    return Collections.unmodifiableMap(byName);
  }

  List<Contribution> explain(Explanation row, int place) {
    double[] scores = scorer.scores(row.features().storage(), 0);
    scores[place] = Double.NEGATIVE_INFINITY;
    double[] winning = scorer.parameters().weights()[place];
    double[] runnerUp = scorer.parameters().weights()[Vectors.argMax(scores)];
    double[] lead = winning.clone();
    Vectors.addScaled(-1, runnerUp, lead);
    return row.byFeature(lead, scorer.centre(), Contribution::new);
  }
}
