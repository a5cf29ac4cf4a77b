package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.util.Arrays;

/** A model with enough weights learns its training rows by heart. A penalty on W holds it back. */
public final class Lesson05Regularization {
  record Findings(
      double[] train,
      double[] test,
      double onePixel,
      double spread,
      double zerosOfL2,
      double zerosOfL1) {}

  private Lesson05Regularization() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    Dataset<String> noisy = Classroom.fewWithMistakes(3, images.train());
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(300));
    double[] lambdas = {1e-4, 1e-3, 0.01, 0.1, 1, 10};
    double[] train = new double[lambdas.length];
    double[] test = new double[lambdas.length];
    say("%d training images, of which every fourth has a random label:", noisy.size());
    for (int k = 0; k < lambdas.length; k++) {
      Classifier<String> model = trainer.withRegularizer(Regularizer.l2(lambdas[k])).fit(noisy);
      train[k] = 100 * model.evaluate(noisy).accuracy();
      test[k] = 100 * model.evaluate(images.test()).accuracy();
      say("  lambda %7.4f: training %5.1f%%, test %5.1f%%", lambdas[k], train[k], test[k]);
    }
    say("A weak penalty lets the model learn the wrong labels too. That gap is overfitting.");
    Classroom.save(
        "05-overfitting",
        new LineChart("Too weak a penalty overfits", "λ", "accuracy (%)")
            .logX()
            .line("training images", lambdas, train)
            .line("test images", lambdas, test)
            .draw());

    double onePixel = Regularizer.l2(1).value(new double[] {1, 0, 0, 0});
    double spread = Regularizer.l2(1).value(new double[] {0.25, 0.25, 0.25, 0.25});
    say("%nOn x = (1, 1, 1, 1), the weights (1, 0, 0, 0) and (1/4, 1/4, 1/4, 1/4) both score 1.");
    say(
        "L2 charges %.2f for the first and %.2f for the second: it likes to use every pixel a little.",
        onePixel, spread);

    Dataset<String> clean = Classroom.atMost(10_000, images.train());
    double unit = Classroom.pixelVariance(clean);
    Trainer centred = trainer.withScaling(Scaling.center());
    Classifier<String> l2 = centred.withRegularizer(Regularizer.l2(0.1 * unit)).fit(clean);
    Classifier<String> l1 =
        centred.withRegularizer(Regularizer.l1(0.01 * Math.sqrt(unit))).fit(clean);
    say(
        "%nL1 pulls as hard on a small weight as on a large one, so it takes many all the way to 0.");
    say(
        "It makes %.0f%% of the weights exactly 0. L2 makes %.0f%%: only those of pixels that never change.",
        100 * zeros(l1), 100 * zeros(l2));
    Classroom.save(
        "05-templates",
        Pictures.weightTemplates(l2, "L2 uses every pixel a little"),
        Pictures.weightTemplates(l1, "L1 picks a few pixels"));
    return new Findings(train, test, onePixel, spread, zeros(l2), zeros(l1));
  }

  private static double zeros(Classifier<?> model) {
    return Arrays.stream(model.weights())
        .flatMapToDouble(Arrays::stream)
        .map(w -> w == 0 ? 1 : 0)
        .average()
        .orElseThrow();
  }
}
