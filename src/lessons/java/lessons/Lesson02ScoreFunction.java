package lessons;

import static lessons.Classroom.rounded;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.features.Features;
import io.halfspace.features.Scaling;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.util.List;
import java.util.stream.DoubleStream;

/** The score function Wx + b: as arithmetic, as a line in the plane, and as a set of templates. */
public final class Lesson02ScoreFunction {
  record Findings(
      double[] byHand,
      double[] byLibrary,
      List<Classifier<String>> lines,
      double[] ownBias,
      double[] biasTrick,
      double rawLoss,
      double centredLoss) {}

  private Lesson02ScoreFunction() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    // An image of four pixels, and one row of W and one bias for each of three classes.
    double[] x = {56, 231, 24, 2};
    double[][] w = {{0.2, -0.5, 0.1, 2.0}, {1.5, 1.3, 2.1, 0.0}, {0.0, 0.25, 0.2, -0.3}};
    double[] b = {1.1, 3.2, -1.2};
    double[] byHand = b.clone();
    for (int c = 0; c < w.length; c++) {
      for (int j = 0; j < x.length; j++) {
        byHand[c] += w[c][j] * x[j];
      }
    }
    Classifier<String> toy = Classifier.of(List.of("cat", "dog", "ship"), w, b);
    say("Wx + b by hand is %s. The highest score wins: %s.", rounded(byHand), toy.predict(x));

    List<Classifier<String>> lines = List.of(line(1, 0, 0), line(1, 1, 0), line(1, 1, -3));
    Dataset<String> points = Samples.blobs(60, 2, 2, 1).mapLabels(c -> c == 0 ? "dog" : "cat");
    say("%nIn the plane, the boundary is the line w.x + b = 0: w turns it and b shifts it.");
    Classroom.save(
        "02-boundaries",
        Pictures.decisionRegions(lines.get(0), points, "w = (1, 0), b = 0", "x₁", "x₂"),
        Pictures.decisionRegions(lines.get(1), points, "w turns it: w = (1, 1)", "x₁", "x₂"),
        Pictures.decisionRegions(lines.get(2), points, "b shifts it: b = −3", "x₁", "x₂"));

    // The bias trick: with a column of ones, b is just the last column of W.
    Trainer ordinary =
        Trainer.softmax().withScaling(Scaling.none()).withOptimizer(Optimizer.lbfgs());
    Trainer augmented =
        ordinary
            .withFeatures(Features.from(row -> new double[] {row[0], 1}))
            .withScoreFunction(ScoreFunction.linearWithoutBias());
    double[] ownBias = {shareOfCats(ordinary, 0), shareOfCats(ordinary, 100)};
    double[] biasTrick = {shareOfCats(augmented, 0), shareOfCats(augmented, 100)};
    say("%nThree rows in four are cats and the feature is useless, so p(cat) should be 0.75.");
    say(
        "  lambda = 0:    own bias %.2f, bias trick %.2f: the same model",
        ownBias[0], biasTrick[0]);
    say(
        "  lambda = 100:  own bias %.2f, bias trick %.2f: the penalty now reaches the bias",
        ownBias[1], biasTrick[1]);

    // A strong penalty keeps noise out of the templates, at some cost in accuracy.
    Regularizer strong = Regularizer.l2(0.5 * Classroom.pixelVariance(images.train()));
    Classifier<String> model =
        Trainer.softmax().withScaling(Scaling.center()).withRegularizer(strong).fit(images.train());
    say("%nEach row of W is a template, and a score says how well an image matches it.");
    say(
        "One template per class gets %.1f%% of the test images right.",
        100 * model.evaluate(images.test()).accuracy());
    Classroom.save("02-templates", Pictures.weightTemplates(model));

    Dataset<String> few = Classroom.atMost(500, images.train());
    double raw = leastLoss(Scaling.none(), few);
    double centred = leastLoss(Scaling.center(), few);
    say(
        "%nThe loss after 20 steps at the best rate: %.3f on raw pixels, %.3f on centred ones.",
        raw, centred);
    say("Raw images all point much the same way, and that one steep direction limits the step.");
    return new Findings(byHand, toy.scores(x), lines, ownBias, biasTrick, raw, centred);
  }

  /** Says dog where w1·x1 + w2·x2 + b is above 0. */
  private static Classifier<String> line(double w1, double w2, double b) {
    return Classifier.of(
        List.of("cat", "dog"), new double[][] {{0, 0}, {w1, w2}}, new double[] {0, b});
  }

  private static double shareOfCats(Trainer trainer, double lambda) {
    Dataset<String> pets =
        Dataset.of(new double[][] {{-1}, {0}, {1}, {0}}, List.of("cat", "cat", "cat", "dog"));
    return trainer
        .withRegularizer(Regularizer.l2(lambda))
        .fit(pets)
        .probability(new double[] {0}, "cat");
  }

  private static double leastLoss(Scaling scaling, Dataset<String> data) {
    Trainer trainer = Trainer.softmax().withScaling(scaling).withRegularizer(Regularizer.none());
    return DoubleStream.iterate(1e-8, rate -> rate < 0.1, rate -> 3 * rate)
        .mapToObj(rate -> Optimizer.sgd(rate).withBatchSize(data.size()).withSteps(20))
        .mapToDouble(sgd -> trainer.withOptimizer(sgd).fit(data).evaluate(data).logLoss())
        .min()
        .orElseThrow();
  }
}
