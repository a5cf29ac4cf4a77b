package bench;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.features.Scaling;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Looks for sudden slowdowns: under unusual JVM flags, on a busy machine, and as the data grows.
 */
public final class Cliffs {
  private static final Trainer EPOCHS =
      Trainer.softmax()
          .withScaling(Scaling.none())
          .withRegularizer(Regularizer.l2(1e-4))
          .withOptimizer(Optimizer.sgd(0.1).withEpochs(2));
  private static final List<String> FLAGS =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:-UseFMA",
          "-XX:UseAVX=2",
          "-XX:MaxVectorSize=16",
          "-XX:ActiveProcessorCount=1");
  private static final int FITS_AT_ONCE = 8;

  private Cliffs() {}

  /** Takes no arguments; it gives one to the JVMs that it starts. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      Workload.fit(EPOCHS, Data.clouds(20_000, 784, 10)).print();
      return;
    }
    Figure usual = under(List.of());
    System.out.println("No flags: " + usual);
    for (String flag : FLAGS) {
      Figure plain = under(List.of(flag));
      Figure vector = under(Stream.concat(Stream.of(flag), Peer.VECTOR_API.stream()).toList());
      print(
          "%s: %.1f times as long (%s); with the Vector API's flag %.1f (%s)",
          flag,
          plain.seconds() / usual.seconds(),
          plain,
          vector.seconds() / usual.seconds(),
          vector);
    }
    Dataset<Integer> data = Data.clouds(20_000, 300, 10).train();
    for (int fits : new int[] {1, FITS_AT_ONCE}) {
      print(
          "%d at once: all threads take %.2f of the time of one",
          fits, together(fits, EPOCHS, data) / together(fits, EPOCHS.withThreads(1), data));
    }
    double base = together(1, EPOCHS, data);
    print(
        "Ten times the rows, columns, classes: %.1f, %.1f, %.1f times as long",
        together(1, EPOCHS, Data.clouds(200_000, 300, 10).train()) / base,
        together(1, EPOCHS, Data.clouds(20_000, 3000, 10).train()) / base,
        together(1, EPOCHS, Data.clouds(20_000, 300, 100).train()) / base);
  }

  private static Figure under(List<String> flags) throws Exception {
    return Figure.of(Peer.java(Peer.thisJdk(), flags, Cliffs.class, "once"));
  }

  private static double together(int fits, Trainer trainer, Dataset<Integer> data)
      throws Exception {
    ExecutorService callers = Executors.newFixedThreadPool(fits);
    try {
      Callable<Classifier<Integer>> fit = () -> trainer.fit(data);
      return Timing.warm(() -> callers.invokeAll(Collections.nCopies(fits, fit)).get(0).get())
          .seconds();
    } finally {
      callers.shutdown();
    }
  }

  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
