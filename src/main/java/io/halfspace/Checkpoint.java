package io.halfspace;

import io.halfspace.internal.Require;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A fit between two epochs. It gives the classifier as it is now, and {@code ModelFile.save} writes
 * it so that the fit can be resumed. Neither changes a bit of the result, and nothing is copied
 * until it is asked for, so a checkpoint serves only until its listener returns.
 */
public final class Checkpoint {
  /** Null once the fit has gone on. */
  private Training<?> training;

  /** Stands for a checkpoint listener in a plan, until a fit has checkpoints to give it. */
  record Watcher(CheckpointListener listener) implements Listener {
    @Override
    public Decision afterEpoch(History.Epoch epoch) {
      throw new IllegalStateException("Only fit gives checkpoints");
    }

    Listener of(Training<?> training) {
      return epoch -> {
        Checkpoint now = new Checkpoint(training);
        try {
          return listener.afterEpoch(epoch, now);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        } finally {
          now.training = null;
        }
      };
    }
  }

  private Checkpoint(Training<?> training) {
    this.training = training;
  }

  /**
   * A classifier of its own, with this epoch's weights and the history so far.
   *
   * @throws IllegalStateException if the listener has returned
   */
  public Classifier<?> classifier() {
    return training().snapshot();
  }

  /** The same, for labels of this type. */
  @SuppressWarnings("unchecked")
  public <L> Classifier<L> classifier(Class<L> labelType) {
    Classifier<?> classifier = classifier();
    for (Object label : classifier.classes()) {
      Require.that(
          labelType.isInstance(label),
          "The label %s is not of type %s; ask for %s.class",
          label,
          labelType.getSimpleName(),
          label.getClass().getSimpleName());
    }
    return (Classifier<L>) classifier;
  }

  Training<?> training() {
    if (training == null) {
      throw new IllegalStateException(
          "The fit has gone on since this checkpoint; use it before the listener returns, and keep its classifier()");
    }
    return training;
  }
}
