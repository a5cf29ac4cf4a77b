package io.halfspace.optim;

import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;

/** The textbook's SGD on a stream. The update rule's memory and the schedule carry on. */
final class StreamDescent extends OnlineDescent {
  StreamDescent(Sgd recipe) {
    super(recipe, 1 + recipe.rule.orElseThrow().slots());
  }

  @Override
  public boolean isTextbook() {
    return true;
  }

  @Override
  public History learn(Objective f, int[] slots, double initialLoss, Run.Host host) {
    Parameters p =
        f.scoreFunction().isLinear()
            ? Parameters.zeros(f.classes(), slots.length)
            : rawParameters();
    int size = Math.min(f.rows(), recipe.batchSize.orElseThrow());
    int length = Batches.perEpoch(f.rows(), size);
    int first = (int) Math.min(steps(), Integer.MAX_VALUE - 1 - length);
    Update update = new Update(recipe.rule.orElseThrow(), p, first);
    exchange(p, update, false);
    Run run = Run.start(f, p, host);
    run.describe(toString(), recipe.rate, size);
    Descent.Pace pace = recipe.fixedPace(p, first, Integer.MAX_VALUE);
    run.drive(new Descent(f, p, new Batches(run, f.rows(), size, false), update, pace, length));
    History history = run.finish(run.stopRequest().orElse(StopReason.NONE));
    exchange(p, update, true);
    tallies = tallies.plus(history.steps(), Vectors.sum(f.data().x.weights()), 0);
    return history;
  }

  /** Copies the weights and the rule's memory out of the slots, or {@code back} into them. */
  private void exchange(Parameters p, Update update, boolean back) {
    int rows = p.weights().length;
    for (int c = 0; c <= rows; c++) {
      boolean bias = c == rows;
      for (int k = 0; k <= update.memory(c).length; k++) {
        double[] row = k > 0 ? update.memory(c)[k - 1] : bias ? p.bias() : p.weights()[c];
        for (int j = 0; j < row.length; j++) {
          double[] kept = at(bias ? BIAS : j).values[k];
          if (back) {
            kept[bias ? j : c] = row[j];
          } else {
            row[j] = kept[bias ? j : c];
          }
        }
      }
    }
  }

  @Override
  double[] served(Coordinate copy, Regularizer regularizer) {
    return copy.weights();
  }

  @Override
  public String toString() {
    return "online " + recipe.describe(recipe.rule.orElseThrow());
  }
}
