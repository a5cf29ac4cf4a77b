package io.halfspace.optim;

import io.halfspace.design.ScaledRow;
import io.halfspace.design.ScaledRows;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Online learning with no rate to give. For one row x after another, with the loss's gradient g:
 *
 * <pre>
 * s[j] ← s[j] + |g|²·x[j]²
 * W[c][j] ← W[c][j] − η·g[c]·x[j] / √s[j]
 * </pre>
 *
 * <p>This is AdaGrad with one sum for each feature. A step is cut short where the loss's tangent
 * reaches zero (Asi and Duchi, 2019). A stream has no end at which the rate falls to zero, so the
 * last weights are noisy, and the model is the mean of the recent ones. A feature catches up with
 * the mean and the penalty only when it is next needed, so a row costs only its non-zeros.
 */
final class AveragedAdaGrad extends OnlineDescent {
  /** η, in units of one over the typical row's length. */
  private static final double RATE = 2;

  /** A gradient is at most this many times as long as where all scores are zero. */
  private static final double STEEPEST = 4;

  /**
   * The most that a row adds to a sum, or a huge weight or a summed hinge would stall it for good.
   */
  private static final double MOST_ADDED = 8;

  private static final int MEAN = 1;

  AveragedAdaGrad(Sgd recipe) {
    super(recipe, 2);
  }

  @Override
  public void requireSuitable(ScoreFunction score, Regularizer regularizer) {
    Require.that(
        score.isLinear() && regularizer.isElementwise(),
        "Online learning tunes itself only for a linear score and an elementwise penalty, not for %s and %s; give a rate, with Optimizer.sgd(rate)",
        Text.describe(score),
        Text.describe(regularizer));
  }

  @Override
  public boolean isTextbook() {
    return false;
  }

  @Override
  public History learn(Objective f, int[] slots, double initialLoss, Run.Host host) {
    Run run = Run.unchecked(f, host);
    run.describe(toString(), OptionalDouble.empty(), 1);
    return run.history(initialLoss, run.drive(new Pass(f, slots, run)));
  }

  /** One step for each row of a batch, in shuffled order. */
  private final class Pass implements Solver {
    private final Objective f;
    private final int[] slots;
    private final Batches batches;
    private final ScaledRows rows;
    private final double[] gradient;
    private final double steepest;
    private final Coordinate[] features;
    private final double[] moves;
    private int taken;

    Pass(Objective f, int[] slots, Run run) {
      this.f = f;
      this.slots = slots;
      batches = new Batches(run, f.rows(), 1, false);
      rows = new ScaledRows(f.data().x);
      gradient = new double[f.classes()];
      f.loss().evaluate(new double[f.classes()], 0, gradient);
      steepest = STEEPEST * STEEPEST * Math.max(1, Vectors.dot(gradient, gradient));
      features = new Coordinate[slots.length];
      moves = new double[slots.length];
    }

    @Override
    public Optional<Step> step() {
      if (taken++ == f.rows()) {
        return Optional.empty();
      }
      batches.next();
      int i = batches.order[batches.from];
      ScaledRow row = rows.row(i);
      double squaredLength = row.squaredLength();
      double[] scores = settle(at(BIAS), Regularizer.none()).weights().clone();
      for (int k = 0; k < row.count(); k++) {
        features[k] = settle(at(slots[row.column(k)]), f.regularizer());
        Vectors.addScaled(row.value(k), features[k].weights(), scores);
      }
      Arrays.fill(gradient, 0);
      double loss = f.loss().evaluate(scores, f.label(i), gradient);
      double weight = f.data().x.weights()[i];
      f.data().tally.add(Vectors.isArgMax(scores, f.label(i)) ? weight : 0, weight);
      tallies = tallies.plus(1, weight, squaredLength);
      // The typical weight is the geometric mean, which one huge weight hardly moves.
      descend(
          row,
          loss,
          weight / StrictMath.exp(tallies.logs() / steps()),
          squaredLength / row.count());
      return Optional.of(new Step(loss, 1));
    }

