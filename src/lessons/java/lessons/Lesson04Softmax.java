package lessons;

import static lessons.Classroom.rounded;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Objective;
import io.halfspace.pictures.Chart;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;

/** The softmax turns scores into probabilities, and its loss is never quite satisfied. */
public final class Lesson04Softmax {
  private Lesson04Softmax() {}

  public static void main(String[] args) throws IOException {
    Split<String> images = Classroom.images(args);
    Dataset<String> train = Classroom.atMost(1000, images.train());
    workedNumbers();
    theFirstLoss(train);
    besideTheHinge();
    Classroom.save(
        "04-softmax",
        lossByLead(),
        confidenceByLambda(train, Classroom.atMost(1000, images.test())));
  }

  private static void workedNumbers() {
    double[] scores = {1, -2, 0};
    double[] powers = Arrays.stream(scores).map(Math::exp).toArray();
    double sum = Arrays.stream(powers).sum();
    double[] p = Arrays.stream(powers).map(power -> power / sum).toArray();
    say(
        "Scores %s, exp %s, divided by their sum %s.",
        rounded(scores), rounded(powers), rounded(p));
    say("If the first class is right, the loss is -ln %.3f = %.3f.", p[0], -Math.log(p[0]));
  }

  private static void theFirstLoss(Dataset<String> train) {
    int classes = train.classes().size();
    Objective f = Objective.of(train, ScoreFunction.linear(), Loss.softmax(), Regularizer.none());
    double loss = f.value(Parameters.zeros(classes, f.features()));
    say(
        "%nAt W = 0 all %d classes are equally likely. The loss is %.4f, and ln %d = %.4f.",
        classes, loss, classes, Math.log(classes));
  }

  private static void besideTheHinge() {
    say("%nThe true class comes first. Raise its score, and only the softmax still gains:");
    printLosses(10, 8, 8);
    printLosses(10.5, 8, 8);
    say("The two losses can even disagree on which scores are better:");
    printLosses(1, 0, 0);
    printLosses(0, -0.9, -9);
    say("So compare an SVM with a softmax classifier by accuracy, and not by loss.");
  }

  private static void printLosses(double... scores) {
    say(
        "  %-24s hinge %.3f, softmax %.3f",
        rounded(scores), lossOfFirst(Loss.hinge(), scores), lossOfFirst(Loss.softmax(), scores));
  }

  /** The loss if the first class is the true one. */
  private static double lossOfFirst(Loss loss, double... scores) {
    return loss.evaluate(scores, 0, new double[scores.length]);
  }

  private static BufferedImage lossByLead() {
    double[] leads = DoubleStream.iterate(-2, lead -> lead < 4, lead -> lead + 0.05).toArray();
    Chart chart =
        Chart.of("The softmax loss never reaches 0", "true class's score − other score", "loss");
    for (Loss loss : List.of(Loss.softmax(), Loss.hinge())) {
      double[] losses = Arrays.stream(leads).map(lead -> lossOfFirst(loss, lead, 0)).toArray();
      chart = chart.withLine(loss.toString(), leads, losses);
    }
    return chart.draw();
  }

  private static BufferedImage confidenceByLambda(Dataset<String> train, Dataset<String> test) {
    double[] lambdas = {0.001, 0.01, 0.1, 1, 10};
    double[] confidence = new double[lambdas.length];
    double[] accuracy = new double[lambdas.length];
    say("%nA larger lambda shrinks W, which draws the scores together. On the test images:");
    for (int k = 0; k < lambdas.length; k++) {
      Classifier<String> model =
          Trainer.softmax().withRegularizer(Regularizer.l2(lambdas[k])).fit(train);
      confidence[k] =
          model.probabilities(test.rows()).stream()
              .mapToDouble(row -> Collections.max(row.values()))
              .average()
              .orElseThrow();
      accuracy[k] = model.evaluate(test).accuracy();
      say(
          "  lambda %6.3f: mean top probability %.2f, accuracy %.2f",
          lambdas[k], confidence[k], accuracy[k]);
    }
    return Chart.of("A larger λ flattens the probabilities", "λ", "on the test images")
        .withLogX()
        .withYFromZero()
        .withLine("mean top probability", lambdas, confidence)
        .withLine("accuracy", lambdas, accuracy)
        .draw();
  }
}
