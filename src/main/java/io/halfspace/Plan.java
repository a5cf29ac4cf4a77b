package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.features.FitContext;
import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.Text;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.StringJoiner;

/** A trainer's choices, in four groups. Whatever is empty is chosen from the data, or not done. */
record Plan(Parts parts, Inputs inputs, Checks checks, Execution execution) {

  /** What is minimised, how, and from where. */
  record Parts(
      Loss loss,
      ScoreFunction score,
      Optional<Penalty> penalty,
      Optimizer optimizer,
      Start start) {}

  /** A given penalty, and its description. */
  record Penalty(String name, Strength strength) {}

  /** A penalty may depend on the number of classes and on the sum of the row weights. */
  interface Strength {
    Regularizer of(int classes, double rows);
  }

  /** What happens to the rows before they are scored. */
  record Inputs(
      List<Transform> transforms,
      Optional<Scaling> scaling,
      boolean mirroring,
      Optional<ClassWeights> classWeights) {}

  /** What is measured on rows that are not trained on. */
  record Checks(
      Optional<Validation> validation, OptionalInt patience, OptionalDouble calibration) {}

  /** The rows to validate on, or else the share to hold out; and whether they may stop training. */
  record Validation(Optional<Dataset<?>> rows, double fraction, boolean stopsEarly) {}

  /** How it runs. */
  record Execution(long seed, int threads, Optional<Listener> listener) {}

  static Plan of(Loss loss) {
    return new Plan(
        new Parts(
            loss, ScoreFunction.linear(), Optional.empty(), Optimizer.automatic(), Start.DEFAULT),
        new Inputs(List.of(), Optional.empty(), false, Optional.empty()),
        new Checks(Optional.empty(), OptionalInt.empty(), OptionalDouble.empty()),
        new Execution(0, Integer.MAX_VALUE, Optional.empty()));
  }

  Optional<Model<?>> warmStart() {
    return parts.start.model();
  }

  Plan withStart(Start start) {
    return new Plan(
        new Parts(parts.loss, parts.score, parts.penalty, parts.optimizer, start),
        inputs,
        checks,
        execution);
  }

  boolean stopsEarly() {
    return checks.validation.isPresent() && checks.validation.get().stopsEarly;
  }

  /** The given penalty, or the plain rule λ = 1/(2n). */
  Regularizer regularizer(int classes, double weight, int rows) {
    return parts.penalty.isPresent()
        ? parts.penalty.get().strength.of(classes, weight)
        : Regularizer.l2(plainLambda(weight, rows));
  }

  /** The same, as the settings show it. */
  Settings.Penalty describePenalty(int classes, double weight, int rows) {
    return parts.penalty.isPresent()
        ? Settings.Penalty.given(Text.describe(regularizer(classes, weight, rows)))
        : Settings.Penalty.chosen(plainLambda(weight, rows), Map.of(), List.of());
  }

  /** Weights that sum to less than the rows are shares, not counts. */
  static double plainLambda(double weight, int rows) {
    return 1 / (2 * Math.max(weight, rows));
  }

  FitContext context() {
    return new FitContext(
        execution.seed,
        execution.threads,
        execution.listener.isPresent()
            ? execution.listener.get()::onProgress
            : FitContext.of(0).progress());
  }

  /** The same without a listener, for work that the user does not follow. */
  Plan withoutListener() {
    return new Plan(
        parts, inputs, checks, new Execution(execution.seed, execution.threads, Optional.empty()));
  }

  /** The choices that were made, for people. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("; ");
    text.add("loss " + Text.describe(parts.loss)).add("score " + Text.describe(parts.score));
    text.add("regularizer " + parts.penalty.map(Penalty::name).orElse("to be chosen"));
    text.add("optimizer " + Text.describe(parts.optimizer));
    inputs.transforms.forEach(transform -> text.add("features " + Text.describe(transform)));
    inputs.scaling.ifPresent(scaling -> text.add("scaling " + scaling));
    inputs.classWeights.ifPresent(weights -> text.add("class weights " + weights));
    checks.validation.ifPresent(v -> text.add(v.stopsEarly ? "early stopping" : "validation"));
    checks.calibration.ifPresent(share -> text.add("calibration on " + share));
    warmStart().ifPresent(model -> text.add("warm start"));
    return text.add((inputs.mirroring ? "mirroring; " : "") + "seed " + execution.seed).toString();
  }
}
