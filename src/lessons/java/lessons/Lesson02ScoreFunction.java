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
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.util.List;

/** The score function Wx + b: as arithmetic, as a line in the plane, and as a set of templates. */
public final class Lesson02ScoreFunction {
  private Lesson02ScoreFunction() {}

  public static void main(String[] args) throws IOException {
    asArithmetic();
    asALine();
    theBiasTrick();
    asTemplates(Classroom.images(args));
  }

  /** The course's example: an image of four pixels, and a row of W and a bias for each class. */
  private static void asArithmetic() {
    double[] x = {56, 231, 24, 2};
    double[][] w = {{0.2, -0.5, 0.1, 2.0}, {1.5, 1.3, 2.1, 0.0}, {0.0, 0.25, 0.2, -0.3}};
    double[] b = {1.1, 3.2, -1.2};
    double[] scores = b.clone();
    for (int c = 0; c < w.length; c++) {
      for (int j = 0; j < x.length; j++) {
        scores[c] += w[c][j] * x[j];
      }
    }
    Classifier<String> model = Classifier.of(List.of("cat", "dog", "ship"), w, b);
    say("Wx + b by hand:      %s", rounded(scores));
    say(
        "From the classifier: %s. The highest wins: %s.",
        rounded(model.scores(x)), model.predict(x));
  }

  private static void asALine() {
    // 60 points with 2 features, in 2 classes.
    Dataset<String> points = Samples.blobs(60, 2, 2, 1).mapLabels(c -> c == 0 ? "dog" : "cat");
    say("%nIn the plane, the boundary is the line w.x + b = 0: w turns it and b shifts it.");
    Classroom.save(
        "02-boundaries",
        Pictures.decisionRegions(line(1, 0, 0), points, "w = (1, 0), b = 0", "x₁", "x₂"),
        Pictures.decisionRegions(line(1, 1, 0), points, "w turns it: w = (1, 1)", "x₁", "x₂"),
        Pictures.decisionRegions(line(1, 1, -3), points, "b shifts it: b = −3", "x₁", "x₂"));
  }

  /** Says dog where w1·x1 + w2·x2 + b is above 0. */
  private static Classifier<String> line(double w1, double w2, double b) {
    return Classifier.of(
        List.of("cat", "dog"), new double[][] {{0, 0}, {w1, w2}}, new double[] {0, b});
  }

  /** Give every row a last feature that is always 1, and b is just the last column of W. */
  private static void theBiasTrick() {
    Dataset<String> pets =
        Dataset.of(new double[][] {{-1}, {0}, {1}, {0}}, List.of("cat", "cat", "cat", "dog"));
    say("%nThree rows in four are cats and the feature is useless, so p(cat) should be 0.75.");
    for (double lambda : new double[] {0, 100}) {
      Trainer ownBias =
          Trainer.softmax().withScaling(Scaling.none()).withRegularizer(Regularizer.l2(lambda));
      Trainer trick =
          ownBias
              .withFeatures(Features.from(row -> new double[] {row[0], 1}))
              .withScoreFunction(ScoreFunction.linearWithoutBias());
      say(
          "  lambda = %3.0f: %.2f with a bias, %.2f with a column of ones",
          lambda,
          ownBias.fit(pets).probability(new double[] {0}, "cat"),
          trick.fit(pets).probability(new double[] {0}, "cat"));
    }
    say("A column of ones does the work of b. But it is part of W, so a penalty on W shrinks it.");
  }

  private static void asTemplates(Split<String> images) {
    // A strong penalty keeps noise out of the templates. Pixels run to 255, so the weights are
    // tiny, and it takes a large λ to be strong.
    Classifier<String> model =
        Trainer.softmax()
            .withScaling(Scaling.center())
            .withRegularizer(Regularizer.l2(2000))
            .fit(images.train());
    say("%nEach row of W is a template, and a score says how well an image matches it.");
    say(
        "One template per class gets %.1f%% of the test images right.",
        100 * model.evaluate(images.test()).accuracy());
    Classroom.save("02-templates", Pictures.weightTemplates(model));
  }
}
