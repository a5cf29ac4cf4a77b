package io.halfspace.check;

import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A plug-in at one shape of input, seen as a function from one flat array to named results. The
 * contract and the comparison are written once, against this.
 */
abstract class Subject {
  private static final double[] SCALES = {1, 0.1, 5};

  private final String name;

  Subject(String kind, Object plugIn) {
    name = "The " + kind + " '" + Text.describe(Objects.requireNonNull(plugIn, kind)) + "'";
  }

  final String name() {
    return name;
  }

  /** How many numbers an input has. */
  abstract int size();

  /** The input as the plug-in's author would write it. */
  abstract String describe(double[] input);

  /** Runs the plug-in on copies, and fails if it changes them. The first result is the value. */
  abstract Map<String, double[]> compute(double[] input);

  abstract GradientCheck gradientCheck(double[] input);

  /** Inputs that training meets and that careless formulas do not survive. */
  abstract List<double[]> extremes();

  /** Checks what only this kind of plug-in promises. */
  abstract void checkPromises(double[] input);

  /** What to change in a plug-in that gave these results, of which some are not finite. */
  String adviceIfNotFinite(Map<String, double[]> results) {
    return "Keep exp away from large numbers, and log and division away from 0.";
  }

  /** Seeded inputs of ordinary sizes. */
  List<double[]> ordinary(int count) {
    RandomGenerator random = new SplittableRandom(size());
    List<double[]> inputs = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      double scale = SCALES[k % SCALES.length];
      // Four decimals keep a message short, and still miss nearly every kink.
      inputs.add(
          DoubleStream.generate(() -> Math.rint(1e4 * scale * random.nextGaussian()) / 1e4)
              .limit(size())
              .toArray());
    }
    return inputs;
  }

  final Map<String, double[]> call(double[] input) {
    return guarded(input, () -> compute(input));
  }

  /** Runs code that calls the plug-in, and reports an exception as the plug-in's fault. */
  final <T> T guarded(double[] input, Supplier<T> code) {
    try {
      return code.get();
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw (AssertionError) fault(input, "throws " + e + ".").initCause(e);
    }
  }

  final AssertionError fault(double[] input, String explanation) {
    return new AssertionError(name + " " + explanation + "\nInput: " + describe(input));
  }

  final void requireUnchanged(double[] input, String what, double[] before, double[] after) {
    if (!Arrays.equals(before, after)) {
      throw fault(
          input,
          Text.format(
              "changes %s to %s. Work on a copy: the caller goes on using them.",
              what, show(after)));
    }
  }

  /** Whether two results are equal but for rounding; NaN equals nothing. */
  static boolean close(double[] actual, double[] expected, double[] input) {
    double allowed = 1e-9 * Flat.largest(expected) + 1e-13 * (1 + Flat.largest(input));
    return IntStream.range(0, expected.length)
        .allMatch(k -> Math.abs(actual[k] - expected[k]) <= allowed);
  }

  static String show(double[] values) {
    return values.length == 1 ? String.valueOf(values[0]) : Arrays.toString(values);
  }

  static String show(Map<String, double[]> results) {
    return results.entrySet().stream()
        .map(result -> result.getKey() + " = " + show(result.getValue()))
        .collect(Collectors.joining(", "));
  }

  static Map<String, double[]> valueAndGradient(double value, double[] gradient) {
    Map<String, double[]> results = new LinkedHashMap<>();
    results.put("value", new double[] {value});
    results.put("gradient", gradient);
    return results;
  }

  /** Zeros, one number far from the rest in either direction, and all far out together. */
  static List<double[]> farOut(int size) {
    List<double[]> inputs = new ArrayList<>();
    inputs.add(new double[size]);
    for (double far : new double[] {1e3, -1e3, 1e6, -1e6}) {
      for (int place : new int[] {0, size - 1}) {
        double[] input = new double[size];
        input[place] = far;
        inputs.add(input);
      }
      inputs.add(Vectors.filled(size, far));
    }
    return inputs;
  }
}
