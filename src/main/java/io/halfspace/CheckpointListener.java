package io.halfspace;

import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import java.io.IOException;

/** Watches {@code fit} as a {@link Listener} does, and may also look at the model or save it. */
@FunctionalInterface
public interface CheckpointListener {
  /**
   * Called after each epoch, on the thread that called {@code fit}.
   *
   * @throws IOException to end the fit, which throws it as a {@link java.io.UncheckedIOException}
   */
  Listener.Decision afterEpoch(History.Epoch epoch, Checkpoint now) throws IOException;
}
