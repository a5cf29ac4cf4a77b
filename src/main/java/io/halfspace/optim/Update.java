package io.halfspace.optim;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Parameters;
import java.util.Arrays;

/** The second half of a step: regularizer → update rule → L1's soft threshold. */
final class Update {
  private final UpdateRule rule;

  /** What the rule remembers for each row of W, and last for the bias. */
  private final double[][][] memory;

  private final double[] penalties;
  private final double[] biasGain;
  private final double[] biasRates;
  private double[][] gains = new double[0][];
  private Preconditioner.Scratch scratch;
  private int steps;

  Update(UpdateRule rule, Parameters p) {
    this(rule, p, 0);
  }

  /** For a run that has taken some steps; the caller fills in the {@link #memory}. */
  Update(UpdateRule rule, Parameters p, int steps) {
    this.steps = steps;
    this.rule = rule;
    penalties = new double[p.weights().length];
    memory = new double[penalties.length + 1][][];
    for (int c = 0; c < penalties.length; c++) {
      memory[c] = new double[rule.slots()][p.weights()[c].length];
    }
    memory[penalties.length] = new double[rule.slots()][p.bias().length];
    biasGain = Vectors.filled(p.bias().length, 1);
    biasRates = biasGain.clone();
  }

  /** What the rule remembers for a row of W, or after the last row for the bias. */
  double[][] memory(int row) {
    return memory[row];
  }

  void exchange(Exchange with) {
    int rows = penalties.length;
    steps = with.count("steps", steps, Integer.MAX_VALUE);
    with.rows(
        "weights", Arrays.stream(memory, 0, rows).flatMap(Arrays::stream).toArray(double[][]::new));
    with.rows("bias", memory[rows]);
  }

  /** Steps against the data's gradient, which it clears, and returns the penalty from before. */
  double apply(Objective f, Parameters p, Parameters gradient, Preconditioner by, double factor) {
    Team team = f.data().x.team();

    if (gains.length < team.size()) {
      gains = new double[team.size()][];
      scratch = new Preconditioner.Scratch(f.data(), p);
    }
    steps++;
    double[][] w = p.weights();
    double[][] g = gradient.weights();
    team.forRanges(
        w.length,
        scratch.grain,
        (first, last, worker) -> {
          if (gains[worker] == null) {
            gains[worker] = Vectors.filled(by.rates.length, 1);
          }
          for (int c = first; c < last; c++) {
            penalties[c] = f.addSmoothPenalty(w[c], g[c]);
          }
          by.shrink(g, first, last, scratch.of(worker));
          for (int c = first; c < last; c++) {
            rule.apply(g[c], gains[worker], memory[c], steps);
            descend(w[c], g[c], gains[worker], by.rates, factor, f.l1());
          }
        });
    rule.apply(gradient.bias(), biasGain, memory[w.length], steps);
    descend(p.bias(), gradient.bias(), biasGain, biasRates, factor * by.biasRate, 0);
    return Vectors.sum(penalties);
  }

  private static void descend(
      double[] w, double[] direction, double[] gain, double[] rates, double factor, double l1) {
    for (int j = 0; j < w.length; j++) {
      w[j] -= factor * rates[j] * gain[j] * direction[j];
    }
    for (int j = 0; l1 > 0 && j < w.length; j++) {
      w[j] = softThreshold(w[j], factor * rates[j] * gain[j] * l1);
    }
    Arrays.fill(direction, 0);
  }

  /** Moves w towards zero by the threshold, but not past it. */
  static double softThreshold(double w, double threshold) {
    return w - Math.max(-threshold, Math.min(threshold, w));
  }
}
