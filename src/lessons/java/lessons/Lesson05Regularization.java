package lessons;

import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Chart;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.util.Arrays;

/** A model with enough weights learns its training rows by heart. A penalty on W holds it back. */
public final class Lesson05Regularization {
  private Lesson05Regularization() {}

  public static void main(String[] args) throws IOException {
    Split<String> images = Classroom.images(args);
    // So few images that the model can learn them by heart, wrong labels and all.
    overfitting(Classroom.withNoisyLabels(Classroom.atMost(200, images.train())), images.test());
    whatL2Prefers();
    whatL1Prefers(Classroom.atMost(2000, images.train()));
  }

  private static void overfitting(Dataset<String> noisy, Dataset<String> test) {
    double[] lambdas = {1e-4, 1e-3, 0.01, 0.1, 1, 10};
    double[] onTraining = new double[lambdas.length];
    double[] onTest = new double[lambdas.length];
    say("%d training images, of which every fourth has a random label:", noisy.size());
    for (int k = 0; k < lambdas.length; k++) {
      Classifier<String> model =
          Trainer.softmax().withRegularizer(Regularizer.l2(lambdas[k])).fit(noisy);
      onTraining[k] = 100 * model.evaluate(noisy).accuracy();
      onTest[k] = 100 * model.evaluate(test).accuracy();
      say(
          "  lambda %7.4f: training %5.1f%%, test %5.1f%%, gap %5.1f",
          lambdas[k], onTraining[k], onTest[k], onTraining[k] - onTest[k]);
    }
    say("A model that does far better on its training images than on new ones has overfitted.");
    Classroom.save(
        "05-overfitting",
        Chart.of("Overfitting, with 1 training label in 4 random", "λ", "accuracy (%)")
            .withLogX()
            .withLine("training, noisy labels", lambdas, onTraining)
            .withLine("test, true labels", lambdas, onTest)
            .draw());
  }

  private static void whatL2Prefers() {
    double onePixel = Regularizer.l2(1).value(new double[] {1, 0, 0, 0});
    double spread = Regularizer.l2(1).value(new double[] {0.25, 0.25, 0.25, 0.25});
    say("%nOn x = (1, 1, 1, 1), the weights (1, 0, 0, 0) and (1/4, 1/4, 1/4, 1/4) both score 1.");
    say(
        "L2 charges %.2f for the first and %.2f for the second: it likes to use every pixel a little.",
        onePixel, spread);
  }

  private static void whatL1Prefers(Dataset<String> train) {
    // With pixels up to 255 a weight is near 0.001, so its square needs a far larger λ to count.
    Trainer centred =
        Trainer.softmax()
            .withScaling(Scaling.center())
            .withOptimizer(Optimizer.sgd().withSteps(300));
    Classifier<String> l2 = centred.withRegularizer(Regularizer.l2(500)).fit(train);
    Classifier<String> l1 = centred.withRegularizer(Regularizer.l1(0.7)).fit(train);
    say(
        "%nL1 pulls as hard on a small weight as on a large one, so it can take one all the way to 0.");
    say(
        "Weights that are exactly 0: %.0f%% under L1, and %.0f%% under L2.",
        100 * zeros(l1), 100 * zeros(l2));
    Classroom.save(
        "05-templates",
        Pictures.weightTemplates(l2, "L2 uses every pixel a little"),
        Pictures.weightTemplates(l1, "L1 picks a few pixels"));
  }

  private static double zeros(Classifier<?> model) {
    return Arrays.stream(model.weights())
        .flatMapToDouble(Arrays::stream)
        .map(w -> w == 0 ? 1 : 0)
        .average()
        .orElseThrow();
  }
}
