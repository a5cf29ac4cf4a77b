package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.SparseRow;
import io.halfspace.io.ChildJvm;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Unusual JVMs, each in a process of its own. */
@Tag("once")
class JvmFlagsTest {

  private static String run(String job, String... flags) throws Exception {
    ProcessBuilder builder = ChildJvm.of(Program.class, List.of(job));
    builder.command().removeIf(part -> part.startsWith("-X"));
    builder.command().addAll(1, List.of(flags));
    return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8)
        .strip();
  }

  @Test
  void aCommonPoolOfSizeZeroIsGivenNoTasks() throws Exception {
    assertThat(
            run(
                "pool",
                "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
                "-XX:ActiveProcessorCount=4"))
        .isEqualTo("0 queued");
  }

  @Test
  void aClientClassMachineGetsThePlainKernels() throws Exception {
    assertThat(
            run(
                "kernels",
                "-XX:+NeverActAsServerClassMachine",
                "--add-modules=jdk.incubator.vector"))
        .contains("plain Java kernels");
  }

  @Test
  void theMemoryOfAWideModelDoesNotGrowWithTheCores() throws Exception {
    assertThat(run("wide", "-Xmx200m", "-XX:ActiveProcessorCount=16")).isEqualTo("1.0");
  }

  static final class Program {
    private Program() {}

    public static void main(String[] args) {
      if (args[0].equals("kernels")) {
        System.out.println(Kernels.inUse());
      } else if (args[0].equals("pool")) {
        Classifier.of(List.of(0, 1), new double[2][300], new double[2])
            .predict(Rows.of(new double[5000][300]));
        System.out.println(ForkJoinPool.commonPool().getQueuedSubmissionCount() + " queued");
      } else {
        // A million columns, all in use, and one more that tells the class.
        List<SparseRow> rows = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
          int[] columns = IntStream.range(2 + 100 * i, 2 + 100 * i + 101).toArray();
          columns[100] = i % 2;
          rows.add(SparseRow.of(columns, Arrays.stream(columns).mapToDouble(j -> 1).toArray()));
        }
        Dataset<Integer> data =
            Dataset.of(Rows.ofSparse(rows), IntStream.range(0, 10_000).map(i -> i % 2).toArray());
        System.out.println(Trainer.softmax().fit(data).evaluate(data).accuracy());
      }
    }
  }
}
