package bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Times a job the same way for every side: warm up, then take the median. */
final class Timing {
  private static final double WARM_UP_SECONDS = 2;
  private static final double MEASURED_SECONDS = 1.5;
  private static final int LEAST_RUNS = 3;

  /** Keeps every result alive, so that the compiler cannot drop the work. */
  private static volatile Object sink;

  private Timing() {}

  /** The median seconds of a run, and the last run's result. */
  record Timed<T>(double seconds, T result) {}

  static <T> Timed<T> once(Callable<T> job) throws Exception {
    long start = System.nanoTime();
    T result = job.call();
    sink = result;
    return new Timed<>((System.nanoTime() - start) / 1e9, result);
  }

  static <T> Timed<T> warm(Callable<T> job) throws Exception {
    once(job); // a cold run may take all of the warm-up, and leave the compiler busy
    for (double spent = 0; spent < WARM_UP_SECONDS; ) {
      spent += once(job).seconds();
    }
    List<Double> times = new ArrayList<>();
    Timed<T> last = null;
    for (double spent = 0;
        spent < MEASURED_SECONDS || times.size() < LEAST_RUNS;
        spent += last.seconds()) {
      last = once(job);
      times.add(last.seconds());
    }
    return new Timed<>(median(times), last.result());
  }

  static double median(List<Double> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
