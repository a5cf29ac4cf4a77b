package io.halfspace.optim;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;

/** The course of one training run, as data. Training losses include the penalty. */
public final class History {
  private static final int EPOCH_FIGURES = 6;

  private final double initialLoss;
  private final double[] batchLosses;
  private final List<Epoch> epochs;
  private final StopReason stopReason;

  /**
   * One pass over the training rows, or one iteration of L-BFGS. The training figures are averaged
   * over the epoch's batches as they went by; the validation figures are those at its end.
   *
   * @param number counted from 1
   * @param steps the steps taken since training began
   * @param loss the objective
   * @param accuracy the share of training rows classified correctly
   * @param validationLoss the mean loss without the penalty, if there are validation rows
   * @param validationAccuracy the share of validation rows classified correctly, if there are any
   */
  public record Epoch(
      int number,
      int steps,
      double loss,
      double accuracy,
      OptionalDouble validationLoss,
      OptionalDouble validationAccuracy) {
    @Override
    public String toString() {
      String training =
          Text.format("epoch %d: loss %.4f, accuracy %.1f%%", number, loss, 100 * accuracy);
      return validationLoss.isEmpty()
          ? training
          : training
              + Text.format(
                  "; validation loss %.4f, accuracy %.1f%%",
                  validationLoss.getAsDouble(), 100 * validationAccuracy.orElseThrow());
    }
  }

  History(double initialLoss, double[] batchLosses, List<Epoch> epochs, StopReason stopReason) {
    this.initialLoss = initialLoss;
    this.batchLosses = batchLosses.clone();
    this.epochs = List.copyOf(epochs);
    this.stopReason = Objects.requireNonNull(stopReason, "stopReason");
  }

  /** The history of a model that was not trained here: no steps, and an initial loss of NaN. */
  public static History empty() {
    return new History(Double.NaN, new double[0], List.of(), StopReason.NONE);
  }

  /** The objective over all training rows before the first step. */
  public double initialLoss() {
    return initialLoss;
  }

  /** The objective of each step's batch, before that step. */
  public double[] batchLosses() {
    return batchLosses.clone();
  }

  /** Each epoch; the last may be cut short. */
  public List<Epoch> epochs() {
    return epochs;
  }

  /** The loss of each epoch, ready for a chart. */
  public double[] epochLosses() {
    return epochs.stream().mapToDouble(Epoch::loss).toArray();
  }

  /** The number of steps taken. */
  public int steps() {
    return batchLosses.length;
  }

  /** Why training ended. */
  public StopReason stopReason() {
    return stopReason;
  }

  @Override
  public String toString() {
    return epochs.isEmpty()
        ? "no steps, " + stopReason
        : Text.format(
            "%s after %d steps in %d epochs; loss from %.4f to %.4f",
            stopReason, steps(), epochs.size(), initialLoss, epochs.getLast().loss());
  }

  /**
   * What a model file keeps of it.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public State state() {
    return new State()
        .put("initialLoss", initialLoss)
        .put("stopReason", stopReason)
        .put("batchLosses", batchLosses)
        .put("epochs", epochs.stream().map(History::figures).toArray(double[][]::new));
  }

  private static double[] figures(Epoch epoch) {
    return new double[] {
      epoch.number(),
      epoch.steps(),
      epoch.loss(),
      epoch.accuracy(),
      epoch.validationLoss().orElse(Double.NaN),
      epoch.validationAccuracy().orElse(Double.NaN)
    };
  }

  /**
   * The history that gave this state.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static History restore(State saved) {
    List<Epoch> epochs = new ArrayList<>();
    for (double[] figures : saved.matrix("epochs")) {
      Require.that(figures.length == EPOCH_FIGURES, "an epoch has %d figures", figures.length);
      boolean validated = !Double.isNaN(figures[5]);
      epochs.add(
          new Epoch(
              (int) figures[0],
              (int) figures[1],
              figures[2],
              figures[3],
              validated ? OptionalDouble.of(figures[4]) : OptionalDouble.empty(),
              validated ? OptionalDouble.of(figures[5]) : OptionalDouble.empty()));
    }
    return new History(
        saved.number("initialLoss"),
        saved.vector("batchLosses"),
        epochs,
        saved.constant("stopReason", StopReason.class));
  }
}
