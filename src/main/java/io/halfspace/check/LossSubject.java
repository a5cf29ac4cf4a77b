package io.halfspace.check;

import io.halfspace.internal.Require;
import io.halfspace.internal.Shuffle;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A loss for one number of classes and one label; the input is the scores. */
final class LossSubject extends Subject {
  private final Loss loss;
  private final int classes;
  private final int label;

  private LossSubject(Loss loss, int classes, int label) {
    super("loss", loss);
    this.loss = loss;
    this.classes = classes;
    this.label = label;
  }

  /** For each number of classes, every label; of many classes, about ten. */
  static List<Subject> of(Loss loss, int... classCounts) {
    List<Subject> subjects = new ArrayList<>();
    for (int classes : classCounts) {
      for (int label : Shuffle.sample(Require.atLeast("classes", classes, 2), 10)) {
        subjects.add(new LossSubject(loss, classes, label));
      }
    }
    return subjects;
  }

  @Override
  int size() {
    return classes;
  }

  @Override
  String describe(double[] input) {
    return "scores = " + Arrays.toString(input) + ", label = " + label;
  }

  @Override
  Map<String, double[]> compute(double[] input) {
    double[] scores = input.clone();
    double[] gradient = new double[classes];
    double value = loss.evaluate(scores, label, gradient);
    requireUnchanged(input, "the scores", input, scores);
    return valueAndGradient(value, gradient);
  }

  @Override
  GradientCheck gradientCheck(double[] input) {
    return GradientCheck.of(loss, input, label);
  }

  /** Also the tie of all scores, where training starts. */
  @Override
  List<double[]> ordinary(int count) {
    List<double[]> inputs = super.ordinary(count);
    inputs.add(new double[classes]);
    return inputs;
  }

  @Override
  List<double[]> extremes() {
    return farOut(classes);
  }

  /** A softmax whose gradient is finite has its probabilities right, so only its log can fail. */
  @Override
  String adviceIfNotFinite(Map<String, double[]> results) {
    String remedy =
        Vectors.firstNonFinite(results.get("gradient")) < 0
            ? "do not take -log p, since p rounds to 0 when the true class is far behind"
            : "subtract the largest score before exp";
    return super.adviceIfNotFinite(results)
        + " In a softmax, "
        + remedy
        + ": return log(sum of exp(s[j] - m)) - (s[y] - m), where m is the largest score.";
  }

  @Override
  void checkPromises(double[] input) {
    if (loss.link() == null) {
      throw fault(
          input, "has a null link(). Return Link.NONE if its scores are not probabilities.");
    }
  }
}
