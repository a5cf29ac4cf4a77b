package io.halfspace.check;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A score function for one shape of batch; the input is the parameters, the rows and dScores. */
final class ScoreSubject extends Subject {
  private final ScoreFunction function;
  private final int rows;
  private final int classes;
  private final int features;
  private final Parameters initial;

  private record Arguments(Parameters p, double[][] x, double[][] dScores) {
    double[] flat() {
      return Flat.of(Flat.of(p), Flat.of(x), Flat.of(dScores));
    }
  }

  ScoreSubject(ScoreFunction function, int rows, int classes, int features) {
    super("score function", function);
    this.function = function;
    this.rows = rows;
    this.classes = Require.atLeast("classes", classes, 2);
    this.features = Require.atLeast("features", features, 1);
    initial = function.initialParameters(classes, features, new SplittableRandom(0));
  }

  /** The three sizes differ in the later shapes, so that swapped indices show. */
  static List<Subject> of(ScoreFunction function) {
    return List.of(
        new ScoreSubject(function, 1, 2, 1),
        new ScoreSubject(function, 1, 2, 2),
        new ScoreSubject(function, 2, 2, 1),
        new ScoreSubject(function, 2, 3, 4),
        new ScoreSubject(function, 5, 4, 3));
  }

  @Override
  int size() {
    return Flat.of(initial).length + rows * (features + classes);
  }

  @Override
  String describe(double[] input) {
    Arguments a = unpack(input);
    return Text.format(
        "W = %s, b = %s, rows = %s, dScores = %s",
        Arrays.deepToString(a.p.weights()),
        Arrays.toString(a.p.bias()),
        Arrays.deepToString(a.x),
        Arrays.deepToString(a.dScores));
  }

  @Override
  Map<String, double[]> compute(double[] input) {
    Arguments a = unpack(input);
    Arguments before = unpack(input);
    Map<String, double[]> results = new LinkedHashMap<>();
    results.put("scores", forward(a.p, a.x, 0));
    requireUnchanged(input, "the parameters", Flat.of(before.p), Flat.of(a.p));
    Parameters gradient = backward(a, initial.zerosLike());
    requireUnchanged(input, "the parameters", Flat.of(before.p), Flat.of(a.p));
    requireUnchanged(input, "dScores", Flat.of(before.dScores), Flat.of(a.dScores));
    results.put("gradient of W", Flat.of(gradient.weights()));
    results.put("gradient of b", gradient.bias());
    return results;
  }

  /** Backward must give the gradient of Σ dScores·scores, whatever loss dScores came from. */
  @Override
  GradientCheck gradientCheck(double[] input) {
    Arguments a = unpack(input);
    double[] dScores = Flat.of(a.dScores);
    int biases = function.hasBias() ? initial.bias().length : 0;
    double floor = Flat.largest(dScores) * Math.max(1, Flat.largest(forward(a.p, a.x, 0)));
    return GradientCheck.ofTerms(random ->
        List.of(
            new Term(
                "backward pass",
                "W",
                a.p.copy(),
                p -> Vectors.dot(dScores, forward(p, a.x, 0)),
                backward(a, initial.zerosLike()),
                biases,
                floor)));
  }

  /** The initial parameters, on ordinary rows, rows of zeros and huge rows. */
  @Override
  List<double[]> extremes() {
    List<double[]> inputs = new ArrayList<>();
    for (double factor : new double[] {1, 0, 1e3, -1e6}) {
      Arguments a = unpack(ordinary(1).get(0));
      for (double[] row : a.x) {
        Arrays.setAll(row, j -> factor * row[j] + 0.0);
      }
      inputs.add(new Arguments(initial, a.x, a.dScores).flat());
    }
    return inputs;
  }

  @Override
  void checkPromises(double[] input) {
    Arguments a = unpack(input);
    double[] scores = forward(a.p, a.x, 0);
    if (!close(forward(a.p, a.x, 7), scores, input)) {
      throw fault(
          input,
          "depends on what the scores held before. They arrive dirty: overwrite them in forward.");
    }
    Parameters gradient = backward(a, initial.zerosLike());
    if (!function.hasBias() && Flat.largest(gradient.bias()) > 0) {
      throw fault(input, "says hasBias() is false, but gives the bias a gradient.");
    }
    double[] added = Flat.of(backward(a, a.p.copy()));
    gradient.add(1, a.p);
    if (!close(added, Flat.of(gradient), input)) {
      throw fault(
          input,
          "overwrites the gradient, which may already hold that of other rows. Add to it with += in backward.");
    }
    if (function.isLinear()) {
      ScoreSubject linear = new ScoreSubject(ScoreFunction.linear(), rows, classes, features);
      if (!ModelTerms.shape(initial).equals(ModelTerms.shape(linear.initial))
          || !close(scores, linear.forward(a.p, a.x, 0), input)) {
        throw fault(input, "says isLinear(), but its scores are not Wx + b.");
      }
    }
  }

  private double[] forward(Parameters p, double[][] x, double leftOver) {
    double[][] scores = new double[rows][];
    Arrays.setAll(scores, i -> Vectors.filled(classes, leftOver));
    function.forward(p, Batch.of(x), scores);
    return Flat.of(scores);
  }

  private Parameters backward(Arguments a, Parameters gradient) {
    function.backward(a.p, Batch.of(a.x), a.dScores, gradient);
    return gradient;
  }

  private Arguments unpack(double[] input) {
    Arguments a =
        new Arguments(initial.zerosLike(), new double[rows][features], new double[rows][classes]);
    int next = Flat.read(input, 0, a.p.weights());
    next = Flat.read(input, next, a.p.bias());
    next = Flat.read(input, next, a.x);
    Flat.read(input, next, a.dScores);
    if (!function.hasBias()) {
      a.p.set(Parameters.of(a.p.weights(), initial.bias()));
    }
    return a;
  }
}
