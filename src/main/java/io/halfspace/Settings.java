package io.halfspace;

import io.halfspace.features.Scaling;
import io.halfspace.features.Transform;
import io.halfspace.internal.Text;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.state.State;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.StringJoiner;

/**
 * What a classifier was trained with, including all that was chosen automatically. Plug-ins appear
 * as their descriptions, so that the settings can be saved whoever wrote them. Immutable.
 */
public final class Settings {
  private final Parts parts;
  private final Penalty penalty;
  private final Method method;
  private final int steps;
  private final OptionalLong rows;

  /** What the trainer was given, and its scaling. */
  record Parts(String loss, String score, String features, Scaling scaling, long seed) {
    static Parts of(Plan plan, Scaling scaling) {
      return new Parts(
          Text.describe(plan.parts().loss()),
          Text.describe(plan.parts().score()),
          plan.warmStart().isPresent()
              ? plan.warmStart().get().settings().features()
              : describe(plan.inputs().transforms()),
          scaling,
          plan.execution().seed());
    }
  }

  /** The regularizer, and how it was chosen. */
  record Penalty(
      String name, OptionalDouble lambda, Map<Double, Double> candidates, List<String> damped) {
    static Penalty given(String name) {
      return new Penalty(name, OptionalDouble.empty(), Map.of(), List.of());
    }

    static Penalty chosen(
        double lambda, Map<Double, Double> candidates, Collection<String> damped) {
      return new Penalty(
          Regularizer.l2(lambda).toString(),
          OptionalDouble.of(lambda),
          Collections.unmodifiableMap(candidates),
          List.copyOf(damped));
    }
  }

  /** What an optimizer says of itself. */
  record Method(String name, OptionalDouble learningRate, int batchSize) {}

  Settings(Parts parts, Penalty penalty, Method method, int steps, OptionalLong rows) {
    this.parts = parts;
    this.penalty = penalty;
    this.method = method;
    this.steps = steps;
    this.rows = rows;
  }

  static String describe(List<? extends Transform> transforms) {
    StringJoiner text = new StringJoiner(" + ");
    for (Transform transform : transforms) {
      text.add(Text.describe(transform));
    }
    return text.toString();
  }

  /** The loss. */
  public String loss() {
    return parts.loss;
  }

  /** The score function. */
  public String scoreFunction() {
    return parts.score;
  }

  /** The transforms that were asked for; empty if none were. */
  public String features() {
    return parts.features;
  }

  /** The scaling. */
  public Scaling scaling() {
    return parts.scaling;
  }

  /** The seed. */
  public long seed() {
    return parts.seed;
  }

  /** The penalty. */
  public String regularizer() {
    return penalty.name;
  }

  /** The L2 strength, if the trainer chose the penalty. */
  public OptionalDouble chosenLambda() {
    return penalty.lambda;
  }

  /** Each λ that was tried, the strongest first, with its log loss on held-out rows. */
  public Map<Double, Double> lambdaCandidates() {
    return penalty.candidates;
  }

  /** The columns or other groups of features that only overfitted, and got a far stronger λ. */
  public List<String> dampedColumns() {
    return penalty.damped;
  }

  /** The optimizer, with its update rule and schedule. */
  public String optimizer() {
    return method.name;
  }

  /** The rate before the schedule, if there is one; of several, the smallest. */
  public OptionalDouble learningRate() {
    return method.learningRate;
  }

  /** Rows per step. */
  public int batchSize() {
    return method.batchSize;
  }

  /** The steps taken. */
  public int steps() {
    return steps;
  }

  /**
   * The number of training rows, if it is known. It tells online learning how far to trust them.
   */
  OptionalLong rows() {
    return rows;
  }

  State state() {
    State state = new State();
    rows.ifPresent(count -> state.put("rows", count));
    return state
        .put("loss", loss())
        .put("scoreFunction", scoreFunction())
        .put("features", features())
        .put("scaling", scaling().kind())
        .put("scaling.min", scaling().min())
        .put("scaling.max", scaling().max())
        .put("seed", seed())
        .put("regularizer", regularizer())
        .put("lambda", chosenLambda())
        .put("candidates", List.copyOf(lambdaCandidates().keySet()))
        .put("candidateLosses", List.copyOf(lambdaCandidates().values()))
        .put("damped", dampedColumns())
        .put("optimizer", optimizer())
        .put("learningRate", learningRate())
        .put("batchSize", batchSize())
        .put("steps", steps);
  }

  /** Version 1 of the model file has no features, candidates or damped columns. */
  static Settings restore(State saved) {
    Map<Double, Double> candidates = new LinkedHashMap<>();
    for (int k = 0; saved.has("candidates." + k); k++) {
      candidates.put(saved.number("candidates." + k), saved.number("candidateLosses." + k));
    }
    return new Settings(
        new Parts(
            saved.text("loss"),
            saved.text("scoreFunction"),
            saved.has("features") ? saved.text("features") : "",
            new Scaling(
                saved.constant("scaling", Scaling.Kind.class),
                saved.number("scaling.min"),
                saved.number("scaling.max")),
            saved.longInteger("seed")),
        new Penalty(
            saved.text("regularizer"),
            saved.optionalNumber("lambda"),
            Collections.unmodifiableMap(candidates),
            saved.has("damped") ? List.copyOf(saved.texts("damped")) : List.of()),
        new Method(
            saved.text("optimizer"),
            saved.optionalNumber("learningRate"),
            saved.integer("batchSize")),
        saved.integer("steps"),
        saved.has("rows")
            ? OptionalLong.of(Math.max(0, saved.longInteger("rows")))
            : OptionalLong.empty());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Settings settings
        && parts.equals(settings.parts)
        && penalty.equals(settings.penalty)
        && method.equals(settings.method)
        && steps == settings.steps;
  }

  @Override
  public int hashCode() {
    return Objects.hash(parts, penalty, method, steps);
  }

  @Override
  public String toString() {
    StringJoiner tried = new StringJoiner(", ", "\nheld-out log loss by lambda: ", "");
    lambdaCandidates().forEach((l, loss) -> tried.add(Text.format("%.2e: %.4f", l, loss)));
    return Text.format(
        "loss %s; score %s; regularizer %s; scaling %s; %s%s; %d steps of %d rows; seed %d%s%s",
        loss(),
        scoreFunction(),
        chosenLambda().isPresent()
            ? Text.format("l2(%.3g) (chosen)", chosenLambda().getAsDouble())
            : regularizer(),
        scaling(),
        optimizer(),
        learningRate().isPresent()
            ? Text.format(", learning rate %.3g", learningRate().getAsDouble())
            : "",
        steps,
        batchSize(),
        seed(),
        tried.setEmptyValue(""),
        dampedColumns().isEmpty() ? "" : "\ndamped for overfitting: " + Text.list(dampedColumns()));
  }
}
