package io.halfspace.optim;

import io.halfspace.score.Parameters;
import java.util.Optional;

/** Mini-batch gradient descent, for a given number of steps. */
final class Descent implements Solver {

  /** The length of each step. */
  interface Pace {
    /** The learning rates at a step, counted from 0. */
    Preconditioner rates(int step);

    /** The schedule's factor on them. */
    double factor(int step);

    /** Whether a batch with this objective shows that the steps are too long to go on. */
    default boolean explodes(double objective) {
      return false;
    }

    /** See {@link Solver#publish}. */
    default void publish() {}

    /** Saves or loads what it remembers. */
    default void exchange(Exchange with) {}
  }

  private final Objective f;
  private final Parameters p;
  private final Batches batches;
  private final Update update;
  private final Pace pace;
  private int length;
  private final Parameters gradient;
  private int step;

  Descent(Objective f, Parameters p, Batches batches, Update update, Pace pace, int length) {
    this.f = f;
    this.p = p;
    this.batches = batches;
    this.update = update;
    this.pace = pace;
    this.length = length;
    gradient = p.zerosLike();
  }

  /** rows → batch → forward → loss → backward → regularizer → update. */
  @Override
  public Optional<Step> step() {
    if (step == length) {
      return Optional.empty();
    }
    Preconditioner rates = pace.rates(step);
    batches.next();
    double loss = f.data().mean(p, batches.order, batches.from, batches.to, gradient);
    double penalty = update.apply(f, p, gradient, rates, pace.factor(step));
    if (pace.explodes(loss + penalty)) {
      return Optional.empty();
    }
    step++;
    return Optional.of(new Step(loss + penalty, batches.to - batches.from));
  }

  /** Whether it took all its steps. */
  boolean isComplete() {
    return step == length;
  }

  @Override
  public StopReason reason() {
    return StopReason.STEP_LIMIT;
  }

  @Override
  public void publish() {
    pace.publish();
  }

  @Override
  public void exchange(Exchange with) {
    length = with.count("length", length, Integer.MAX_VALUE);
    step = with.count("step", step, length);
    with.parameters("parameters", p);
    update.exchange(with.part("update"));
    pace.exchange(with.part("pace"));
  }
}
