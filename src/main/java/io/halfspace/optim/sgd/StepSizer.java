package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.objective.Curvature;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.objective.Geometry;
import io.halfspace.optim.objective.Spectrum;
import io.halfspace.score.Parameters;

/**
 * Derives SGD's batch size, momentum and learning rates from the data, the loss and the penalty.
 * docs/training.md explains each rule.
 */
final class StepSizer {
  private static final double LEAST_MOMENTUM = 0.9;
  private static final double MOST_MOMENTUM = 0.95;

  /** Under L1, a weight stays at zero only if its averaged gradient is quiet. */
  private static final double L1_MOMENTUM = 0.98;

  /** With many classes, sparse rows that share a column pull on different rows of W. */
  private static final double MOST_SPARSE_BOLDNESS = 3;

  private static final double KINK_BOLDNESS = 3;

  /** Preconditioning costs as much as a batch of this size. */
  private static final int LEAST_PRECONDITIONED_BATCH = 64;

  // Beyond this size a sparse batch grows only while an epoch keeps so many steps.
  private static final int LARGE_BATCH = 4096;
  private static final int LEAST_STEPS_PER_EPOCH = 16;

  /** A multiply-add through an index costs about as much as this many dense ones. */
  private static final int SPARSE_COST = 32;

  private final DataObjective f;
  private final Examples examples;
  private final Parameters p;
  private final boolean sparse;
  private final boolean sparseSteps;
  private final int usedColumns;
  private final int batchSize;
  private final boolean sampled;
  private final Rule rule;

  /** Null unless the steps are preconditioned. */
  private final Spectrum spectrum;

  private final double penaltyCurvature;
  private double kinkBoldness = 1;

  /** The mean square of the row weights, in units of their mean. */
  private final double unevenness;

  /** With {@code stream}, the rows at hand are a sample of many more. */
  StepSizer(SgdRecipe recipe, DataObjective f, Parameters p, boolean stream) {
    this.f = f;
    this.p = p;
    examples = f.data().examples();
    sparse = examples.profile().isSparse();
    usedColumns = examples.profile().varyingColumns();
    sparseSteps = f.data().score().isLinear() && recipe.descendsSparsely(examples, f.regularizer());
    double[] shares = examples.weights().clone();
    Vectors.scale(1 / Vectors.sum(shares), shares);
    unevenness = Vectors.dot(shares, shares) * shares.length;
    batchSize = batchSize(recipe, examples);
    sampled = stream || batchSize < f.rows();
    penaltyCurvature = Curvature.ofPenalty(f.regularizer(), p);
    // An update rule that was asked for is applied to the gradient as it is.
    spectrum =
        recipe.rule() == null
                && f.regularizer().parts().l1() == 0
                && batchSize >= LEAST_PRECONDITIONED_BATCH
            ? f.data().spectrum(p).filter(this::keepsItsShape).orElse(null)
            : null;
    rule = recipe.rule() != null ? recipe.rule() : chooseRule();
  }

  /**
   * Whether the rates undo the features' units, as preconditioning assumes, despite the penalty.
   */
  private boolean keepsItsShape(Spectrum candidate) {
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (double unit : candidate.rest().units()) {
      least = Math.min(least, unit);
      most = Math.max(most, unit);
    }
    return penaltyCurvature * (1 / least - 1 / most)
        <= 0.1 * candidate.rest().top() / examples.classes();
  }

  private Geometry geometry() {
    return spectrum != null ? spectrum.rest() : f.data().geometry(p);
  }

  /**
   * Noise keeps the rate below rows per batch / trace, so noisier data needs as many more steps.
   */
  double stepsForNoise() {
    return sparse ? 0 : geometry().trace() * SgdRecipe.DEFAULT_BATCH_SIZE / batchSize;
  }

  Stepper newStepper() {
    if (sparseSteps) {
      return new SparseDescent(p, Vectors.isZero(p.weights()) ? 0 : f.penalty(p), penaltyCurvature);
    }
    return new Descent(p, rule, spectrum == null ? null : new Preconditioner(spectrum, examples));
  }

  boolean isPreconditioned() {
    return spectrum != null;
  }

  int batchSize() {
    return batchSize;
  }

  Rule rule() {
    return rule;
  }

  /** Roughly the multiply-adds of one forward pass. */
  double workPerStep() {
    double perRow = sparse ? SPARSE_COST * examples.profile().nonZerosPerRow() : usedColumns;
    return (batchSize * (perRow + DataTerm.LOSS_COST) + 8.0 * usedColumns)
        * (examples.classes() + 2);
  }

