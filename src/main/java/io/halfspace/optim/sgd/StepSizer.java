package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.objective.Curvature;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.Examples;
import io.halfspace.optim.objective.Geometry;
import io.halfspace.score.Parameters;

/**
 * Derives SGD's batch size, momentum and learning rates from the data, the loss and the penalty.
 * docs/training.md explains each rule.
 */
final class StepSizer {
  static final double NOISE = Double.parseDouble(System.getProperty("noise", "1"));
  static final double TOP = Double.parseDouble(System.getProperty("top", "1"));
  static final double MAXB = Double.parseDouble(System.getProperty("maxb", "0.98"));
  static final double MINB = Double.parseDouble(System.getProperty("minb", "0.9"));
  static final double SB = Double.parseDouble(System.getProperty("sb", "1"));
  static final double SN = Double.parseDouble(System.getProperty("sn", "1"));
  static final double ADAM = Double.parseDouble(System.getProperty("adam", "1"));

  private final DataObjective f;
  private final Parameters p;
  private final int batchSize;
  private final Rule rule;
  private final double penaltyCurvature;

  StepSizer(SgdRecipe recipe, DataObjective f, Parameters p) {
    this.f = f;
    this.p = p;
    batchSize = Math.min(f.rows(), recipe.batchSize() > 0 ? recipe.batchSize() : chooseBatchSize());
    rule = recipe.rule() != null ? recipe.rule() : chooseRule();
    penaltyCurvature =
        Curvature.ofPenalty(
            f.regularizer().parts().rest(), p.weights().length == 0 ? 0 : p.weights()[0].length);
  }

  int batchSize() {
    return batchSize;
  }

  Rule rule() {
    return rule;
  }

  /** The multiply-adds in one forward product. */
  double workPerStep() {
    Examples examples = f.data().examples();
    double perRow = isSparse() ? 16 * examples.profile().nonZerosPerRow() : usedColumns();
    return (double) batchSize * (perRow + 64) * (examples.classes() + 2);
  }

  boolean isSparse() {
    return f.data().examples().profile().isSparse();
  }

  private int usedColumns() {
    int used = 0;
    for (double variance : f.data().examples().profile().statistics().variance()) {
      used += variance > 0 ? 1 : 0;
    }
    return used;
  }

  /** Every step updates every weight, so a sparse batch grows until its non-zeros are as many. */
  private int chooseBatchSize() {
    double wanted = SgdRecipe.DEFAULT_BATCH_SIZE;
    if (isSparse()) {
      wanted =
          Math.max(wanted, SB * usedColumns() / f.data().examples().profile().nonZerosPerRow());
    }
    int batches = (int) Math.ceil(f.rows() / wanted);
    return (f.rows() - 1) / batches + 1;
  }

  /** As much momentum as lets the step grow until noise, not correlation, is what limits it. */
  private Rule chooseRule() {
    Geometry geometry = f.data().geometry(p);
    if (isSparse() && f.regularizer().parts().l1() == 0 && System.getProperty("sm") == null) {
      return new Rule.Plain();
    }
    double beta = geometry.top() > 0 ? 1 - noise(geometry) / (TOP * geometry.top()) : 0;
    return new Rule.Momentum(batchSize == f.rows() ? MINB : Math.max(MINB, Math.min(MAXB, beta)));
  }

  /** The curvature that sampling a batch adds; uneven row weights make a batch count for less. */
  private double noise(Geometry geometry) {
    double[] weights = f.data().examples().weights();
    double unevenness =
        Vectors.dot(weights, weights) * weights.length / Math.pow(Vectors.sum(weights), 2);
    return batchSize == f.rows() ? 0 : NOISE * unevenness * geometry.trace() / batchSize;
  }

  /** The rates for the parameters as they now are. */
  Rates rates() {
    Geometry geometry = f.data().geometry(p);
    double lossCurvature = Curvature.ofLoss(f.data(), p);
    double[] rates = new double[geometry.units().length];
    if (rule instanceof Rule.AdaGrad || rule instanceof Rule.Adam) {
      // These move each weight by about the rate, whatever the gradient's size.
      double perStep =
          ADAM * (rule instanceof Rule.Adam ? 0.3 : 3) * Math.sqrt(Math.min(1, batchSize / 256.0));
      for (int j = 0; j < rates.length; j++) {
        rates[j] =
            perStep
                / Math.sqrt(Math.max(Double.MIN_NORMAL, geometry.trace() * geometry.units()[j]));
      }
      return new Rates(rates, Vectors.filled(p.bias().length, perStep / 3));
    }
    // Momentum averages the gradient, which tames curvature but not noise.
    double memory = rule instanceof Rule.Momentum momentum ? 1 / (1 - momentum.beta()) : 1;
    double stiffness =
        lossCurvature * (TOP * geometry.top() + memory * noise(geometry)) * (isSparse() ? SN : 1);
    for (int j = 0; j < rates.length; j++) {
      double curvature = stiffness * geometry.units()[j] + penaltyCurvature;
      rates[j] = curvature > 0 ? 1 / curvature : 0;
    }
    double biasStiffness =
        lossCurvature * (Math.max(2, Math.min(memory, geometry.top())) + memory / batchSize * 4);
    return new Rates(rates, Vectors.filled(p.bias().length, 1 / biasStiffness));
  }
}
