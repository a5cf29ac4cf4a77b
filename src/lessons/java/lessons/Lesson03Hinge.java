package lessons;

import static lessons.Classroom.rounded;
import static lessons.Classroom.say;

import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Objective;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The hinge loss wants the true class to lead every other by a margin, and asks for no more. */
public final class Lesson03Hinge {
  /** The scores of three images. The first is of class 0, the second of 1 and the third of 2. */
  private static final double[][] SCORES = {{3.2, 5.1, -1.7}, {1.3, 4.9, 2.0}, {2.2, 2.5, -3.1}};

  record Findings(
      double[] hinge,
      double[] squared,
      double[] wideMargin,
      double[] trueClassCounted,
      double[] mean,
      double scaledUp,
      double atZero,
      double[] byScale) {}

  private Lesson03Hinge() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    double[] hinge = losses(Loss.hinge());
    double[] squared = losses(Loss.squaredHinge());
    double[] wide = losses(Loss.hinge(3));
    say("Scores %s, true class first:", rounded(SCORES[0]));
    say("  max(0, 5.1 - 3.2 + 1) + max(0, -1.7 - 3.2 + 1) = %.1f", hinge[0]);
    say("%nThe losses of all three images:");
    say(
        "  hinge               %s  the second leads by more than 1, so it costs nothing",
        rounded(hinge));
    say("  squared hinge       %s  big mistakes cost much more", rounded(squared));
    say("  margin 3            %s  a lead of 2.9 is no longer enough", rounded(wide));

    double[] counted = new double[3];
    double[] mean = new double[3];
    for (int y = 0; y < 3; y++) {
      for (int j = 0; j < 3; j++) {
        double term = Math.max(0, SCORES[y][j] - SCORES[y][y] + 1);
        counted[y] += term;
        mean[y] += j == y ? 0 : term / 2;
      }
    }
    say("  true class counted  %s  1 more for every image", rounded(counted));
    say("  mean, not sum       %s  half as much for every image", rounded(mean));
    say("Adding 1 does not change which W is best, and halving only makes a penalty count double.");

    double[] tripled = Arrays.stream(SCORES[0]).map(score -> 3 * score).toArray();
    double scaledUp = Loss.hinge(3).evaluate(tripled, 0, new double[3]);
    say(
        "%nThree times the margin on three times the scores costs %.1f, which is 3 * %.1f.",
        scaledUp, hinge[0]);
    say("So the margin only sets the scale of W, and can stay at 1.");

    Dataset<String> train = Classroom.atMost(1000, images.train());
    int classes = train.classes().size();
    Objective start = Objective.of(train, ScoreFunction.linear(), Loss.hinge(), Regularizer.none());
    double atZero = start.value(Parameters.zeros(classes, train.rows().schema().width()));
    say(
        "%nAt W = 0 each wrong class misses the margin by 1. With %d classes the loss is %.1f.",
        classes, atZero);

    Dataset<Integer> apart =
        Dataset.of(new double[][] {{-2}, {-1}, {1}, {3}}, new int[] {0, 0, 1, 1});
    Objective f = Objective.of(apart, ScoreFunction.linear(), Loss.hinge(), Regularizer.none());
    double[] byScale =
        DoubleStream.of(0.5, 1, 2)
            .map(k -> f.value(Parameters.of(new double[][] {{-0.5 * k}, {0.5 * k}}, new double[2])))
            .toArray();
    say(
        "On four points that a line separates, W/2, W and 2W have the losses %s.",
        rounded(byScale));
    say("If W has no loss, neither has 2W. It takes a regularizer to choose: see lesson 5.");

    double[] leads = IntStream.rangeClosed(-20, 60).mapToDouble(k -> k / 20.0).toArray();
    Classroom.save(
        "03-hinge",
        new LineChart(
                "No loss once the lead reaches the margin",
                "true class's score − other score",
                "loss")
            .line("hinge", leads, byLead(Loss.hinge(), leads))
            .line("squared hinge", leads, byLead(Loss.squaredHinge(), leads))
            .line("hinge, margin 2", leads, byLead(Loss.hinge(2), leads))
            .draw());
    return new Findings(hinge, squared, wide, counted, mean, scaledUp, atZero, byScale);
  }

  private static double[] losses(Loss loss) {
    return IntStream.range(0, 3)
        .mapToDouble(y -> loss.evaluate(SCORES[y], y, new double[3]))
        .toArray();
  }

  private static double[] byLead(Loss loss, double[] leads) {
    return Arrays.stream(leads)
        .map(lead -> loss.evaluate(new double[] {lead, 0}, 0, new double[2]))
        .toArray();
  }
}