  /** A step may update every weight, so a sparse batch grows until its non-zeros are as many. */
  static int batchSize(SgdRecipe recipe, Examples examples) {
    if (recipe.batchSize() > 0) {
      return Math.min(examples.size(), recipe.batchSize());
    }
    double wanted = SgdRecipe.DEFAULT_BATCH_SIZE;
    if (examples.profile().isSparse()) {
      wanted =
          Math.max(
              wanted, examples.profile().varyingColumns() / examples.profile().nonZerosPerRow());
      wanted = Math.min(wanted, Math.max(LARGE_BATCH, examples.size() / LEAST_STEPS_PER_EPOCH));
    }
    int batches = (int) Math.ceil(examples.size() / wanted);
    return (examples.size() - 1) / batches + 1;
  }

  /** As much momentum as lets the step grow until noise, not correlation, is what limits it. */
  private Rule chooseRule() {
    if (batchSize < f.rows() && f.regularizer().parts().l1() > 0) {
      return new Rule.Momentum(L1_MOMENTUM);
    } else if (batchSize == f.rows()) {
      return new Rule.Momentum(LEAST_MOMENTUM);
    } else if (sparse) {
      return new Rule.Plain();
    }
    Geometry geometry = geometry();
    double beta = geometry.top() > 0 ? 1 - noise(geometry) / geometry.top() : 0;
    return new Rule.Momentum(
        Math.max(LEAST_MOMENTUM, Math.min(MOST_MOMENTUM, Math.rint(100 * beta) / 100)));
  }

  /** The curvature that sampling a batch adds; uneven row weights make a batch count for less. */
  private double noise(Geometry geometry) {

    return sampled ? 2 * unevenness * geometry.trace() / batchSize : 0;
  }

  /**
   * A loss with kinks cannot explode, so once the first large gradients are past it gains from
   * longer steps.
   */
  void leaveTheStartBehind() {
    kinkBoldness = sparse || f.data().loss().isSmooth() ? 1 : KINK_BOLDNESS;
  }

  /**
   * How much of the smooth penalty so many steps at the full rate could remove; 1 if it has none.
   */
  double shareShrunk(double steps) {
    return penaltyCurvature > 0
        ? -Math.expm1(-2 * penaltyCurvature * rates().typical() * memory() * steps)
        : 1;
  }

  /** How many steps a gradient keeps acting for. */
  double memory() {
    return rule instanceof Rule.Momentum momentum ? 1 / (1 - momentum.beta()) : 1;
  }

  /** The rates for the parameters as they now are. */
  Rates rates() {
    Geometry geometry = geometry();
    return rule instanceof Rule.AdaGrad || rule instanceof Rule.Adam
        ? byDistance(geometry)
        : byCurvature(geometry);
  }

  /** The rate is 1 / curvature. Momentum lengthens the step, which only noise objects to. */
  private Rates byCurvature(Geometry geometry) {
    double loss = Curvature.ofLoss(f.data(), p) / kinkBoldness;
    double memory = memory();
    double boldness =
        sparse && memory == 1 ? Math.min(MOST_SPARSE_BOLDNESS, examples.classes() / 2.0) : 1;
    double data = loss * (geometry.top() + memory * noise(geometry)) / boldness;
    double[] rates = new double[geometry.units().length];
    for (int j = 0; j < rates.length; j++) {
      double curvature = data * geometry.units()[j] + penaltyCurvature;
      rates[j] = curvature > 0 ? 1 / curvature : 0;
    }
    // The bias is a column of ones that the penalty does not reach.
    double bias = loss * (Math.max(2, Math.min(memory, geometry.top())) + 4 * memory / batchSize);
    return new Rates(
        rates, Vectors.filled(p.bias().length, 1 / (sparse ? Math.max(bias, data) : bias)));
  }

  /** These rules move each weight by about its rate, so the rate is a distance in weight space. */
  private Rates byDistance(Geometry geometry) {
    double reach =
        (rule instanceof Rule.Adam ? 0.3 : 3)
            * Math.sqrt(Math.min(1, (double) batchSize / SgdRecipe.DEFAULT_BATCH_SIZE));
    double[] rates = new double[geometry.units().length];
    for (int j = 0; j < rates.length; j++) {
      // A strong penalty keeps the weights within gradient / curvature of zero.
      double size = Math.sqrt(geometry.units()[j]);
      rates[j] =
          geometry.trace() > 0
              ? reach / (Math.sqrt(geometry.trace()) * size + penaltyCurvature / size)
              : 0;
    }
    return new Rates(rates, Vectors.filled(p.bias().length, reach / 3));
  }
}
