package lessons;

import static lessons.Classroom.compare;
import static lessons.Classroom.say;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.pictures.Chart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Nearest neighbours lets the k most similar training images vote. It learns nothing, so it has to
 * keep every image and search them all. A linear classifier keeps one row of weights per class.
 */
public final class Lesson01NearestNeighbours {
  private Lesson01NearestNeighbours() {}

  public static void main(String[] args) throws IOException {
    Split<String> images = Classroom.images(args);
    // k is chosen on images of its own, so that the test images can judge the choice.
    Split<String> split = Classroom.atMost(2000, images.train()).holdOut(0.2, Classroom.SEED);
    Dataset<String> train = split.train();
    Dataset<String> validation = split.test();
    Dataset<String> test = Classroom.atMost(500, images.test());

    double[] ks = {1, 3, 5, 10, 20, 50, 100};
    double[] percents = new double[ks.length];
    List<List<String>> neighbours = neighbours(train, validation);
    int best = 0;
    say(
        "The k nearest of %d training images vote. On %d validation images:",
        train.size(), validation.size());
    for (int i = 0; i < ks.length; i++) {
      percents[i] = 100 * accuracy(neighbours, (int) ks[i], validation);
      best = percents[i] > percents[best] ? i : best;
      say("  k = %3.0f: %5.1f%%", ks[i], percents[i]);
    }
    Classroom.save(
        "01-nearest-neighbours",
        Chart.of("How many neighbours should vote?", "k", "validation images right (%)")
            .withLogX()
            .withLine("nearest neighbours", ks, percents)
            .draw());

    int k = (int) ks[best];
    say("%nWe take k = %d, and set it against a linear classifier on the test images.", k);
    compare(
        "Nearest neighbours",
        accuracy(neighbours(train, test), k, test),
        "Linear",
        Trainer.softmax().fit(train).evaluate(test).accuracy(),
        test.size());

    int pixels = Classroom.shape(train).size();
    say("%nEach method reads all the numbers that it keeps, for every prediction.");
    say("Nearest neighbours keeps %,d, and more with every training image.", train.size() * pixels);
    say(
        "The linear classifier keeps %,d, however many images it saw.",
        train.classes().size() * (pixels + 1));
  }

  /** For each image in question, the labels of all the training images, the nearest first. */
  private static List<List<String>> neighbours(Dataset<String> train, Dataset<String> questions) {
    double[][] known = Classroom.rowsOf(train);
    List<List<String>> neighbours = new ArrayList<>();
    for (double[] x : Classroom.rowsOf(questions)) {
      double[] distances =
          Arrays.stream(known).mapToDouble(row -> squaredDistance(row, x)).toArray();
      neighbours.add(
          IntStream.range(0, known.length)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> distances[i]))
              .map(train.labels()::get)
              .toList());
    }
    return neighbours;
  }

  private static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += (a[j] - b[j]) * (a[j] - b[j]);
    }
    return sum;
  }

  /** The commonest of the first k labels; a tie goes to the one with the nearest image. */
  private static String vote(List<String> nearestFirst, int k) {
    List<String> voters = nearestFirst.stream().limit(k).toList();
    return Collections.max(
        voters, Comparator.comparingInt(label -> Collections.frequency(voters, label)));
  }

  private static double accuracy(List<List<String>> neighbours, int k, Dataset<String> truth) {
    int right = 0;
    for (int i = 0; i < truth.size(); i++) {
      right += vote(neighbours.get(i), k).equals(truth.labels().get(i)) ? 1 : 0;
    }
    return (double) right / truth.size();
  }
}
