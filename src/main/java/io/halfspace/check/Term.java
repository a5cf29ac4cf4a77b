package io.halfspace.check;

import io.halfspace.check.GradientReport.Coordinate;
import io.halfspace.check.GradientReport.Verdict;
import io.halfspace.internal.Shuffle;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.score.Parameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A function at one point, with the gradient that is claimed for it.
 *
 * @param symbol what the report calls the weights; a single row of them gets one index
 * @param at the point, which belongs to this term: the check moves it and moves it back
 * @param biases how many of the biases are learned: all or none
 * @param floor the least size of the numbers that the function adds up
 */
record Term(
    String name,
    String symbol,
    Parameters at,
    ToDoubleFunction<Parameters> function,
    Parameters gradient,
    int biases,
    double floor) {

  /** Checks every bias, and every weight or a sample of them. */
  List<Coordinate> check(int samples, double tolerance, RandomGenerator random) {
    double value = function.applyAsDouble(at);
    double[] point = Flat.of(at);
    double[] claimed = Flat.of(gradient);
    // Rounding each input alone moves the value by |x·gradient| units in the last place.
    double squares = 0;
    for (int k = 0; k < point.length; k++) {
      squares += Double.isFinite(claimed[k]) ? Math.pow(point[k] * claimed[k], 2) : 0;
    }
    double magnitude = Math.max(floor, Math.abs(value) + Math.sqrt(squares));
    int weights = point.length - at.bias().length;
    List<Coordinate> coordinates = new ArrayList<>();
    for (int k :
        IntStream.concat(
                sample(claimed, weights, samples, random),
                IntStream.range(weights, weights + biases))
            .toArray()) {
      Team.stopIfInterrupted();
      int row = 0;
      int column = k;
      while (row < at.weights().length && column >= at.weights()[row].length) {
        column -= at.weights()[row++].length;
      }
      double[] array = k < weights ? at.weights()[row] : at.bias();
      Slope slope =
          Slope.of(along(array, column), point[k], value, magnitude, claimed[k], tolerance);
      String prefix =
          k >= weights ? "b" : at.weights().length == 1 ? symbol : symbol + "[" + row + "]";
      coordinates.add(judge(prefix + "[" + column + "]", claimed[k], slope, tolerance));
    }
    return coordinates;
  }

  private DoubleUnaryOperator along(double[] array, int index) {
    return x -> {
      double original = array[index];
      array[index] = x;
      double value = function.applyAsDouble(at);
      array[index] = original;
      return value;
    };
  }

  /** Half the sample has a gradient other than 0, which few weights have on sparse rows. */
  private static IntStream sample(
      double[] claimed, int weights, int samples, RandomGenerator random) {
    int[] order = Shuffle.range(0, weights);
    Shuffle.inPlace(order, random);
    IntStream broken = Arrays.stream(order).filter(k -> !Double.isFinite(claimed[k])).limit(1);
    IntStream active = Arrays.stream(order).filter(k -> claimed[k] != 0).limit(samples / 2);
    return IntStream.concat(IntStream.concat(broken, active), Arrays.stream(order))
        .distinct()
        .limit(samples)
        .sorted();
  }

  private Coordinate judge(String coordinate, double analytic, Slope slope, double tolerance) {
    double numeric = slope.central();
    // At a kink, any value between the two slopes is a right answer.
    double nearest =
        slope.isKink()
            ? Math.max(
                Math.min(slope.left(), slope.right()),
                Math.min(analytic, Math.max(slope.left(), slope.right())))
            : numeric;
    double size =
        Math.max(Math.max(Math.abs(analytic), Math.abs(nearest)), slope.noise() / tolerance);
    double error = analytic == nearest ? 0 : Math.abs(analytic - nearest) / size;
    if (!Double.isFinite(error) || !Double.isFinite(analytic)) {
      error = Double.POSITIVE_INFINITY;
    }
    Verdict verdict =
        error > tolerance ? Verdict.WRONG : slope.isKink() ? Verdict.KINK : Verdict.RIGHT;
    return new Coordinate(name, coordinate, analytic, numeric, error, verdict);
  }
}
