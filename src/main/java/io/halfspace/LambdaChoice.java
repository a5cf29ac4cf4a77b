package io.halfspace;

import io.halfspace.features.Scaling;
import io.halfspace.internal.Require;
import io.halfspace.loss.Link;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.score.Parameters;
import io.halfspace.search.LambdaWalk;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Chooses λ by the log loss of held-out rows, and a stronger one for any group of features that
 * only overfits.
 *
 * @param candidates the held-out log loss of each λ that was tried, the strongest first
 * @param damping the factor on the features of each such group, by its name
 * @param estimate the mean of the trials' best parameters, if those suit the whole data
 */
record LambdaChoice(
    double lambda,
    Map<Double, Double> candidates,
    Map<String, Double> damping,
    Optional<Parameters> estimate) {

  // Differences in log loss, as shares of the labels' entropy or of one nat if that is less.
  private static final double CLEARLY_WORSE = 0.015;
  private static final double NEGLIGIBLE = 0.001;

  /** The deviation, in decades, of a prior belief about λ that decides where the rows cannot. */
  private static final double PRIOR_DECADES = 2;

  /** Rough fits are noisy, and a strong penalty is safer, so each decade down must gain this. */
  private static final double NOISE_PER_DECADE = 0.005;

  private static final double DAMPING = 0.1;
  private static final int MOST_DAMPINGS = 3;

  /** The choice for these rows; empty if none can be held out. */
  static Optional<LambdaChoice> measure(Problem whole, List<Trial> given) {
    if (given.isEmpty()) {
      return Optional.empty();
    }
    List<Trial> trials = given;
    Map<String, Double> damping = new TreeMap<>();
    Search search = new Search(whole, trials);
    for (int round = 0; round < MOST_DAMPINGS && mayDamp(whole); round++) {
      Map<String, Double> more = new HashMap<>(damping);
      for (String group : Overfitting.groups(trials, search.calibration)) {
        more.merge(group, DAMPING, (a, b) -> a * b);
      }
      if (more.equals(damping)) {
        break;
      }
      List<Trial> dampedTrials = given.stream().map(trial -> trial.damped(more)).toList();
      Search next = new Search(whole.damped(more), dampedTrials);
      if (!(next.least < search.least)) {
        break;
      }
      damping.putAll(more);
      trials = dampedTrials;
      search = next;
    }
    return Optional.of(
        new LambdaChoice(search.lambda, search.losses, damping, estimate(whole, trials)));
  }

  /** Damping is part of the automatic scaling, and would change the meaning of given weights. */
  private static boolean mayDamp(Problem whole) {
    return whole.scaling().kind() == Scaling.Kind.AUTOMATIC
        && whole.objective().scoreFunction().isLinear()
        && whole.plan().parts().start() == Start.DEFAULT
        && whole.groups().size() > 1;
  }

  private static Optional<Parameters> estimate(Problem whole, List<Trial> trials) {
    if (trials.getFirst().train.features() != whole.features()) {
      return Optional.empty();
    }
    Parameters mean = trials.getFirst().best();
    for (int t = 1; t < trials.size() && whole.objective().scoreFunction().isLinear(); t++) {
      mean.add(-1.0 / (t + 1), mean);
      mean.add(1.0 / (t + 1), trials.get(t).best());
    }
    return Optional.of(mean);
  }

  /** The log loss of a model that knows only how common each class is. */
  private static double entropy(Problem rows) {
    double[] shares = new double[rows.objective().classes()];
    for (int i = 0; i < rows.labels().length; i++) {
      shares[rows.labels()[i]] += rows.objective().weight(i) / rows.labels().length;
    }
    double entropy = 0;
    for (double share : shares) {
      entropy -= share > 0 ? share * Math.log(share) : 0;
    }
    return entropy;
  }

  /** One walk over λ. */
  private static final class Search {
    final Map<Double, Double> losses = new TreeMap<>(Comparator.reverseOrder());
    final double lambda;
    double least = Double.POSITIVE_INFINITY;

    /** How the best fits' scores become probabilities. */
    Calibration calibration;

    private final List<Trial> trials;
    private final double start;

    Search(Problem whole, List<Trial> trials) {
      this.trials = trials;
      Objective f = trials.getFirst().train.objective();
      double[] variances = whole.x().variances();
      Parameters blank = trials.getFirst().train.initialParameters(new SplittableRandom(0));
      double perVariance = f.curvature(blank).ofLoss() / (2 * whole.weight());
      // Here the penalty bends a third as sharply as one row's loss, which is seldom far off.
      start = perVariance * (Vectors.sum(variances) > 0 ? Vectors.sum(variances) : 1) / 3;
      double weakest = perVariance * Scalers.median(variances) / 10;
      double unit = Math.min(1, entropy(trials.getFirst().train));
      LambdaWalk walk = new LambdaWalk(1, weakest, CLEARLY_WORSE * unit, NEGLIGIBLE * unit);
      lambda = LambdaWalk.interpolate(walk.from(start, this::score));
    }

    private double score(double candidate) {
      for (Trial trial : trials) {
        trial.fit(candidate, candidate > start);
      }
      HeldOutScores heldOut = HeldOutScores.of(trials, Trial::latest);
      Loss loss = trials.getFirst().train.objective().loss();
      // Margins are judged by the probabilities that they can be turned into.
      Calibration fitted =
          loss.link() == Link.SOFTMAX
              ? Calibration.of(loss.link(), heldOut.scores()[0].length)
              : Calibration.fit(heldOut, Optimizer.rough(), Team.alone());
      double logLoss = heldOut.mean(heldOut.logLosses(fitted));
      Require.that(
          Double.isFinite(logLoss),
          "The loss on held-out rows is %s; check that the score function and the loss give finite numbers",
          logLoss);
      losses.put(candidate, logLoss);
      double decades = Math.log10(start / candidate);
      double prior = Math.pow(decades / PRIOR_DECADES, 2) / (2 * heldOut.count());
      double score = logLoss * (1 + NOISE_PER_DECADE * decades) + prior;
      if (score < least) {
        least = score;
        calibration = fitted;
        trials.forEach(Trial::keepLatestAsBest);
      }
      return score;
    }
  }
}
