package io.halfspace;

import io.halfspace.internal.Shuffle;
import io.halfspace.optim.Objective;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Run;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Map;
import java.util.SplittableRandom;

/** One fold of the choice of λ: rows to fit, rows held out, and the fits so far. */
final class Trial {
  final Problem train;
  final Problem heldOut;

  /** This fold's λ over the whole data's: as a prior belief, λ·n does not depend on n. */
  private final double toOwnLambda;

  private Parameters latest;
  private Parameters best;

  Trial(Problem train, Problem heldOut, double wholeWeight) {
    this.train = train;
    this.heldOut = heldOut;

    toOwnLambda = wholeWeight / train.weight();
  }

  /** Fits roughly, going on from the last fit, or from the best if λ has gone back up. */
  void fit(double lambda, boolean fromBest) {
    Parameters from = fromBest ? best : latest;
    Parameters p =
        from == null
            ? train.initialParameters(new SplittableRandom(train.plan().execution().seed()))
            : from == best ? from.copy() : from;
    Objective f = train.objective().withRegularizer(Regularizer.l2(lambda * toOwnLambda));
    Optimizer.rough().minimize(f, p, Run.silent(f, p));
    latest = p;
  }

  void keepLatestAsBest() {
    best = latest;
  }

  Parameters latest() {
    return latest;
  }

  Parameters best() {
    return best;
  }

  double[][] heldOutScores(Parameters p) {
    return heldOut.objective().scores(p, Shuffle.range(0, heldOut.labels().length));
  }

  /** The same rows, with some groups of features damped. */
  Trial damped(Map<String, Double> factors) {
    return new Trial(train.damped(factors), heldOut.damped(factors), toOwnLambda * train.weight());
  }
}
