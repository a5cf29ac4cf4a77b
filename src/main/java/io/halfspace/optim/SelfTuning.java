package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.score.Parameters;
import java.util.OptionalDouble;

/**
 * Decides how long self-tuning SGD runs. The rate falls to zero within each round, and rounds
 * double in length until one no longer changes the objective or the budget is spent.
 */
final class SelfTuning implements Descent.Pace {
  private static final int FIRST_ROUND = 100;
  private static final int WARM_UP_STEPS = 50;
  private static final int MAX_STEPS = 51_100;
  private static final double WORK_BUDGET = 4e9;

  /** With a smaller budget, rounds would only split it into pieces too short to converge. */
  private static final int MIN_STEPS_FOR_ROUNDS = 3000;

  // Large data gets one round: this many steps or epochs, or more if its noise calls for them.
  private static final int LEAST_STEPS = 700;
  private static final int LEAST_EPOCHS = 3;
  private static final int MOST_EPOCHS = 10;

  /** A loss with kinks cannot explode, so after the first round its rate is this much higher. */
  private static final double RATE_FOR_KINKS = 3;

  private static final double EXPLODED = 1000;
  private static final int MAX_RESTARTS = 12;

  private final Sgd recipe;
  private final Run run;
  private final Centering centered;
  private final Objective f;
  private final Parameters p;
  private final StepSizer sizer;
  private final int stepsPerEpoch;
  private final int budget;

  private double damping = 1;
  private double lengthening = 1;
  private int restarts;
  private int roundLength;
  private double curvature;
  private Preconditioner rates;

  /** Where this round started. */
  private Parameters before;

  // The least objective after a round, the steps after this one, and what the last one gained.
  private double best;
  private int left;
  private double lastGain = Double.POSITIVE_INFINITY;

  SelfTuning(Sgd recipe, Objective given, Parameters start, Run run) {
    this.recipe = recipe;
    this.run = run;
    centered = new Centering(given, start);
    f = centered.f;
    p = centered.p;
    sizer = new StepSizer(recipe, f, p);
    stepsPerEpoch = Batches.perEpoch(f.rows(), sizer.batchSize);
    budget = wholeEpochs(Math.min(MAX_STEPS, WORK_BUDGET / sizer.workPerStep()));
  }

  /** The most epochs that it takes if it is given no length. */
  int plannedEpochs() {
    return (affordsRounds() ? budget : singleRound()) / stepsPerEpoch;
  }

  private boolean affordsRounds() {
    return budget >= Math.max(MIN_STEPS_FOR_ROUNDS, MOST_EPOCHS * (long) stepsPerEpoch);
  }

  private int singleRound() {
    double forNoise = Math.min(sizer.stepsForNoise(), (double) MOST_EPOCHS * stepsPerEpoch);
    double least = Math.max(Math.min(budget, LEAST_STEPS), (double) LEAST_EPOCHS * stepsPerEpoch);
    return wholeEpochs(Math.max(least, forNoise));
  }

  StopReason minimize() {
    StopReason reason = StopReason.BUDGET_SPENT;
    if (recipe.length.isPresent()) {
      runRound(recipe.length.get().steps(stepsPerEpoch));
      reason = recipe.length.get().limit();
    } else if (affordsRounds()) {
      reason = runRounds();
    } else {
      int length = singleRound();
      // With steps to spare, shorter ones get as far and end with less noise, unless kinks
      // hold them up.
      damping = f.loss().isSmooth() && length >= 1.5 * sizer.stepsForNoise() ? 0.5 : 1;
      runRound(length);
    }
    centered.publish();
    return run.stopRequest().orElse(reason);
  }

  private StopReason runRounds() {
    best = f.value(p);
    // Rounds of small batches are longer, or their noise could pass for convergence.
    double smallness = Math.max(1, Math.min(32.0, f.rows()) / sizer.batchSize);
    int length = wholeEpochs(Math.max(FIRST_ROUND * smallness, 5 * sizer.memory));
    for (left = budget; left > 0 && run.stopRequest().isEmpty(); length = 2 * roundLength) {
      // The last round takes all that is left, since a longer round is worth more than two.
      length = left < 3L * length ? left : length;
      left -= length;
      runRound(length);
      double gain = run.stopRequest().isEmpty() ? best - f.value(p) : 0;
      if (gain >= 0) {
        best -= gain;
      } else {
        p.set(before);
        damping /= 2;
      }
      double scale = Math.max(Math.abs(best), run.negligibleLoss());
      // One small gain may be luck, but not after another that was on the way to it.
      if (Math.max(Math.abs(gain), lastGain / 8) <= recipe.tolerance * scale) {
        return StopReason.CONVERGED;
      }
      lastGain = Math.abs(gain);
      lengthening = f.loss().isSmooth() ? 1 : RATE_FOR_KINKS;
    }
    return StopReason.BUDGET_SPENT;
  }

  /** Runs the schedule once. */
  private void runRound(int length) {
    before = p.copy();
    roundLength = length;
    while (true) {
      Batches batches = new Batches(run, f.rows(), sizer.batchSize, true);
      Descent descent = new Descent(f, p, batches, new Update(sizer.rule, p), this, roundLength);
      run.drive(descent);
      if (descent.isComplete() || run.stopRequest().isPresent()) {
        return;
      }
      // Rare rows can be far steeper than the sample that the rates came from.
      p.set(before);
      damping /= 4;
      restarts++;
    }
  }

  /** The loss flattens quickly at first, then hardly at all. */
  @Override
  public Preconditioner rates(int step) {
    if (step == 0 || step >= 4 && Integer.bitCount(step) == 1) {
      assumeCurvature(f.curvature(p).ofLoss() / lengthening);
    }
    return rates;
  }

  private void assumeCurvature(double ofLoss) {
    if (rates == null || ofLoss != curvature || !f.scoreFunction().isLinear()) {
      rates = sizer.rates(ofLoss);
    }
    curvature = ofLoss;
    OptionalDouble rate = OptionalDouble.of(damping * rates.smallestRate());
    run.describe(recipe.describe(sizer.rule), rate, sizer.batchSize);
  }

  @Override
  public void publish() {
    centered.publish();
  }

  /** A resumed run starts its first round as usual, and this turns it into the saved one. */
  @Override
  public void exchange(Exchange with) {
    damping = with.number("damping", damping);
    lengthening = with.number("lengthening", lengthening);
    restarts = with.count("restarts", restarts, MAX_RESTARTS);
    roundLength = with.count("roundLength", roundLength, Integer.MAX_VALUE);
    best = with.number("best", best);
    left = with.count("left", left, Integer.MAX_VALUE);
    lastGain = with.number("lastGain", lastGain);
    with.parameters("before", before);
    assumeCurvature(with.number("curvature", curvature));
  }

  /** Momentum at the full rate would overshoot, and a flat loss takes long to bring it back. */
  @Override
  public double factor(int step) {
    double warmUp = sizer.memory > 2 ? Math.min(WARM_UP_STEPS, roundLength / 5.0) : 1;
    return damping * Math.min(1, (step + 1) / warmUp) * recipe.factor(step, roundLength);
  }

  @Override
  public boolean explodes(double objective) {
    double spread = Math.max(1, (double) Sgd.BATCH_SIZE / sizer.batchSize);
    return restarts < MAX_RESTARTS && !(objective <= EXPLODED * spread * run.usualLoss());
  }

  private int wholeEpochs(double steps) {
    return (int)
        Math.min(Require.MAX_ARRAY_LENGTH, Math.ceil(steps / stepsPerEpoch) * stepsPerEpoch);
  }
}
