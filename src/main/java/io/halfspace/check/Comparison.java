package io.halfspace.check;

import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** Searches for the smallest input on which two plug-ins differ: fewest numbers, then simplest. */
final class Comparison {
  private static final double[] SIMPLE = {0, 1, -1, 2, -2};
  private static final int SIMPLE_INPUTS = 625;
  private static final int RANDOM_INPUTS = 60;

  private final Subject candidate;
  private final Subject reference;

  private Comparison(Subject candidate, Subject reference) {
    this.candidate = candidate;
    this.reference = reference;
  }

  /** Both lists hold the same shapes of input, the smallest first. */
  static void check(List<Subject> candidates, List<Subject> references) {
    List<Function<Subject, List<double[]>>> rounds =
        List.of(Comparison::everyday, Subject::extremes);
    for (Function<Subject, List<double[]>> inputs : rounds) {
      for (int k = 0; k < references.size(); k++) {
        Team.stopIfInterrupted();
        new Comparison(candidates.get(k), references.get(k))
            .search(inputs.apply(references.get(k)));
      }
    }
  }

  private void search(List<double[]> inputs) {
    if (candidate.size() != reference.size()) {
      throw candidate.fault(
          new double[candidate.size()],
          "has parameters of another shape than the reference, which takes\n"
              + reference.describe(inputs.get(0)));
    }
    for (double[] input : inputs) {
      if (differ(input)) {
        double[] smallest = simplify(input);
        throw candidate.fault(
            smallest,
            Text.format(
                "differs from the reference.\nExpected: %s\nActual:   %s",
                Subject.show(reference.call(smallest)), Subject.show(candidate.call(smallest))));
      }
    }
  }

  /** Small whole numbers, all of their combinations if there are few; then random inputs. */
  private static List<double[]> everyday(Subject subject) {
    RandomGenerator random = new SplittableRandom(0);
    double combinations = Math.pow(SIMPLE.length, subject.size());
    List<double[]> inputs = new ArrayList<>();
    for (int k = 0; k < (combinations <= SIMPLE_INPUTS ? combinations : RANDOM_INPUTS); k++) {
      double[] input = new double[subject.size()];
      for (int j = 0, digits = k; j < input.length; j++, digits /= SIMPLE.length) {
        input[j] =
            SIMPLE[
                combinations <= SIMPLE_INPUTS
                    ? digits % SIMPLE.length
                    : random.nextInt(SIMPLE.length)];
      }
      inputs.add(input);
    }
    inputs.sort(Comparator.comparingDouble(input -> Vectors.dot(input, input)));
    inputs.addAll(subject.ordinary(RANDOM_INPUTS));
    return inputs;
  }

  private boolean differ(double[] input) {
    Map<String, double[]> expected = reference.call(input);
    if (!Contract.isFinite(expected)) {
      return false; // the reference has no answer here
    }
    Map<String, double[]> actual = candidate.call(input);
    List<String> unequal =
        expected.keySet().stream()
            .filter(key -> !Subject.close(actual.get(key), expected.get(key), input))
            .toList();
    if (unequal.isEmpty()) {
      return false;
    }
    // At a kink, > and >= give different gradients, and both are right.
    boolean sameValue = !unequal.contains(expected.keySet().iterator().next());
    return !(sameValue
        && !reference.gradientCheck(input).run().kinks().isEmpty()
        && candidate.guarded(input, () -> candidate.gradientCheck(input).run()).passed());
  }

  /** Replaces each number by the simplest one that keeps the difference, until none changes. */
  private double[] simplify(double[] found) {
    double[] input = found.clone();
    double[] before;
    do {
      before = input.clone();
      for (int j = 0; j < input.length; j++) {
        double x = input[j];
        for (double simpler :
            Flat.of(SIMPLE, new double[] {Math.rint(x) + 0.0, Math.rint(10 * x) / 10 + 0.0, x})) {
          input[j] = simpler;
          if (simpler == x || differ(input)) {
            break;
          }
        }
      }
    } while (!Arrays.equals(input, before));
    return input;
  }
}
