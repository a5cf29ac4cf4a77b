package lessons;

import static lessons.Classroom.rounded;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Objective;
import io.halfspace.pictures.Chart;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The hinge loss wants the true class to lead every other by a margin, and asks for no more. */
public final class Lesson03Hinge {
  /** The course's scores for three images. The true class of image y is class y. */
  private static final double[][] SCORES = {{3.2, 5.1, -1.7}, {1.3, 4.9, 2.0}, {2.2, 2.5, -3.1}};

  private Lesson03Hinge() {}

  public static void main(String[] args) throws IOException {
    workedNumbers();
    changesThatDoNotMatter();
    theScaleOfW(Classroom.atMost(1000, Classroom.images(args).train()));
    Classroom.save("03-hinge", lossByLead(), margins());
  }

  private static void workedNumbers() {
    say("The scores are %s, and the first class is the true one:", rounded(SCORES[0]));
    say("  max(0, 5.1 - 3.2 + 1) + max(0, -1.7 - 3.2 + 1) = %.1f", losses(Loss.hinge())[0]);
    say("%nThe losses of all three images:");
    say(
        "  hinge          %s  the second leads by 2.9, so it costs nothing",
        rounded(losses(Loss.hinge())));
    say("  squared hinge  %s  big mistakes cost much more", rounded(losses(Loss.squaredHinge())));
    say("  margin 3       %s  a lead of 2.9 is no longer enough", rounded(losses(Loss.hinge(3))));
  }

  private static void changesThatDoNotMatter() {
    double[] withTrueClass = new double[SCORES.length];
    double[] averaged = new double[SCORES.length];
    for (int y = 0; y < SCORES.length; y++) {
      int wrongClasses = SCORES[y].length - 1;
      for (int j = 0; j < SCORES[y].length; j++) {
        double term = Math.max(0, SCORES[y][j] - SCORES[y][y] + 1);
        withTrueClass[y] += term;
        averaged[y] += j == y ? 0 : term / wrongClasses;
      }
    }
    say("%nWhat if the sum took in the true class too? %s", rounded(withTrueClass));
    say("Every loss is 1 more, so the same W is best.");
    say("What if we took the mean over the two wrong classes? %s", rounded(averaged));
    say("Every loss is halved, so the same W is best, once we halve the penalty too.");

    double[] tripled = Arrays.stream(SCORES[0]).map(score -> 3 * score).toArray();
    double loss = Loss.hinge(3).evaluate(tripled, 0, new double[tripled.length]);
    say("What if the margin were 3? Tripled scores then cost %.1f, which is 3 * 2.9.", loss);
    say("So a wider margin only asks for a larger W, and the margin can stay at 1.");
  }

  private static void theScaleOfW(Dataset<String> images) {
    int classes = images.classes().size();
    Parameters zero = Parameters.zeros(classes, Classroom.shape(images).size());
    say(
        "%nAt W = 0 each wrong class misses the margin by 1. With %d classes the loss is %.1f.",
        classes, meanHinge(images, zero));

    Dataset<Integer> apart =
        Dataset.of(new double[][] {{-2}, {-1}, {1}, {3}}, new int[] {0, 0, 1, 1});
    say("On four points that a line separates:");
    for (double w : new double[] {0.25, 0.5, 1}) {
      Parameters p = Parameters.of(new double[][] {{-w}, {w}}, new double[2]);
      say("  W = (%.2f, %.2f) has the loss %.2f", -w, w, meanHinge(apart, p));
    }
    say("If W has no loss, neither has 2W. It takes a regularizer to choose: see lesson 5.");
  }

  private static double meanHinge(Dataset<?> data, Parameters p) {
    return Objective.of(data, ScoreFunction.linear(), Loss.hinge(), Regularizer.none()).value(p);
  }

  private static double[] losses(Loss loss) {
    return IntStream.range(0, SCORES.length)
        .mapToDouble(y -> loss.evaluate(SCORES[y], y, new double[SCORES[y].length]))
        .toArray();
  }

  private static BufferedImage lossByLead() {
    double[] leads = DoubleStream.iterate(-1, lead -> lead < 3, lead -> lead + 0.05).toArray();
    Chart chart =
        Chart.of(
            "No loss once the lead reaches the margin", "true class's score − other score", "loss");
    for (Loss loss : List.of(Loss.hinge(), Loss.hinge(2), Loss.squaredHinge())) {
      double[] losses = new double[leads.length];
      Arrays.setAll(losses, k -> loss.evaluate(new double[] {leads[k], 0}, 0, new double[2]));
      chart = chart.withLine(loss.toString(), leads, losses);
    }
    return chart.withSize(560, 528).draw();
  }

  private static BufferedImage margins() {
    // 60 points with 2 features, in 3 classes.
    Dataset<Integer> points = Samples.blobs(60, 2, 3, 1);
    Classifier<Integer> svm = Trainer.svm().withRegularizer(Regularizer.l2(0.05)).fit(points);
    return Pictures.decisionRegions(
        svm, points, 1, "In the pale margins, the lead is less than 1", "x₁", "x₂");
  }
}
