package io.halfspace;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A factor on the row weights of each class. */
final class ClassWeights {
  /** Null for balanced weights. */
  private final Map<Object, Double> given;

  private ClassWeights(Map<Object, Double> given) {
    this.given = given;
  }

  /** Copies and checks the weights. */
  static ClassWeights given(Map<?, ? extends Number> weights) {
    Map<Object, Double> copy = new HashMap<>();
    weights.forEach((label, weight) ->
        copy.put(label, Require.nonNegative("The weight of class " + label, weight.doubleValue())));
    return new ClassWeights(copy);
  }

  /** Every class gets the same total weight, and the sum stays as it was. */
  static ClassWeights balanced() {
    return new ClassWeights(null);
  }

  <L> Dataset<L> applyTo(Dataset<L> data) {
    int[] labels = data.classIndices();
    double[] weights = data.rowWeights();
    double[] factors =
        given == null
            ? balancing(labels, weights, data.classes().size())
            : data.classes().stream().mapToDouble(this::of).toArray();
    for (int i = 0; i < weights.length; i++) {
      weights[i] *= factors[labels[i]];
    }
    return data.withRowWeights(weights);
  }

  /** The factor of a class, if the factors were given. */
  double of(Object label) {
    return given.getOrDefault(label, 1.0);
  }

  boolean isBalanced() {
    return given == null;
  }

  /** Refuses a weight for a label that is no class, which is likely misspelt. */
  void checkAgainst(List<?> classes) {
    Set<Object> known = new HashSet<>(classes);
    for (Object label : given == null ? Set.of() : given.keySet()) {
      if (!known.contains(label)) {
        throw Require.failure(
            "There is a class weight for %s, but the classes are %s; use labels of the same value and type",
            Text.label(label, classes), Text.list(classes));
      }
    }
  }

  private static double[] balancing(int[] labels, double[] weights, int classes) {
    double[] totals = new double[classes];
    for (int i = 0; i < labels.length; i++) {
      totals[labels[i]] += weights[i];
    }
    double share = Vectors.sum(totals) / Arrays.stream(totals).filter(total -> total > 0).count();
    return Arrays.stream(totals).map(total -> total > 0 ? share / total : 0).toArray();
  }

  @Override
  public String toString() {
    return given == null ? "balanced" : given.toString();
  }
}
