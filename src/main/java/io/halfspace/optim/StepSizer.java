package io.halfspace.optim;

import io.halfspace.score.Parameters;

/** Derives SGD's batch size, momentum and learning rates from the objective's curvature. */
final class StepSizer {
  private static final double MOMENTUM = 0.9;

  /** Under L1, a weight stays at zero only if its averaged gradient is quiet. */
  private static final double L1_MOMENTUM = 0.98;

  /** A sample shows the eigenvalues that are left no more finely than this share of the first. */
  private static final double LEAST_LEVEL = 1.0 / 256;

  /** An update rule is probed with so many steps of a steady gradient. */
  private static final int PROBE_STEPS = 100;

  /** How far a rule that ignores the gradient's size moves a row's scores in a step. */
  private static final double REACH = 0.3;

  final int batchSize;
  final UpdateRule rule;

  /** How many steps a gradient keeps acting for. */
  final double memory;

  private final Objective f;
  private final Parameters p;
  private final double penalty;
  private final int components;
  private final boolean sampled;
  private final boolean ignoresSize;

  /** The mean square of the row weights: uneven ones make a batch count for less. */
  private final double unevenness;

  private Moments moments;

  StepSizer(Sgd recipe, Objective f, Parameters p) {
    this.f = f;
    this.p = p;
    batchSize = Math.min(f.rows(), recipe.batchSize.orElseGet(() -> chooseBatchSize(f)));
    sampled = batchSize < f.rows();
    rule = recipe.rule.orElse(UpdateRule.momentum(sampled && f.l1() > 0 ? L1_MOMENTUM : MOMENTUM));
    memory = steadyGain(rule, 1);
    ignoresSize = steadyGain(rule, 100) < memory / 10;
    penalty = f.curvature(p).ofPenalty();
    // A rule that was asked for gets the gradient as it is, and L1 needs a step for each weight.
    // Otherwise each principal component costs a step as much as a row.
    components = recipe.rule.isPresent() || f.l1() > 0 || f.data().x.isSparse() ? 0 : batchSize / 4;
    unevenness = f.data().unevenness();
  }

  /** A step updates every weight, so a sparse batch grows until its products cost as much. */
  private static int chooseBatchSize(Objective f) {
    double balanced = 8 * f.data().x.varyingColumns() / f.data().x.costPerRow();
    double wanted = Math.max(Sgd.BATCH_SIZE, Math.min(balanced, f.rows() / 16.0));
    return (f.rows() - 1) / (int) Math.ceil(f.rows() / wanted) + 1;
  }

  private static double steadyGain(UpdateRule rule, double size) {
    double[][] memory = new double[rule.slots()][1];
    double[] gain = {1};
    double[] direction = new double[1];
    for (int step = 1; step <= PROBE_STEPS; step++) {
      direction[0] = size;
      rule.apply(direction, gain, memory, step);
    }
    double steady = gain[0] * direction[0] / size;
    return steady > 0 ? steady : 1;
  }

  private Moments moments() {
    if (moments == null || !f.scoreFunction().isLinear()) {
      // A step of its own size for each rare feature would be all noise.
      Spectrum spectrum =
          f.scoreFunction().isLinear() && f.data().x.isSparse()
              ? Spectrum.probe(f.data(), Parameters.zeros(1, f.features()), null)
              : f.curvature(p).ofFeatures();
      moments = Moments.of(spectrum, components, LEAST_LEVEL);
    }
    return moments;
  }

  /** Noise keeps the rate below rows per batch / trace, so noisier data needs more steps. */
  double stepsForNoise() {
    return moments().trace() * moments().level() * Sgd.BATCH_SIZE / batchSize;
  }

  /** Roughly the multiply-adds of one step's forward pass and update. */
  double workPerStep() {
    return f.data().workPerPass() * batchSize / f.rows()
        + 8.0 * f.data().x.varyingColumns() * (f.classes() + 2);
  }

  /** The rates for a loss of this curvature: 1 / curvature, where sampling adds to that. */
  Preconditioner rates(double loss) {
    Moments features = moments();
    if (ignoresSize) {
      return byDistance(features);
    }
    // Momentum lengthens the step, which only noise objects to.
    double noise = sampled ? 2 * memory * unevenness / batchSize : 0;
    // The last component is the least well found, so those after it may be somewhat stronger.
    double top = features.strong().length > 0 ? 2 : 1;
    return new Preconditioner(
        features,
        loss * (top + noise * features.trace()),
        penalty,
        1 / (loss * (Math.max(2, memory) + 2 * noise)));
  }

  /** Such rules move each weight by about its rate, so the rate is a distance in weight space. */
  private Preconditioner byDistance(Moments features) {
    double reach = REACH / memory * Math.sqrt(Math.min(1, (double) batchSize / Sgd.BATCH_SIZE));
    double rowLength = Math.sqrt(features.trace() * features.level());
    double[] rates = new double[features.sizes().length];
    for (int j = 0; j < rates.length; j++) {
      // A strong penalty keeps the weights within gradient / curvature of zero.
      double size = Math.sqrt(features.sizes()[j]);
      rates[j] = reach / (rowLength * size + penalty / size);
    }
    return new Preconditioner(rates, reach / 3);
  }
}
