package io.halfspace.search;

import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/**
 * Walks over the strengths λ = start·10^(k / stepsPerDecade) until the best score is enclosed: down
 * until a decade past the best, then up for as long as the strongest is the best.
 *
 * @param stepsPerDecade how finely it walks
 * @param weakest it walks at least this far down, since the score of correlated features is flat
 *     under a strong penalty and falls only decades later
 * @param clearlyWorse unless a score is worse than the best by this much, which ends the walk
 * @param negligible a gain of less than this is no reason to walk on
 */
public record LambdaWalk(
    int stepsPerDecade, double weakest, double clearlyWorse, double negligible) {
  private static final int MOST_DECADES = 20;
  private static final int FINE_STEPS = 6;

  /**
   * The score of each λ that was tried, of which less is better, the strongest λ first.
   *
   * @param score NaN where training fails; such a λ is left out
   */
  public NavigableMap<Double, Double> from(double start, DoubleUnaryOperator score) {
    NavigableMap<Double, Double> scores = new TreeMap<>(Comparator.reverseOrder());
    double best = Double.NaN;
    int bestStep = 0;
    boolean failed = false;
    for (int k = 0; k > -MOST_DECADES * stepsPerDecade; k--) {
      double lambda = lambda(start, k);
      double value = score.applyAsDouble(lambda);
      failed |= Double.isNaN(value);
      if (!Double.isNaN(value)) {
        scores.put(lambda, value);
      }
      if (Double.isNaN(best) && lambda > weakest || gains(value, best)) {
        best = value;
        bestStep = k;
      }
      boolean farEnough = lambda < weakest * 1.001 || value > best + clearlyWorse;
      if (bestStep - k >= stepsPerDecade && farEnough) {
        break;
      }
    }
    for (int k = 1; !failed && bestStep == k - 1 && k < MOST_DECADES * stepsPerDecade; k++) {
      if (!gains(best, scores.higherEntry(scores.firstKey()).getValue())) {
        break;
      }
      double value = score.applyAsDouble(lambda(start, k));
      if (!Double.isNaN(value)) {
        scores.put(lambda(start, k), value);
      }
      if (value < best) {
        best = value;
        bestStep = k;
      }
    }
    return scores;
  }

  private double lambda(double start, int k) {
    return start * Math.pow(10, (double) k / stepsPerDecade);
  }

  private boolean gains(double value, double best) {
    return !Double.isNaN(value) && !(value >= best - negligible);
  }

  /** The λ of the least score, moved to the low point of the parabola through its neighbours. */
  public static double interpolate(NavigableMap<Double, Double> scores) {
    Map.Entry<Double, Double> best =
        Collections.min(scores.entrySet(), Map.Entry.comparingByValue());
    Map.Entry<Double, Double> stronger = scores.lowerEntry(best.getKey());
    Map.Entry<Double, Double> weaker = scores.higherEntry(best.getKey());
    if (stronger == null || weaker == null) {
      return best.getKey();
    }
    double above = stronger.getValue() - best.getValue();
    double below = weaker.getValue() - best.getValue();
    // Rounded, so that a change in the last digits of the scores changes nothing.
    double steps = Math.rint(FINE_STEPS * (below - above) / (2 * (above + below))) / FINE_STEPS;
    return best.getKey() * Math.pow(stronger.getKey() / best.getKey(), steps);
  }
}
