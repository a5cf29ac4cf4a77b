package io.halfspace.tuning;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import io.halfspace.optim.DivergenceException;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.LambdaPath.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Walks from a strong penalty to a weak one; in each fold, a fit starts from the one before. */
final class PathSearch<L> {
  // The default path is in half decades: λ = 10^(k/2).
  private static final int STEPS_ABOVE_DEFAULT = 6;
  private static final int STEPS_BELOW_DEFAULT = 2;
  private static final int MOST_EXTRA_STEPS = 18;

  /** One step that is no better may be noise. More would cost the most: weak penalties are slow. */
  private static final int STEPS_PAST_BEST = 2;

  private final Trainer trainer;
  private final DoubleFunction<Regularizer> penalty;
  private final Folds<L> folds;
  private final Metric metric;
  private final int threads;
  private final List<Classifier<L>> latest;
  private final Map<Double, DivergenceException> diverged = new LinkedHashMap<>();
  private int tried;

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
    int strongest = middle + STEPS_ABOVE_DEFAULT;
    int weakest = middle - STEPS_BELOW_DEFAULT;
    List<Step> steps =
        new ArrayList<>(
            through(
                IntStream.iterate(strongest, k -> k >= weakest, k -> k - 1)
                    .mapToDouble(PathSearch::halfDecade)
                    .toArray()));
    for (int extra = 1;
        extra <= MOST_EXTRA_STEPS
            && steps.indexOf(LambdaPath.bestOf(steps)) >= steps.size() - STEPS_PAST_BEST;
        extra++) {
      steps.addAll(through(halfDecade(weakest - extra)));
    }
    for (int extra = 1;
        extra <= MOST_EXTRA_STEPS && diverged.isEmpty() && firstIsBestAlone(steps);
        extra++) {
      Collections.fill(latest, null);
      steps.addAll(0, through(halfDecade(strongest + extra)));
    }
    return steps;
  }

  /**
   * Goes on from the latest models through these strengths, in the given order. One that diverges,
   * as a strong one does under a fixed learning rate, is left out.
   */
  List<Step> through(double... lambdas) {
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
    tried += lambdas.length;
    if (diverged.size() == tried) {
      throw diverged.values().iterator().next();
    }
    return steps;
  }

  /** The strengths that were left out. */
  List<Double> diverged() {
    return List.copyOf(diverged.keySet());
  }

  private static boolean firstIsBestAlone(List<Step> steps) {
    return FoldScores.BEST_FIRST.compare(
            steps.get(0).scores(), LambdaPath.bestOf(steps.subList(1, steps.size())).scores())
        < 0;
  }

  private static double halfDecade(int k) {
    return Math.pow(10, k / 2.0);
  }
}
