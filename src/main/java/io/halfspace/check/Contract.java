package io.halfspace.check;

import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** What every plug-in promises. */
final class Contract {
  private static final int INPUTS = 6;
  private static final int THREADS = 4;

  // A race shows only while calls overlap. On one core that is rare, so time limits the wait.
  private static final int ENOUGH_OVERLAPS = 5_000;
  private static final long MOST_NANOS = 300_000_000;

  /**
   * In a flat tail, such as that of log(1 + exp(x)), the value rounds to a constant before its
   * slope does.
   */
  private static final double LOST_IN_A_TAIL = 1e-12;

  private Contract() {}

  static void check(List<Subject> subjects) {
    check(subjects, subjects.getLast());
  }

  /** The threads call {@code large}: the longer a call lasts, the likelier a race is to show. */
  static void check(List<Subject> subjects, Subject large) {
    for (Subject subject : subjects) {
      for (double[] input : subject.ordinary(INPUTS)) {
        requireFinite(subject, input);
        requireRepeatable(subject, input);
      }
    }
    // Before the many calls below: once compiled, a racy field may live in a register and hide.
    requireThreadSafe(large);
    for (Subject subject : subjects) {
      for (double[] input : subject.ordinary(INPUTS)) {
        subject.guarded(
            input,
            () -> {
              subject.checkPromises(input);
              return null;
            });
        requireRightGradient(subject, input, 0);
      }
    }
    for (Subject subject : subjects) {
      subject.extremes().forEach(input -> requireFinite(subject, input));
    }
    // Far out, a value or a gradient that is clipped parts from the other.
    for (Subject subject : subjects) {
      double[] far =
          Arrays.stream(subject.ordinary(1).get(0)).map(x -> Math.rint(1e3 * x) / 10).toArray();
      requireRightGradient(subject, far, LOST_IN_A_TAIL);
    }
  }

  private static void requireRightGradient(Subject subject, double[] input, double negligible) {
    GradientReport report = subject.guarded(input, () -> subject.gradientCheck(input).run());
    if (report.coordinates().stream()
        .anyMatch(c ->
            c.verdict() == GradientReport.Verdict.WRONG
                && !(Math.abs(c.analytic() - c.numeric()) < negligible))) {
      double value = subject.call(input).values().iterator().next()[0];
      // A double that has many digits fits a float only if it has been one.
      boolean wasFloat = (float) value == value && 1024 * value != Math.rint(1024 * value);
      throw subject.fault(
          input,
          "has a gradient that does not match its value.\n"
              + report
              + (wasFloat
                  ? "\nThe value was rounded to a float, which hides its slope. Use double."
                  : ""));
    }
  }

  private static void requireFinite(Subject subject, double[] input) {
    Map<String, double[]> results = subject.call(input);
    if (!isFinite(results)) {
      throw subject.fault(
          input,
          "gives a result that is not finite: "
              + Subject.show(results)
              + ".\n"
              + subject.adviceIfNotFinite(results));
    }
  }

  static boolean isFinite(Map<String, double[]> results) {
    return results.values().stream().allMatch(values -> Vectors.firstNonFinite(values) < 0);
  }

  private static void requireRepeatable(Subject subject, double[] input) {
    Map<String, double[]> first = subject.call(input);
    Map<String, double[]> second = subject.call(input);
    if (!same(first, second, input)) {
      throw subject.fault(
          input,
          Text.format(
              "gives %s, and then %s for the same input. Keep no state between calls.",
              Subject.show(first), Subject.show(second)));
    }
  }

  private static void requireThreadSafe(Subject subject) {
    List<double[]> inputs = subject.ordinary(INPUTS * THREADS);
    List<Map<String, double[]>> alone = inputs.stream().map(subject::call).toList();
    AtomicInteger started = new AtomicInteger();
    AtomicInteger overlaps = new AtomicInteger();
    AtomicReference<AssertionError> fault = new AtomicReference<>();
    long start = System.nanoTime();
    Runnable caller =
        () -> {
          while (fault.get() == null
              && overlaps.get() < ENOUGH_OVERLAPS
              && System.nanoTime() - start < MOST_NANOS) {
            int ticket = started.incrementAndGet();
            int k = Math.floorMod(ticket, inputs.size());
            try {
              if (!same(subject.compute(inputs.get(k)), alone.get(k), inputs.get(k))) {
                fault.set(notThreadSafe(subject, null));
              }
            } catch (RuntimeException | AssertionError e) {
              fault.set(notThreadSafe(subject, e));
            }
            if (started.get() != ticket) {
              overlaps.incrementAndGet();
            }
          }
        };
    // Threads of its own: a shared pool that is busy would run the calls one after another.
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      threads.invokeAll(Collections.nCopies(THREADS, Executors.callable(caller)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      Team.stopIfInterrupted();
    } finally {
      threads.shutdown();
    }
    if (fault.get() != null) {
      throw fault.get();
    }
  }

  private static AssertionError notThreadSafe(Subject subject, Throwable cause) {
    return new AssertionError(
        subject.name()
            + " is not safe across threads: it gives other results when several call it at once. Use local variables, not fields, for scratch space.",
        cause);
  }

  private static boolean same(
      Map<String, double[]> actual, Map<String, double[]> expected, double[] input) {
    // The JIT may change the last bit of Math.exp between two calls.
    return expected.keySet().stream()
        .allMatch(key ->
            Arrays.equals(actual.get(key), expected.get(key))
                || Subject.close(actual.get(key), expected.get(key), input));
  }
}
