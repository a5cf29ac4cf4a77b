package io.halfspace.tuning;

import io.halfspace.internal.Require;
import io.halfspace.metrics.Evaluation;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/**
 * One number that says how good an {@link Evaluation} is, to rank models by. The value of a loss
 * cannot do that: each loss measures in units of its own.
 */
public final class Metric {
  private final String name;
  private final boolean higherIsBetter;
  private final ToDoubleFunction<Evaluation<?>> measure;

  private Metric(String name, boolean higherIsBetter, ToDoubleFunction<Evaluation<?>> measure) {
    this.name = Objects.requireNonNull(name, "name");
    this.higherIsBetter = higherIsBetter;
    this.measure = Objects.requireNonNull(measure, "measure");
  }

  /** A metric of your own, of which more is better. It is called from several threads. */
  public static Metric maximizing(String name, ToDoubleFunction<Evaluation<?>> measure) {
    return new Metric(name, true, measure);
  }

  /** A metric of your own, of which less is better. It is called from several threads. */
  public static Metric minimizing(String name, ToDoubleFunction<Evaluation<?>> measure) {
    return new Metric(name, false, measure);
  }

  /** The share of the rows that are predicted right. */
  public static Metric accuracy() {
    return maximizing("accuracy", Evaluation::accuracy);
  }

  /** The mean recall of the classes. */
  public static Metric balancedAccuracy() {
    return maximizing("balanced accuracy", Evaluation::balancedAccuracy);
  }

  /** The share of the rows whose label is among the first k choices. */
  public static Metric topKAccuracy(int k) {
    Require.atLeast("k", k, 1);
    return maximizing("top-" + k + " accuracy", evaluation -> evaluation.topKAccuracy(k));
  }

  /** The mean F1 of the classes. */
  public static Metric macroF1() {
    return maximizing("macro F1", evaluation -> evaluation.macroAverage().f1());
  }

  /** The mean of −ln p(true label). An SVM needs calibration for it. */
  public static Metric logLoss() {
    return minimizing("log loss", Evaluation::logLoss);
  }

  /** The mean squared error of the probabilities. An SVM needs calibration for it. */
  public static Metric brierScore() {
    return minimizing("Brier score", Evaluation::brierScore);
  }

  /** Matthews' correlation between the true and the predicted labels. */
  public static Metric matthewsCorrelation() {
    return maximizing("Matthews correlation", Evaluation::matthewsCorrelation);
  }

  /** The F1 of one label. */
  public static <L> Metric f1(L label) {
    return ofLabel("F1", label, evaluation -> evaluation.f1(label));
  }

  /** The area under the ROC curve of one label against the rest. */
  public static <L> Metric rocArea(L label) {
    return ofLabel("ROC area", label, evaluation -> evaluation.roc(label).area());
  }

  /** The area under the precision-recall curve of one label, also called average precision. */
  public static <L> Metric precisionRecallArea(L label) {
    return ofLabel(
        "precision-recall area", label, evaluation -> evaluation.precisionRecall(label).area());
  }

  /** The value for one evaluation. */
  public double measure(Evaluation<?> evaluation) {
    double value = measure.applyAsDouble(evaluation);
    Require.that(
        !Double.isNaN(value),
        "The metric '%s' gave NaN; it must give a number for every fold",
        name);
    return value;
  }

  /** Whether more of it is better. */
  public boolean higherIsBetter() {
    return higherIsBetter;
  }

  @Override
  public String toString() {
    return name;
  }

  // An evaluation looks a label up by value, and refuses one of another type by name.
  @SuppressWarnings("unchecked")
  private static <L> Metric ofLabel(String name, L label, ToDoubleFunction<Evaluation<L>> measure) {
    return maximizing(
        name + " of " + Objects.requireNonNull(label, "label"),
        evaluation -> measure.applyAsDouble((Evaluation<L>) evaluation));
  }
}
