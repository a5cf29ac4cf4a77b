package io.halfspace.optim.sgd;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/** One step after another: gradient of a batch → regularizer → update. Holds a run's state. */
final class Descent implements Stepper {
  private final Parameters p;
  private final Parameters gradient;
  private final Rule rule;

  /** Null if there is none. */
  private final Preconditioner preconditioner;

  /** What the rule remembers for each row of W, and last for the bias. */
  private final double[][][] state;

  private final double[] penalties;
  private int steps;

  Descent(Parameters p, Rule rule) {
    this(p, rule, null);
  }

  Descent(Parameters p, Rule rule, Preconditioner preconditioner) {
    this.preconditioner = preconditioner;
    this.p = p;
    this.rule = rule;
    gradient = p.zerosLike();
    penalties = new double[p.weights().length];
    state = new double[penalties.length + 1][][];
    for (int c = 0; c < penalties.length; c++) {
      state[c] = new double[rule.slots()][p.weights()[c].length];
    }
    state[penalties.length] = new double[rule.slots()][p.bias().length];
  }

  @Override
  public double step(DataObjective f, int[] order, int from, int to, Rates rates, double factor) {
    double dataLoss = f.data().overBatch(p, order, from, to, gradient);
    Regularizer.Parts parts = f.regularizer().parts();
    steps++;
    Team.RangeTask update =
        (first, last, worker) -> {
          for (int c = first; c < last; c++) {
            penalties[c] = f.regularizer().value(p.weights()[c]);
            parts.rest().addGradient(p.weights()[c], gradient.weights()[c]);
          }
          if (preconditioner != null) {
            preconditioner.apply(gradient.weights(), first, last, worker);
          }
          for (int c = first; c < last; c++) {
            rule.apply(
                p.weights()[c],
                gradient.weights()[c],
                state[c],
                rates.weights(),
                factor,
                parts.l1(),
                steps);
            Arrays.fill(gradient.weights()[c], 0);
          }
        };
    if (preconditioner == null) {
      f.data().forWeightRows(p, update);
    } else {
      f.data().examples().team().forRanges(penalties.length, preconditioner.rowsPerTask(), update);
    }
    rule.apply(p.bias(), gradient.bias(), state[penalties.length], rates.bias(), factor, 0, steps);
    Arrays.fill(gradient.bias(), 0);
    return dataLoss + Vectors.sum(penalties);
  }

  /** Forgets earlier gradients, as after a failed step. */
  void forget() {
    steps = 0;
    gradient.set(gradient.zerosLike());
    for (double[][] slots : state) {
      for (double[] slot : slots) {
        Arrays.fill(slot, 0);
      }
    }
  }
}
