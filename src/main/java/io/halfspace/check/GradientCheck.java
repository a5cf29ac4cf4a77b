package io.halfspace.check;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Compares an analytic gradient with (f(x + h) − f(x − h)) / 2h, one coordinate at a time and in
 * double precision. Immutable.
 *
 * <pre>{@code
 * GradientReport report =
 *     GradientCheck.of(ScoreFunction.linear(), myLoss, Regularizer.l2(0.1), Samples.iris()).run();
 * }</pre>
 *
 * <p>The step h is chosen for each coordinate, so the data needs no scaling. The data term and the
 * penalty are checked apart, since a large one would hide a fault in a small one.
 */
public final class GradientCheck {
  /** Neither 1, 2 nor ½, at which a misplaced factor could cancel. */
  private static final double TRIAL_LAMBDA = 3;

  private final Function<RandomGenerator, List<Term>> terms;
  private final double tolerance;
  private final int samples;
  private final long seed;

  /** A hand-written function of some numbers, with its gradient. */
  @FunctionalInterface
  public interface Differentiable {
    /** Returns the value at {@code x} and writes the gradient, which arrives zeroed. */
    double evaluate(double[] x, double[] gradient);
  }

  /** A hand-written objective, data term + λ·penalty, with its gradient. */
  @FunctionalInterface
  public interface Regularized {
    /** Returns the value at {@code p} and writes the gradient, which arrives zeroed. */
    double evaluate(Parameters p, double lambda, Parameters gradient);
  }

  private GradientCheck(
      Function<RandomGenerator, List<Term>> terms, double tolerance, int samples, long seed) {
    this.terms = terms;
    this.tolerance = tolerance;
    this.samples = samples;
    this.seed = seed;
  }

  static GradientCheck ofTerms(Function<RandomGenerator, List<Term>> terms) {
    return new GradientCheck(terms, 1e-6, 100, 0);
  }

  /** Checks a loss's derivative by each of these scores. */
  public static GradientCheck of(Loss loss, double[] scores, int label) {
    Require.that(
        0 <= label && label < scores.length,
        "The label is %d, but must be a place among the %d scores",
        label,
        scores.length);
    Parameters at = point("scores", scores);
    return ofTerms(random ->
        List.of(
            term(
                "loss",
                "scores",
                (s, gradient) -> loss.evaluate(s, label, gradient),
                at,
                ModelTerms.LOSS_FLOOR)));
  }

  /** Checks a regularizer at one row of weights. */
  public static GradientCheck of(Regularizer regularizer, double[] w) {
    Parameters at = point("w", w);
    return ofTerms(random -> List.of(ModelTerms.penalty(regularizer, "w", at)));
  }

  /**
   * Checks a whole model at random parameters. The rows are used as they are, with their weights:
   * at most 256 of them, spread over the data, and as few as 4 for a big model.
   */
  public static GradientCheck of(
      ScoreFunction scoreFunction, Loss loss, Regularizer regularizer, Dataset<?> data) {
    ModelTerms model = new ModelTerms(scoreFunction, loss, data);
    return ofTerms(random -> apart(model, regularizer, model.randomPoint(random)));
  }

  /** Checks a whole model at the given parameters, on rows chosen in the same way. */
  public static GradientCheck of(
      ScoreFunction scoreFunction,
      Loss loss,
      Regularizer regularizer,
      Dataset<?> data,
      Parameters at) {
    ModelTerms model = new ModelTerms(scoreFunction, loss, data);
    model.requireShape(at);
    Parameters point = finiteCopy("The parameters", at);
    return ofTerms(random -> apart(model, regularizer, point.copy()));
  }

  /** Checks any function of some numbers. */
  public static GradientCheck ofFunction(Differentiable function, double[] x) {
    Parameters at = point("x", x);
    return ofTerms(random -> List.of(term("function", "x", function, at, 0)));
  }

  /**
   * Checks a hand-written objective. The check chooses λ itself: 0 for the data term, and a large
   * one for the penalty, so a fault shows however small the λ that you train with.
   */
  public static GradientCheck ofObjective(Regularized objective, Parameters at) {
    Parameters point = finiteCopy("The parameters", at);
    return ofTerms(random -> {
      Parameters dataGradient = point.zerosLike();
      Parameters penaltyGradient = point.zerosLike();
      double floor =
          Math.max(
              ModelTerms.LOSS_FLOOR, Math.abs(objective.evaluate(point.copy(), 0, dataGradient)));
      objective.evaluate(point.copy(), TRIAL_LAMBDA, penaltyGradient);
      penaltyGradient.add(-1, dataGradient);
      ToDoubleFunction<Parameters> data = p -> objective.evaluate(p.copy(), 0, p.zerosLike());
      ToDoubleFunction<Parameters> penalty =
          p -> objective.evaluate(p.copy(), TRIAL_LAMBDA, p.zerosLike()) - data.applyAsDouble(p);
      int biases = point.bias().length;
      return List.of(
          new Term("data term", "W", point.copy(), data, dataGradient, biases, floor),
          new Term("penalty", "W", point.copy(), penalty, penaltyGradient, biases, floor));
    });
  }

  /** The largest relative error that passes; 1e-6 by default. */
  public GradientCheck withTolerance(double relativeError) {
    return new GradientCheck(
        terms, Require.fraction("The tolerance", relativeError), samples, seed);
  }

  /** The most weights checked in each term; 100 by default. Every bias is checked besides. */
  public GradientCheck withSamples(int weights) {
    return new GradientCheck(
        terms, tolerance, Require.atLeast("The number of samples", weights, 1), seed);
  }

  /** The seed of the sample and of random parameters; 0 by default. */
  public GradientCheck withSeed(long newSeed) {
    return new GradientCheck(terms, tolerance, samples, newSeed);
  }

  /** Runs the check. A wrong gradient is a result, not an exception. */
  public GradientReport run() {
    RandomGenerator random = new SplittableRandom(seed);
    List<GradientReport.Coordinate> coordinates = new ArrayList<>();
    for (Term term : terms.apply(random)) {
      coordinates.addAll(term.check(samples, tolerance, random));
    }
    return new GradientReport(coordinates, tolerance);
  }

  private static List<Term> apart(ModelTerms model, Regularizer regularizer, Parameters at) {
    return List.of(model.dataTerm(at), ModelTerms.penalty(regularizer, "W", at));
  }

  private static Term term(
      String name, String symbol, Differentiable function, Parameters at, double floor) {
    Parameters gradient = at.zerosLike();
    function.evaluate(at.weights()[0].clone(), gradient.weights()[0]);
    return new Term(
        name,
        symbol,
        at.copy(),
        p -> function.evaluate(p.weights()[0].clone(), new double[p.weights()[0].length]),
        gradient,
        0,
        floor);
  }

  private static Parameters point(String name, double[] x) {
    return finiteCopy(name, Parameters.of(new double[][] {x}, new double[0]));
  }

  private static Parameters finiteCopy(String name, Parameters p) {
    double[] numbers = Flat.of(p);
    Require.that(numbers.length > 0, "%s must hold at least one number", name);
    int place = Vectors.firstNonFinite(numbers);
    if (place >= 0) {
      throw Require.failure("%s must be finite, but number %d is %s", name, place, numbers[place]);
    }
    return p.copy();
  }
}
