package lessons;

import static lessons.Classroom.rounded;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;

/** The softmax turns scores into probabilities, and its loss is never quite satisfied. */
public final class Lesson04Softmax {
  record Findings(
      double[] probabilities,
      double initialLoss,
      double[] hinge,
      double[] softmax,
      double[] confidence,
      double[] hingeOfTwo,
      double[] softmaxOfTwo) {}

  private Lesson04Softmax() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    double[] scores = {1, -2, 0};
    double[] powers = Arrays.stream(scores).map(Math::exp).toArray();
    double sum = Arrays.stream(powers).sum();
    double[] p = Arrays.stream(powers).map(power -> power / sum).toArray();
    say(
        "Scores %s, exp %s, divided by their sum %s.",
        rounded(scores), rounded(powers), rounded(p));
    say("If the first class is right, the loss is -ln %.3f = %.3f.", p[0], -Math.log(p[0]));

    Dataset<String> train = Classroom.atMost(1000, images.train());
    int classes = train.classes().size();
    double initial =
        Trainer.softmax()
            .withOptimizer(Optimizer.sgd().withSteps(1))
            .fit(train)
            .history()
            .initialLoss();
    say(
        "%nAt W = 0 all %d classes are equally likely. Training starts at %.4f, and ln %d = %.4f.",
        classes, initial, classes, Math.log(classes));

    double[][] nudged = {{10, 8, 8}, {10.5, 8, 8}};
    double[] hinge = losses(Loss.hinge(), nudged);
    double[] softmax = losses(Loss.softmax(), nudged);
    say("%nNudge the true score in (10, 8, 8) up to 10.5.");
    say(
        "The hinge is satisfied: %s. The softmax still gains: %s.",
        rounded(hinge), rounded(softmax));

    double[] lambdas = {0.001, 0.01, 0.1, 1, 10};
    double[] confidence = new double[lambdas.length];
    double[] accuracy = new double[lambdas.length];
    say("%nA larger lambda shrinks W, so the scores draw together and the probabilities flatten.");
    for (int k = 0; k < lambdas.length; k++) {
      Classifier<String> model =
          Trainer.softmax()
              .withRegularizer(Regularizer.l2(lambdas[k]))
              .withOptimizer(Optimizer.sgd().withSteps(200))
              .fit(train);
      confidence[k] =
          model.probabilities(images.test().rows()).stream()
              .mapToDouble(row -> Collections.max(row.values()))
              .average()
              .orElseThrow();
      accuracy[k] = model.evaluate(images.test()).accuracy();
      say(
          "  lambda %7s: mean top probability %.2f, accuracy %.2f",
          lambdas[k], confidence[k], accuracy[k]);
    }

    double[][] pair = {{1, 0, 0}, {0, -0.9, -9}};
    double[] hingeOfTwo = losses(Loss.hinge(), pair);
    double[] softmaxOfTwo = losses(Loss.softmax(), pair);
    say(
        "%nThe scores (1, 0, 0) and (0, -0.9, -9) have hinge losses %s and softmax losses %s.",
        rounded(hingeOfTwo), rounded(softmaxOfTwo));
    say(
        "The two do not even agree on which is better. Compare classifiers by accuracy, not by loss.");

    double[] leads = IntStream.rangeClosed(-40, 80).mapToDouble(k -> k / 20.0).toArray();
    double[][] byLead =
        Arrays.stream(leads).mapToObj(lead -> new double[] {lead, 0}).toArray(double[][]::new);
    Classroom.save(
        "04-softmax",
        new LineChart(
                "The softmax loss never reaches 0", "true class's score − other score", "loss")
            .line("softmax", leads, losses(Loss.softmax(), byLead))
            .line("hinge", leads, losses(Loss.hinge(), byLead))
            .draw(),
        new LineChart("A larger λ flattens the probabilities", "λ", "on the test images")
            .logX()
            .fromZero()
            .line("mean top probability", lambdas, confidence)
            .line("accuracy", lambdas, accuracy)
            .draw());
    return new Findings(p, initial, hinge, softmax, confidence, hingeOfTwo, softmaxOfTwo);
  }

  /** The loss of each row of scores, where the first class is the true one. */
  private static double[] losses(Loss loss, double[][] rows) {
    return Arrays.stream(rows)
        .mapToDouble(scores -> loss.evaluate(scores, 0, new double[scores.length]))
        .toArray();
  }
}
