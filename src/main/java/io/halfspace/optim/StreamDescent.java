package io.halfspace.optim;

import io.halfspace.internal.Text;
import io.halfspace.score.Parameters;
import java.util.Optional;
import java.util.OptionalDouble;

/** SGD on rows that arrive one batch at a time. The update rule's memory carries over. */
final class StreamDescent implements Optimizer {
  private static final int BATCH_SIZE = 16;

  /** With no end in sight, the self-tuned rate falls as 1/√t once this many rows have been seen. */
  private static final double ROWS_AT_FULL_RATE = 1000;

  /** Step t weighs t to this power, so the mean is mostly of the last tenth of the rows. */
  private static final int RECENCY = 8;

  /** Parameters that are not zero at the start count as learned from this many rows. */
  private static final int WARM_START_ROWS = 1000;

  private final Sgd recipe;
  private final UpdateRule rule;
  private Update update;
  private Parameters lag;
  private double rowsInMean;
  private long rowsSeen;
  private int steps;

  StreamDescent(Sgd recipe) {
    this.recipe = recipe;
    rule = recipe.rule.orElse(UpdateRule.plain());
  }

  @Override
  public StopReason minimize(Objective f, Parameters p, Run run) {
    int size = Math.min(f.rows(), recipe.batchSize.orElse(BATCH_SIZE));
    int length = Batches.perEpoch(f.rows(), size);
    Descent.Pace pace =
        recipe.rate.isPresent()
            ? recipe.fixedPace(p, steps, Integer.MAX_VALUE)
            : selfTuned(f, p, size);
    run.describe(
        "online sgd, " + Text.describe(rule),
        OptionalDouble.of(pace.rates(0).smallestRate()),
        size);
    Update kept = update == null ? new Update(rule, p) : update;
    update = null; // after a failure, the gradients that led to it are forgotten
    Batches batches = new Batches(run, f.rows(), size, recipe.rate.isEmpty());
    if (recipe.rate.isPresent()) {
      run.drive(new Descent(f, p, batches, kept, pace, length));
    } else {
      rowsInMean = lag != null ? rowsInMean : p.isZero() ? 0 : WARM_START_ROWS;
      Parameters last = p.copy();
      last.add(1, lag == null ? p.zerosLike() : lag);
      run.drive(averaging(new Descent(f, last, batches, kept, pace, length), last, p));
      last.add(-1, p);
      lag = last;
    }
    update = kept;
    rowsSeen += f.rows();
    steps = (int) Math.min(Integer.MAX_VALUE / 2, (long) steps + length);
    return run.stopRequest().orElse(StopReason.NONE);
  }

  private Descent.Pace selfTuned(Objective f, Parameters p, int size) {
    Preconditioner rates =
        new StepSizer(recipe.withBatchSize(size).withUpdateRule(rule), f, p, true).rates(1);
    return new Descent.Pace() {
      @Override
      public Preconditioner rates(int step) {
        return rates;
      }

      @Override
      public double factor(int step) {
        return 1 / Math.sqrt(1 + (rowsSeen + (double) step * size) / ROWS_AT_FULL_RATE);
      }
    };
  }

  /**
   * A stream has no end at which the rate falls to zero, so the last step is noisy; a mean is not.
   */
  private Solver averaging(Solver descent, Parameters last, Parameters mean) {
    return new Solver() {
      @Override
      public Optional<Step> step() {
        Optional<Step> step = descent.step();
        if (step.isPresent()) {
          double kept = Math.pow(rowsInMean / (rowsInMean + step.get().rows()), RECENCY + 1);
          rowsInMean += step.get().rows();
          mean.add(kept - 1, mean);
          mean.add(1 - kept, last);
        }
        return step;
      }

      @Override
      public StopReason reason() {
        return descent.reason();
      }

      /** Keeps the exact zeros that L1 has left in the last weights. */
      @Override
      public void publish() {
        for (int c = 0; c < last.weights().length; c++) {
          for (int j = 0; j < last.weights()[c].length; j++) {
            mean.weights()[c][j] = last.weights()[c][j] == 0 ? 0 : mean.weights()[c][j];
          }
        }
      }
    };
  }
}
