package io.halfspace.matrix.kernel;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The calling thread plus helpers borrowed from the common pool, for one job at a time.
 *
 * <p>A training step is a few phases of tens of microseconds, less than it takes to wake a thread,
 * so a helper spins briefly between phases and only then goes back to the pool. The caller never
 * waits for a helper to arrive: on a busy machine it does all the tasks itself. There is nothing to
 * close. Results must not depend on which worker ran a task.
 */
public final class Team {
  private static final long SPIN_NANOS = 300_000;

  /** While others finish a job the next one is near, and a helper that left would come too late. */
  private static final long LONGEST_SPIN_NANOS = 5_000_000;

  private static final int SPINS_PER_YIELD = 256;

  /** A common pool of size 0 reports a size of 1, and would keep each task queued for ever. */
  private static final boolean POOL_HAS_THREADS =
      Integer.getInteger("java.util.concurrent.ForkJoinPool.common.parallelism", 1) > 0;

  private final int parts;
  private final Helper[] helpers;
  private volatile Job current;

  /** One piece of a job. */
  @FunctionalInterface
  public interface Task {
    /** Does piece {@code index}; {@code worker}, below {@link Team#size}, selects scratch space. */
    void run(int index, int worker);
  }

  /** A stretch of a job over consecutive items. */
  @FunctionalInterface
  public interface RangeTask {
    /** Does the items from {@code from} up to but not including {@code to}. */
    void run(int from, int to, int worker);
  }

  /** A team of at most {@code threads}, and never more than the machine has cores. */
  public Team(int threads) {
    this(threads, Runtime.getRuntime().availableProcessors());
  }

  private Team(int threads, int cores) {
    parts = cores;
    helpers = new Helper[POOL_HAS_THREADS ? Math.min(threads, cores) - 1 : 0];
    for (int i = 0; i < helpers.length; i++) {
      helpers[i] = new Helper(i + 1);
    }
  }

  /** A team of all the machine's cores. */
  public static Team ofAllCores() {
    return new Team(Integer.MAX_VALUE);
  }

  /** The calling thread, for work that is already one part of a job. */
  public static Team alone() {
    return new Team(1, 1);
  }

  /**
   * How many parts to cut a sum into. Threads play no part in it, since cuts change the rounding.
   */
  public int parts() {
    return parts;
  }

  /** Throws {@link CancellationException} if this thread is interrupted, which it stays. */
  public static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("Stopped because the thread was interrupted");
    }
  }

  /** The number of workers, the caller included. */
  public int size() {
    return helpers.length + 1;
  }

  /** Runs {@code count} tasks and returns when all have ended; rethrows the first failure. */
  public void run(int count, Task task) {
    if (count < 2 || helpers.length == 0) {
      for (int index = 0; index < count; index++) {
        stopIfInterrupted();
        task.run(index, 0);
      }
      return;
    }
    Job job = new Job(task, count);
    current = job;
    for (int i = 0; i < Math.min(helpers.length, count - 1); i++) {
      helpers[i].summon();
    }
    job.work(0);
    for (int spins = 1; !job.isDone(); spins++) {
      pause(spins);
    }
    current = null;
    job.rethrowFailure();
  }

  /** Runs over {@code items} in stretches of {@code grain}, which do not depend on the team. */
  public void forRanges(int items, int grain, RangeTask task) {
    int count = Math.ceilDiv(items, grain);
    run(count, (i, worker) -> task.run(i * grain, (int) Math.min(items, (i + 1L) * grain), worker));
  }

  private static void pause(int spins) {
    if (spins % SPINS_PER_YIELD == 0) {
      Thread.yield(); // the thread being waited for may need this core
    } else {
      Thread.onSpinWait();
    }
  }

  private final class Helper implements Runnable {
    private final int worker;
    private volatile boolean summoned;

    Helper(int worker) {
      this.worker = worker;
    }

    void summon() {
      if (!summoned) {
        summoned = true;
        ForkJoinPool.commonPool().execute(this);
      }
    }

    @Override
    public void run() {
      Job finished = null;
      long idleSince = System.nanoTime();
      long lastSeenBusy = idleSince;
      for (int spins = 1; ; spins++) {
        Job job = current;
        if (job != null && job != finished) {
          job.work(worker);
          finished = job;
          idleSince = System.nanoTime();
        } else if (spins % SPINS_PER_YIELD == 0) {
          long now = System.nanoTime();
          lastSeenBusy = job != null ? now : lastSeenBusy;
          if (now - Math.max(idleSince, lastSeenBusy) > SPIN_NANOS
              || now - idleSince > LONGEST_SPIN_NANOS) {
            break;
          }
        }
        pause(spins);
      }
      summoned = false;
    }
  }

  private static final class Job {
    private final Task task;
    private final int count;
    private final AtomicInteger claimed = new AtomicInteger();
    private final AtomicInteger claimedByHelpers = new AtomicInteger();
    private final AtomicInteger ended = new AtomicInteger();
    private volatile Throwable failure;

    Job(Task task, int count) {
      this.task = task;
      this.count = count;
    }

    // The caller counts up and helpers count down, so that a core meets the same data each phase.
    void work(int worker) {
      int done = 0;
      while (claimed.getAndIncrement() < count) {
        attempt(worker == 0 ? done : count - claimedByHelpers.incrementAndGet(), worker);
        done++;
      }
      ended.addAndGet(done);
    }

    private void attempt(int index, int worker) {
      try {
        if (worker == 0) {
          stopIfInterrupted();
        }
        if (failure == null) {
          task.run(index, worker);
        }
      } catch (Throwable thrown) {
        if (failure == null) {
          failure = thrown;
        }
      }
    }

    boolean isDone() {
      return ended.get() == count;
    }

    void rethrowFailure() {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      } else if (failure instanceof Error error) {
        throw error;
      } else if (failure != null) {
        throw new IllegalStateException(failure);
      }
    }
  }
}
