package io.halfspace.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.Classifier;
import io.halfspace.data.Dataset;
import io.halfspace.io.ChildJvm;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class ManyClassesTest {
  private static final int CLASSES = 3000;

  @Test
  void scoresThatWouldNotFitTheHeapAreEvaluated() throws Exception {
    // All the scores take 72 MB. Each core needs room for a block of them.
    ProcessBuilder jvm = ChildJvm.of(getClass(), List.of());
    jvm.command()
        .addAll(jvm.command().indexOf("-cp"), List.of("-Xmx48m", "-XX:ActiveProcessorCount=2"));
    Process child = jvm.start();
    assertThat(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualToIgnoringNewLines("1.0 1.0");
  }

  /** Each class is a point on a circle, and so scores highest on itself. */
  public static void main(String[] args) {
    double[][] points =
        IntStream.range(0, CLASSES)
            .mapToDouble(c -> 2 * Math.PI * c / CLASSES)
            .mapToObj(angle -> new double[] {1000 * Math.cos(angle), 1000 * Math.sin(angle)})
            .toArray(double[][]::new);
    Dataset<Integer> data = Dataset.of(points, IntStream.range(0, CLASSES).toArray());
    Evaluation<Integer> evaluation =
        Classifier.of(data.classes(), points, new double[CLASSES]).evaluate(data);
    System.out.println(evaluation.accuracy() + " " + evaluation.roc(7).area());
  }
}
