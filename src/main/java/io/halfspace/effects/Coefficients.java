package io.halfspace.effects;

import io.halfspace.Classifier;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A model of two classes as the statistician writes it: ln(p / (1 − p)) = intercept + Σ β·x, for
 * one label. Each β is the difference of the two classes' weights, on features that are not scaled.
 * Immutable. Print it for a table.
 */
public final class Coefficients {
  private static final int PRINTED = 100;

  private final double intercept;
  private final Map<String, Double> logOdds = new LinkedHashMap<>();

  private <L> Coefficients(Classifier<L> model, int place) {
    double scale = model.logitScale();
    intercept = scale * (model.bias()[place] - model.bias()[1 - place]);
    Map<String, Double> other = model.weightsByFeature(model.classes().get(1 - place));
    model
        .weightsByFeature(model.classes().get(place))
        .forEach((feature, weight) -> logOdds.put(feature, scale * (weight - other.get(feature))));
  }

  /**
   * The coefficients for the odds of this label.
   *
   * @throws IllegalStateException if the model gives no probabilities, or its score is not linear
   */
  public static <L> Coefficients of(Classifier<L> model, L label) {
    Require.that(
        model.classes().size() == 2,
        "Odds ratios need two classes, but this model has %s; use Effects, or weightsByFeature",
        Text.list(model.classes()));
    if (!model.hasProbabilities()) {
      throw new IllegalStateException(
          "Odds need probabilities, and this model's scores are margins. Call Classifier.calibrate(heldOutRows), or use Trainer.softmax()");
    }
    return new Coefficients(model, Effects.placeOf(label, model));
  }

  /** The log-odds of a row whose features are all 0. */
  public double intercept() {
    return intercept;
  }

  /** For each feature, what one unit more of it adds to the log-odds. */
  public Map<String, Double> logOdds() {
    return Collections.unmodifiableMap(logOdds);
  }

  /** For each feature, what one unit more of it multiplies the odds by: e<sup>β</sup>. */
  public Map<String, Double> oddsRatios() {
    Map<String, Double> ratios = new LinkedHashMap<>();
    logOdds.forEach((feature, beta) -> ratios.put(feature, Math.exp(beta)));
    return Collections.unmodifiableMap(ratios);
  }

  @Override
  public String toString() {
    TextTable table = new TextTable().add("Feature", "Log-odds", "Odds ratio");
    table.add("(intercept)", Text.format("%+.4g", intercept));
    logOdds.entrySet().stream()
        .limit(PRINTED)
        .forEach(each ->
            table.add(
                each.getKey(),
                Text.format("%+.4g", each.getValue()),
                Text.format("%.4g", Math.exp(each.getValue()))));
    return table + (logOdds.size() > PRINTED ? "\n... " + logOdds.size() + " features in all" : "");
  }
}
