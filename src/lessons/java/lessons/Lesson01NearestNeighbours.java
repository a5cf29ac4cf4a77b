package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Nearest neighbours keeps every training image and searches them all for each prediction. A linear
 * classifier keeps one row of weights per class, and can throw the images away.
 */
public final class Lesson01NearestNeighbours {
  record Result(int images, double accuracy, double numbersKept, double microseconds) {}

  record Findings(List<Result> neighbours, List<Result> linear) {}

  private Lesson01NearestNeighbours() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    Dataset<String> all = Classroom.atMost(3000, images.train());
    Dataset<String> test = Classroom.atMost(300, images.test());
    int pixels = all.rows().schema().width();
    Findings findings = new Findings(new ArrayList<>(), new ArrayList<>());
    for (int share : new int[] {1, 3, 8}) {
      Dataset<String> train = Classroom.atMost(all.size() / share + 1, all);
      double[][] known = Classroom.rowsOf(train);
      findings.neighbours.add(
          0,
          measure(
              x -> train.labels().get(nearest(known, x)),
              train.size(),
              train.size() * pixels,
              test));

      Classifier<String> model = Trainer.softmax().fit(train);
      findings.linear.add(
          0, measure(model::predict, train.size(), model.classes().size() * (pixels + 1), test));
    }

    say("                   images  accuracy  numbers kept  microseconds a prediction");
    findings.neighbours.forEach(result -> print("nearest neighbour", result));
    findings.linear.forEach(result -> print("linear", result));
    say("More images make nearest neighbours bigger and slower; the linear model stays the same.");
    say(
        "Neighbours can win on clean digits. On photographs, close pixels seldom mean the same thing.");
    Classroom.save(
        "01-nearest-neighbours",
        chart(findings, "Accuracy", "test images right (%)", result -> 100 * result.accuracy),
        chart(findings, "Time per prediction", "microseconds", Result::microseconds));
    return findings;
  }

  /** The whole method: the training image with the least squared distance to x. */
  private static int nearest(double[][] known, double[] x) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < known.length; i++) {
      double distance = 0;
      for (int j = 0; j < x.length; j++) {
        distance += (known[i][j] - x[j]) * (known[i][j] - x[j]);
      }
      if (distance < least) {
        least = distance;
        best = i;
      }
    }
    return best;
  }

  private static Result measure(
      Function<double[], String> predict, int images, int numbers, Dataset<String> test) {
    double[][] rows = Classroom.rowsOf(test);
    int right = 0;
    double least = Double.POSITIVE_INFINITY;
    // The best of several rounds, since the first ones run before the JIT has compiled the code.
    long end = System.nanoTime() + 100_000_000;
    do {
      right = 0;
      long start = System.nanoTime();
      for (int i = 0; i < rows.length; i++) {
        right += predict.apply(rows[i]).equals(test.labels().get(i)) ? 1 : 0;
      }
      least = Math.min(least, (System.nanoTime() - start) / 1e3 / rows.length);
    } while (System.nanoTime() < end);
    return new Result(images, (double) right / rows.length, numbers, least);
  }

  private static void print(String method, Result r) {
    say(
        "%-17s %7d %8.1f%% %,13.0f %10.1f",
        method, r.images, 100 * r.accuracy, r.numbersKept, r.microseconds);
  }

  private static BufferedImage chart(
      Findings findings, String title, String unit, ToDoubleFunction<Result> figure) {
    double[] sizes = findings.linear.stream().mapToDouble(Result::images).toArray();
    return new LineChart(title, "training images", unit)
        .line(
            "nearest neighbour", sizes, findings.neighbours.stream().mapToDouble(figure).toArray())
        .line("linear", sizes, findings.linear.stream().mapToDouble(figure).toArray())
        .draw();
  }
}
