package io.halfspace;

import static io.halfspace.Fixtures.clouds;
import static io.halfspace.Fixtures.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import io.halfspace.data.Dataset;
import io.halfspace.loss.Loss;
import io.halfspace.optim.History;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Sgd;
import io.halfspace.optim.StopReason;
import io.halfspace.regularizer.Regularizer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under stress the caller gets the cause, nothing is left behind, and the next fit works. */
@Tag("lanes")
class StressTest {
  /** Enough scores in a batch for the loss to be shared between threads. */
  private static final Dataset<Integer> WIDE = clouds(600, 20, 60, 3, 1);

  private static final Trainer BRIEF =
      Trainer.softmax()
          .withRegularizer(Regularizer.l2(1e-3))
          .withOptimizer(Optimizer.sgd().withSteps(4));
  private static final Trainer ENDLESS =
      BRIEF.withOptimizer(Optimizer.sgd(0.01).withSteps(Integer.MAX_VALUE));
  private static final double[] EXPECTED = flat(BRIEF.fit(WIDE));

  @AfterEach
  void nothingRunsOnAndTheNextFitWorks() {
    assertThat(Thread.interrupted()).isFalse();
    assertThat(ForkJoinPool.commonPool().awaitQuiescence(1, TimeUnit.MINUTES)).isTrue();
    assertThat(flat(BRIEF.fit(WIDE))).isEqualTo(EXPECTED);
  }

  @Test
  void anInterruptFromAnotherThreadEndsTheFitAndStaysSet() throws Exception {
    CountDownLatch running = new CountDownLatch(1);
    CompletableFuture<Throwable> outcome = new CompletableFuture<>();
    AtomicBoolean stillInterrupted = new AtomicBoolean();
    Trainer trainer =
        ENDLESS.withListener(epoch -> {
          running.countDown();
          return Listener.Decision.CONTINUE;
        });
    Thread thread =
        new Thread(() -> {
          Throwable thrown = catchThrowable(() -> trainer.fit(WIDE));
          stillInterrupted.set(Thread.currentThread().isInterrupted());
          outcome.complete(thrown);
        });
    thread.setDaemon(true);
    thread.start();

    assertThat(running.await(1, TimeUnit.MINUTES)).isTrue();
    thread.interrupt();

    assertThat(outcome.get(1, TimeUnit.MINUTES)).isInstanceOf(CancellationException.class);
    assertThat(stillInterrupted).isTrue();
  }

  @Test
  void everyOptimizerStopsWithinAnEpochOfAnInterrupt() {
    for (Optimizer optimizer : List.of(Optimizer.sgd(), Optimizer.sgd(0.1), Optimizer.lbfgs())) {
      AtomicInteger epochs = new AtomicInteger();
      Trainer trainer =
          BRIEF
              .withOptimizer(optimizer)
              .withListener(epoch -> {
                epochs.incrementAndGet();
                Thread.currentThread().interrupt();
                return Listener.Decision.CONTINUE;
              });

      assertThatExceptionOfType(CancellationException.class).isThrownBy(() -> trainer.fit(WIDE));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(epochs).hasValue(1);
    }
  }

  static Stream<Throwable> failures() {
    return Stream.of(
        new ArithmeticException("own"), new OutOfMemoryError("own"), new AssertionError("own"));
  }

  private static void raise(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    throw (RuntimeException) failure;
  }

  @ParameterizedTest
  @MethodSource("failures")
  void whatAPlugInThrowsOnAnyThreadReachesTheCaller(Throwable failure) {
    Thread caller = Thread.currentThread();
    AtomicInteger calls = new AtomicInteger();
    Loss failing =
        (scores, label, gradient) -> {
          // A helper thread fails at once; if none turns up, the caller does after a while.
          if (Thread.currentThread() != caller || calls.incrementAndGet() > 100_000) {
            raise(failure);
          }
          return Loss.softmax().evaluate(scores, label, gradient);
        };

    assertThatThrownBy(() -> ENDLESS.withLoss(failing).fit(WIDE)).isSameAs(failure);
    assertThatThrownBy(() ->
            ENDLESS
                .withListener(epoch -> {
                  raise(failure);
                  return Listener.Decision.CONTINUE;
                })
                .fit(WIDE))
        .isSameAs(failure);
  }

  @Test
  void eightFitsAtOnceOfOneTrainerGiveTheSameBits() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      Callable<double[]> fit = () -> flat(BRIEF.fit(WIDE));
      for (Future<double[]> result : threads.invokeAll(Collections.nCopies(8, fit))) {
        assertThat(result.get()).isEqualTo(EXPECTED);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void fitsAndPredictionsInsideAParallelStreamGiveTheSameBits() {
    Classifier<Integer> shared = BRIEF.fit(WIDE);
    List<Integer> labels = shared.predict(WIDE);

    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> flat(BRIEF.fit(WIDE))))
        .allSatisfy(bits -> assertThat(bits).isEqualTo(EXPECTED));
    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> shared.predict(WIDE)))
        .containsOnly(labels);
    assertThat(IntStream.range(0, 600).parallel().mapToObj(i -> shared.predict(WIDE.rows().row(i))))
        .isEqualTo(labels);
  }

  @Test
  void aThousandFitsStartNoThreadOfTheirOwnAndPrintNothing() {
    Dataset<Integer> small = clouds(60, 2, 60, 3, 1);
    Trainer trainer = BRIEF.withOptimizer(Optimizer.sgd(0.1).withSteps(1));
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed));
    System.setErr(System.out);
    try {
      IntStream.range(0, 1000).forEach(i -> trainer.fit(small));
    } finally {
      System.setOut(out);
      System.setErr(err);
    }

    assertThat(printed.toString()).isEmpty();
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread))
        .allMatch(thread -> thread.isDaemon() && thread instanceof ForkJoinWorkerThread);
  }

  @Test
  void aWarmStepAllocatesNextToNothing() {
    ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (Dataset<Integer> data :
        List.of(clouds(200, 100, 10, 3, 1), Fixtures.documents(1200, 1000, 10, 1))) {
      for (Sgd sgd : List.of(Optimizer.sgd(0.01), Optimizer.sgd())) {
        long[] bytes = new long[2];
        Listener watcher =
            Fixtures.afterEachStep(step -> {
              if (step % 8 != 0) {
                return Listener.Decision.CONTINUE;
              }
              bytes[0] = bytes[1];
              bytes[1] = meter.getCurrentThreadAllocatedBytes();
              // Until they are compiled, the Vector API's kernels box every vector.
              return step > 8 && bytes[1] - bytes[0] < 8 * 1000
                  ? Listener.Decision.STOP
                  : Listener.Decision.CONTINUE;
            });
        History history =
            BRIEF
                .withThreads(1)
                .withListener(watcher)
                .withOptimizer(sgd.withBatchSize(64).withSteps(50_000))
                .fit(data)
                .history();

        // Eight steps in a row took under 1,000 bytes each; the weights alone take 8,000.
        assertThat(history.stopReason()).isEqualTo(StopReason.LISTENER);
      }
    }
  }
}
