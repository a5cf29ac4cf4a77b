package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.objective.Curvature;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.objective.Geometry;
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

  /** A multiply-add through an index costs about as much as this many dense ones. */
  private static final int SPARSE_COST = 32;

  private final DataObjective f;
  private final Examples examples;
  private final Parameters p;
  private final boolean sparse;
  private final int usedColumns;
  private final int batchSize;
  private final Rule rule;
  private final double penaltyCurvature;

  StepSizer(SgdRecipe recipe, DataObjective f, Parameters p) {
    this.f = f;
    this.p = p;
    examples = f.data().examples();
    sparse = examples.profile().isSparse();
    int used = 0;
    for (double variance : examples.profile().statistics().variance()) {
      used += variance > 0 ? 1 : 0;
    }
    usedColumns = used;
    batchSize = Math.min(f.rows(), recipe.batchSize() > 0 ? recipe.batchSize() : chooseBatchSize());
    rule = recipe.rule() != null ? recipe.rule() : chooseRule();
    penaltyCurvature = Curvature.ofPenalty(f.regularizer().parts().rest(), p);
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

  /** Every step updates every weight, so a sparse batch grows until its non-zeros are as many. */
  private int chooseBatchSize() {
    double wanted = SgdRecipe.DEFAULT_BATCH_SIZE;
    if (sparse) {
      wanted = Math.max(wanted, usedColumns / examples.profile().nonZerosPerRow());
    }
    int batches = (int) Math.ceil(f.rows() / wanted);
    return (f.rows() - 1) / batches + 1;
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
    Geometry geometry = f.data().geometry(p);
    double beta = geometry.top() > 0 ? 1 - noise(geometry) / geometry.top() : 0;
    return new Rule.Momentum(Math.max(LEAST_MOMENTUM, Math.min(MOST_MOMENTUM, beta)));
  }

  /** The curvature that sampling a batch adds; uneven row weights make a batch count for less. */
  private double noise(Geometry geometry) {
    double[] weights = examples.weights();
    double unevenness =
        Vectors.dot(weights, weights) * weights.length / Math.pow(Vectors.sum(weights), 2);
    return batchSize == f.rows() ? 0 : 2 * unevenness * geometry.trace() / batchSize;
  }

  /** The rates for the parameters as they now are. */
  Rates rates() {
    Geometry geometry = f.data().geometry(p);
    return rule instanceof Rule.AdaGrad || rule instanceof Rule.Adam
        ? byDistance(geometry)
        : byCurvature(geometry);
  }

  /** The rate is 1 / curvature. Momentum lengthens the step, which only noise objects to. */
  private Rates byCurvature(Geometry geometry) {
    double loss = Curvature.ofLoss(f.data(), p);
    double memory = rule instanceof Rule.Momentum momentum ? 1 / (1 - momentum.beta()) : 1;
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
      rates[j] =
          geometry.trace() > 0 ? reach / Math.sqrt(geometry.trace() * geometry.units()[j]) : 0;
    }
    return new Rates(rates, Vectors.filled(p.bias().length, reach / 3));
  }
}
