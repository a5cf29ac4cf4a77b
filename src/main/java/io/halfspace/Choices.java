package io.halfspace;

import io.halfspace.features.Scaling;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.score.Parameters;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What must be as it was when a checkpoint was made, to go on to the same bits; all as text. */
final class Choices {
  private final Map<String, String> texts = new LinkedHashMap<>();

  /** Those that online learning and {@code fit} share. */
  Choices(Plan plan, String optimizer, List<?> labels) {
    add("loss", Text.describe(plan.parts().loss()));
    add("score", Text.describe(plan.parts().score()));
    add("regularizer", plan.parts().penalty().map(Plan.Penalty::name).orElse("default"));
    add("optimizer", optimizer);
    add("scaling", plan.inputs().scaling().orElse(Scaling.automatic()));
    add("seed", plan.execution().seed());
    add("mirroring", plan.inputs().mirroring());
    add(
        "classWeights",
        plan.inputs()
            .classWeights()
            .map(w -> w.isBalanced() ? w : labels.stream().map(w::of).toList())
            .orElse("none"));
  }

  /** Those of a fit, with checksums of its rows and its start. Refuses a user's own optimizer. */
  static Choices ofFit(Problem problem, TrainingRows<?> rows) {
    Plan plan = problem.plan();
    Plan.Checks checks = plan.checks();
    List<?> labels = rows.train().classes();
    Choices choices = new Choices(plan, plan.parts().optimizer().choices(), labels);
    choices.add("features", "[" + Settings.describe(plan.inputs().transforms()) + "]");
    choices.add("earlyStopping", plan.stopsEarly());
    choices.add("patience", checks.patience().isEmpty() ? "default" : checks.patience().getAsInt());
    choices.add("calibration", checks.calibration().orElse(0));
    choices.add("classes", labels);
    choices.add("rows", describe(problem));
    choices.add("validation", rows.validation().map(v -> describe(problem.on(v))).orElse("none"));
    choices.add("start", describe(problem.start()));
    return choices;
  }

  private void add(String name, Object value) {
    texts.put(name, value.toString());
  }

  private static String describe(Problem problem) {
    Checksum sum = new Checksum();
    int[] all = IntStream.range(0, problem.x().size()).toArray();
    problem.x().storage().forEachNonZero(all, (i, j, value) -> sum.add(i).add(j).add(value));
    for (int i : all) {
      sum.add(problem.labels()[i]).add(problem.x().weights()[i]);
    }
    return Text.format("%d x %d (%s)", all.length, problem.features().width(), sum);
  }

  private static String describe(Parameters p) {
    Checksum sum = new Checksum();
    for (double value : p.flat()) {
      sum.add(value);
    }
    return p.isZero() ? "at zero" : "at weights (" + sum + ")";
  }

  void save(State state) {
    texts.forEach(state::put);
  }

  /** Those that differ from the saved ones, in words. */
  List<String> differences(State saved) {
    List<String> differences = new ArrayList<>();
    texts.forEach((name, own) -> {
      if (!own.equals(saved.text(name))) {
        differences.add(Text.format("%s %s, not %s", name, saved.text(name), own));
      }
    });
    return differences;
  }

  static void requireNone(List<String> differences, String remedy) {
    Require.that(
        differences.isEmpty(),
        "The checkpoint was made with %s; resume it with the same %s, or load it as a classifier and use withWarmStart",
        String.join(", and ", differences),
        remedy);
  }

  /** Multiplying carries each bit upwards, and shifting brings it down again. */
  private static final class Checksum {
    private long sum;

    Checksum add(double value) {
      sum = (sum + Double.doubleToLongBits(value) + 1) * 0x9E3779B97F4A7C15L;
      sum ^= sum >>> 32;
      return this;
    }

    @Override
    public String toString() {
      return Text.format("checksum %016x", sum);
    }
  }
}
