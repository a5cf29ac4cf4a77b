package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.io.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs a JVM of its own, with a small heap. */
@Tag("once")
class OutOfHeapTest {
  @Test
  void theCallerGetsTheErrorTheNextFitWorksAndTheJvmEndsByItself(@TempDir Path folder)
      throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder builder = ChildJvm.of(Program.class, List.of());
    builder.command().replaceAll(part -> part.startsWith("-Xmx") ? "-Xmx48m" : part);
    Process jvm =
        builder
            .redirectErrorStream(false)
            .redirectOutput(log.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      assertThat(jvm.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      jvm.destroyForcibly();
    }

    assertThat(Files.readAllLines(log)).containsExactly("too large", "out of heap", "setosa");
  }

  static final class Program {
    private Program() {}

    public static void main(String[] args) {
      // The weights of 1,000 classes take 80 MB. Those of 300 fit the heap, but not beside a
      // gradient.
      for (int classes : new int[] {1000, 300}) {
        double[][] rows = Collections.nCopies(classes, new double[10_000]).toArray(double[][]::new);
        try {
          Trainer.softmax().fit(Dataset.of(rows, IntStream.range(0, classes).toArray()));
        } catch (IllegalArgumentException refusal) {
          System.out.println(refusal.getMessage().contains("-Xmx") ? "too large" : refusal);
        } catch (OutOfMemoryError error) {
          System.out.println("out of heap");
        }
      }
      System.out.println(
          Trainer.softmax().fit(Samples.iris()).predict(new double[] {5, 3.5, 1.4, 0.2}));
    }
  }
}
