package io.halfspace.tuning;

import io.halfspace.matrix.kernel.Team;
import java.util.HashSet;
import java.util.Set;

/**
 * Runs whole fits side by side on a {@link Team}. A team expects tasks of microseconds: it spins
 * while it waits, and lets a helper finish. A fit may take minutes, so here the caller sleeps
 * instead, and passes an interrupt on to the helpers.
 */
final class Fits {
  /** One of several independent fits. */
  @FunctionalInterface
  interface Job {
    /** Does fit {@code index} with at most this many threads. */
    void run(int index, int threads);
  }

  private final Thread caller = Thread.currentThread();
  private final Set<Thread> busy = new HashSet<>();
  private final int count;
  private final Job job;
  private int next;
  private int firstFailed = Integer.MAX_VALUE;
  private RuntimeException failure;

  private Fits(int count, Job job) {
    this.count = count;
    this.job = job;
  }

  /** Returns when no job is running. Of several failures, throws that of the first job. */
  static void run(int threads, int count, Job job) {
    Team team = new Team(threads);
    int workers = Math.min(team.size(), count);
    Fits fits = new Fits(count, job);
    team.run(workers, (task, _) -> fits.work(team.size() / workers));
    Team.stopIfInterrupted();
    if (fits.failure != null) {
      throw fits.failure;
    }
  }

  private void work(int threads) {
    for (int index = claim(); index < count; index = claim()) {
      try {
        job.run(index, threads);
      } catch (RuntimeException e) {
        fail(index, e);
      } finally {
        release();
      }
    }
    if (Thread.currentThread() == caller) {
      awaitHelpers();
    }
  }

  private synchronized int claim() {
    if (next == count || failure != null || caller.isInterrupted()) {
      return count;
    }
    busy.add(Thread.currentThread());
    return next++;
  }

  private synchronized void fail(int index, RuntimeException e) {
    if (index < firstFailed) {
      firstFailed = index;
      failure = e;
    }
  }

  private synchronized void release() {
    busy.remove(Thread.currentThread());
    if (Thread.currentThread() != caller) {
      Thread.interrupted(); // a borrowed thread goes back to its pool as it came
    }
    notifyAll();
  }

  private synchronized void awaitHelpers() {
    try {
      while (!busy.isEmpty()) {
        wait();
      }
    } catch (InterruptedException e) {
      busy.forEach(Thread::interrupt);
      caller.interrupt();
    }
  }
}