    /** The step for a row that counts as so many typical ones. */
    private void descend(ScaledRow row, double loss, double copies, double meanSquare) {
      double slope = Vectors.dot(gradient, gradient);
      if (slope == 0) {
        return;
      }
      double calm = Math.min(1, Math.sqrt(steepest / slope));
      double added = Math.min(MOST_ADDED, copies * slope);
      double rate = calm * rate();
      double biasMove = f.scoreFunction().hasBias() ? rate * move(at(BIAS), 1, added, 1) : 0;
      double response = biasMove;
      for (int k = 0; k < row.count(); k++) {
        moves[k] = rate * move(features[k], row.value(k), added, meanSquare);
        response += moves[k] * row.value(k);
      }
      double share = loss > 0 ? Math.min(copies, loss / (slope * response)) : copies;
      if (!Double.isFinite(share * response * slope)) {
        throw new DivergenceException(taken, 1, share * response * slope);
      }
      Vectors.addScaled(-share * biasMove, gradient, at(BIAS).weights());
      for (int k = 0; k < row.count(); k++) {
        Vectors.addScaled(-share * moves[k], gradient, features[k].weights());
      }
    }

    /** Adds to the feature's sum s, and returns x/√s. */
    private double move(Coordinate feature, double x, double slope, double meanSquare) {
      if (x == 0) {
        return 0;
      } else if (feature.squares == 0) {
        // As if from one wrong row, so that a slight error makes a slight step; or from all the
        // rows of a warm start, so that a few new ones do not overrule them.
        feature.squares =
            meanSquare * (1 + (Vectors.isZero(feature.weights()) ? 0 : tallies.earlier()));
      }
      feature.squares += slope * x * x;
      return x / Math.sqrt(feature.squares);
    }

    @Override
    public StopReason reason() {
      return StopReason.NONE;
    }
  }

  /** η under the schedule, if one was given. The bias is the weight of a feature that is 1. */
  private double rate() {
    int step = (int) Math.min(Integer.MAX_VALUE - 1, steps() - 1);
    double factor = recipe.schedule.isPresent() ? recipe.factor(step, Integer.MAX_VALUE) : 1;
    return factor * RATE / Math.sqrt(1 + tallies.squares() / steps());
  }

  /** Applies the penalty of the steps that a feature has missed, and counts them into its mean. */
  private Coordinate settle(Coordinate feature, Regularizer regularizer) {
    double now = tallies.earlier() + steps();
    if (feature.settled == now) {
      return feature;
    }
    double[] w = feature.weights();
    if (feature.squares > 0 && !regularizer.equals(Regularizer.none())) {
      shrink(w, regularizer.parts(), (now - feature.settled) * rate() / Math.sqrt(feature.squares));
    }
    // Step t weighs t⁵, so that the mean is mostly of the last sixth of the rows.
    double ratio = feature.settled / now;
    double cube = ratio * ratio * ratio;
    double kept = cube * cube;
    double[] mean = feature.values[MEAN];
    for (int c = 0; c < w.length; c++) {
      mean[c] = w[c] + kept * (mean[c] - w[c]);
    }
    feature.settled = now;
    return feature;
  }

  /** An implicit step, which never passes zero however long it is, and L1's soft threshold. */
  private static void shrink(double[] w, Regularizer.Parts penalty, double length) {
    double[] pull = new double[w.length];
    penalty.rest().addGradient(w, pull);
    for (int c = 0; c < w.length; c++) {
      w[c] /= w[c] == 0 ? 1 : 1 + length * Math.abs(pull[c] / w[c]);
      w[c] = Update.softThreshold(w[c], length * penalty.l1());
    }
  }

  /** The mean, with the exact zeros that L1 has left in the last weights. */
  @Override
  double[] served(Coordinate copy, Regularizer regularizer) {
    Coordinate settled = settle(copy, regularizer);
    double[] mean = settled.values[MEAN];
    for (int c = 0; c < mean.length; c++) {
      mean[c] = settled.weights()[c] == 0 ? 0 : mean[c];
    }
    return mean;
  }

  @Override
  public void add(int slot, double factor, double[] change) {
    super.add(slot, factor, change);
    Vectors.addScaled(factor, change, at(slot).values[MEAN]);
  }

  @Override
  public String toString() {
    return "online averaged adaGrad"
        + recipe.schedule.map(schedule -> ", " + Text.describe(schedule) + " schedule").orElse("");
  }
}
