package io.halfspace.tuning;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import io.halfspace.optim.DivergenceException;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.search.LambdaWalk;
import io.halfspace.tuning.LambdaPath.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;

/** Walks from a strong penalty to a weak one; in each fold, a fit starts from the one before. */
final class PathSearch<L> {
  // The default path is in half decades, from so many above the trainer's own λ to so many below.
  private static final int STEPS_ABOVE_DEFAULT = 6;
  private static final int STEPS_BELOW_DEFAULT = 2;

  /** Means that differ by less than this differ by rounding alone. */
  private static final double TIE = 1e-7;

  private final Trainer trainer;
  private final DoubleFunction<Regularizer> penalty;
  private final Folds<L> folds;
  private final Metric metric;
  private final int threads;
  private final List<Classifier<L>> latest;
  private final Map<Double, DivergenceException> diverged = new LinkedHashMap<>();

  PathSearch(
      Trainer trainer,
      DoubleFunction<Regularizer> penalty,
      Folds<L> folds,
      Metric metric,
      int threads) {
    this.trainer = trainer;
    this.penalty = penalty;
    this.folds = folds;
    this.metric = metric;
    this.threads = threads;
    latest = new ArrayList<>(Collections.nCopies(folds.count(), null));
  }

  /** Four decades around {@code lambda}, and on past an end that is near the best. */
  List<Step> around(double lambda) {
    int middle = (int) Math.round(2 * Math.log10(lambda));
    double strongest = halfDecade(middle + STEPS_ABOVE_DEFAULT);
    Map<Double, Step> steps = new TreeMap<>(Comparator.reverseOrder());
    new LambdaWalk(2, halfDecade(middle - STEPS_BELOW_DEFAULT), Double.POSITIVE_INFINITY, TIE)
        .from(
            strongest,
            walked -> {
              if (walked > strongest) {
                Collections.fill(latest, null);
              }
              List<Step> step = fit(halfDecade((int) Math.round(2 * Math.log10(walked))));
              step.forEach(found -> steps.put(found.lambda(), found));
              return step.isEmpty()
                  ? Double.NaN
                  : (metric.higherIsBetter() ? -1 : 1) * step.get(0).scores().mean();
            });
    return requireSome(List.copyOf(steps.values()));
  }

  /** The given strengths, which fall. */
  List<Step> through(double... lambdas) {
    return requireSome(fit(lambdas));
  }

  private List<Step> requireSome(List<Step> steps) {
    if (steps.isEmpty()) {
      throw diverged.values().iterator().next();
    }
    return steps;
  }

  /**
   * Goes on from the latest models through these strengths, in the given order. One that diverges,
   * as a strong one does under a fixed learning rate, is left out.
   */
  private List<Step> fit(double... lambdas) {
    List<Trainer> trainers =
        Arrays.stream(lambdas).mapToObj(penalty).map(trainer::withRegularizer).toList();
    double[][] values = new double[lambdas.length][folds.count()];
    DivergenceException[][] thrown = new DivergenceException[lambdas.length][folds.count()];
    Fits.run(
        threads,
        folds.count(),
        (fold, threadsEach) -> {
          Split<L> split = folds.split(fold);
          for (int k = 0; k < lambdas.length; k++) {
            Trainer next = trainers.get(k).withThreads(threadsEach);
            Classifier<L> earlier = latest.get(fold);
            try {
              latest.set(
                  fold, (earlier == null ? next : next.withWarmStart(earlier)).fit(split.train()));
              values[k][fold] = metric.measure(latest.get(fold).evaluate(split.test()));
            } catch (DivergenceException e) {
              thrown[k][fold] = e;
            }
          }
        });
    List<Step> steps = new ArrayList<>();
    for (int k = 0; k < lambdas.length; k++) {
      Optional<DivergenceException> cause =
          Arrays.stream(thrown[k]).filter(Objects::nonNull).findFirst();
      if (cause.isPresent()) {
        diverged.put(lambdas[k], cause.get());
      } else {
        steps.add(new Step(lambdas[k], new FoldScores(metric, values[k], folds.warnings())));
      }
    }
    return steps;
  }

  /** The strengths that were left out. */
  List<Double> diverged() {
    return List.copyOf(diverged.keySet());
  }

  private static double halfDecade(int k) {
    return Math.pow(10, k / 2.0);
  }
}
