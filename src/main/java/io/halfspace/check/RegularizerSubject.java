package io.halfspace.check;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A regularizer for one number of features; the input is a row of weights. */
final class RegularizerSubject extends Subject {
  private final Regularizer regularizer;
  private final int features;

  private RegularizerSubject(Regularizer regularizer, int features) {
    super("regularizer", regularizer);
    this.regularizer = regularizer;
    this.features = Require.atLeast("features", features, 1);
  }

  static List<Subject> of(Regularizer regularizer, int... featureCounts) {
    return Arrays.stream(featureCounts)
        .<Subject>mapToObj(features -> new RegularizerSubject(regularizer, features))
        .toList();
  }

  @Override
  int size() {
    return features;
  }

  @Override
  String describe(double[] input) {
    return "w = " + Arrays.toString(input);
  }

  @Override
  Map<String, double[]> compute(double[] input) {
    double[] w = input.clone();
    double[] gradient = new double[features];
    double value = regularizer.value(w);
    requireUnchanged(input, "the weights", input, w);
    regularizer.addGradient(w, gradient);
    requireUnchanged(input, "the weights", input, w);
    return valueAndGradient(value, gradient);
  }

  @Override
  GradientCheck gradientCheck(double[] input) {
    return GradientCheck.of(regularizer, input);
  }

  @Override
  List<double[]> extremes() {
    return farOut(features);
  }

  @Override
  void checkPromises(double[] input) {
    Map<String, double[]> results = compute(input);
    double[] sum = Vectors.filled(features, 1);
    regularizer.addGradient(input.clone(), sum);
    if (!close(sum, Arrays.stream(results.get("gradient")).map(g -> g + 1).toArray(), input)) {
      throw fault(
          input,
          "overwrites the gradient, which already holds that of the loss. Add to it with +=.");
    }
    Regularizer.Parts parts = regularizer.parts();
    Map<String, double[]> rebuilt =
        new RegularizerSubject(Regularizer.l1(parts.l1()).plus(parts.rest()), features)
            .compute(input);
    if (!results.keySet().stream()
        .allMatch(key -> close(rebuilt.get(key), results.get(key), input))) {
      throw fault(
          input,
          Text.format(
              "gives %s, but its parts(), which optimizers use, add up to %s.",
              show(results), show(rebuilt)));
    }
  }
}
