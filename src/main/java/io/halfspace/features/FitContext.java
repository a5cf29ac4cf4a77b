package io.halfspace.features;

import io.halfspace.internal.Require;
import java.util.Objects;

/**
 * What a transform may use while it is fitted or applied.
 *
 * @param seed the source of all its randomness
 * @param threads the most threads to use
 * @param progress told how far long work has come
 */
public record FitContext(long seed, int threads, Progress progress) {
  /** Hears how far feature extraction has come, on the thread that started it. */
  @FunctionalInterface
  public interface Progress {
    /** {@code done} of {@code total} parts of the named stage are finished. */
    void report(String stage, int done, int total);
  }

  /** Checks the parts. */
  public FitContext {
    Require.atLeast("threads", threads, 1);
    Objects.requireNonNull(progress, "progress");
  }

  /** All cores, and no reports. */
  public static FitContext of(long seed) {
    return new FitContext(
        seed, Runtime.getRuntime().availableProcessors(), (stage, done, total) -> {});
  }
}
