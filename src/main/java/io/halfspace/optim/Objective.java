package io.halfspace.optim;

import io.halfspace.data.Dataset;
import io.halfspace.loss.Loss;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.optim.objective.DataObjective;
import io.halfspace.optim.objective.DataTerm;
import io.halfspace.optim.objective.Examples;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;

/**
 * f(W, b) = Σ v<sub>i</sub>·loss(scores(x<sub>i</sub>), y<sub>i</sub>) / Σ v<sub>i</sub> + R(W),
 * where v are the row weights. An objective keeps buffers, so one thread uses it at a time.
 */
public sealed interface Objective permits DataObjective {
  /** The objective on the rows as they are, with no scaling, in double precision. */
  static Objective of(Dataset<?> data, ScoreFunction score, Loss loss, Regularizer regularizer) {
    Examples examples = Examples.unscaled(data, Team.ofAllCores());
    return new DataObjective(new DataTerm(examples, score, loss, true), regularizer);
  }

  /** The number of rows. */
  int rows();

  /** f over all rows. */
  double value(Parameters p);

  /** Returns f over all rows, and overwrites {@code gradient} with its derivative. */
  double gradient(Parameters p, Parameters gradient);

  /** The same for the estimate of f from a mini-batch of row numbers. */
  double gradient(Parameters p, int[] batch, Parameters gradient);
}
