package lessons;

import static lessons.Classroom.compare;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.metrics.Evaluation;
import io.halfspace.pictures.Chart;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.CrossValidation;
import io.halfspace.tuning.LambdaPath;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The training rows favour the weakest penalty, and the test rows may be used only once. So λ is
 * chosen on training rows that take turns at being held out.
 */
public final class Lesson08CrossValidation {
  private Lesson08CrossValidation() {}

  public static void main(String[] args) throws IOException {
    Split<String> images = Classroom.images(args);
    // Few images and some wrong labels, as in lesson 5, so that λ matters.
    Dataset<String> train = Classroom.withNoisyLabels(Classroom.atMost(300, images.train()));
    double weakest = 0.0001;
    double[] lambdas = {10, 1, 0.1, 0.01, 0.001, weakest};
    LambdaPath<String> path =
        CrossValidation.of(5).chooseLambda(Trainer.softmax(), train, Regularizer::l2, lambdas);
    say(
        "%d images, of which every fourth has a random label, are dealt into 5 folds.",
        train.size());
    say("Each lambda trains on four folds and is scored on the fifth, five times over.%n%s", path);

    Evaluation<String> chosen = path.classifier().evaluate(images.test());
    Classifier<String> unchecked =
        Trainer.softmax().withRegularizer(Regularizer.l2(weakest)).fit(train);
    say("%nOnly now do we look at the test images, whose labels are all right.");
    compare(
        "The chosen lambda, " + path.lambda(),
        chosen.accuracy(),
        "The weakest",
        unchecked.evaluate(images.test()).accuracy(),
        chosen.size());

    Classroom.save("08-cross-validation", chart(path), Pictures.confusionMatrix(chosen));
    Classroom.save(
        "08-misclassified", Pictures.misclassified(path.classifier(), images.test(), 12));
  }

  private static BufferedImage chart(LambdaPath<String> path) {
    double[] lambdas = path.steps().stream().mapToDouble(LambdaPath.Step::lambda).toArray();
    return Chart.of("Five folds, with noisy labels", "λ", "held-out accuracy (%)")
        .withLogX()
        .withLine("mean", lambdas, percents(path, folds -> folds.average().orElseThrow()))
        .withLine("best fold", lambdas, percents(path, folds -> folds.max().orElseThrow()))
        .withLine("worst fold", lambdas, percents(path, folds -> folds.min().orElseThrow()))
        .withSize(560, 530)
        .draw();
  }

  /** For each λ, one figure made of the accuracies of its folds. */
  private static double[] percents(LambdaPath<String> path, ToDoubleFunction<DoubleStream> figure) {
    return path.steps().stream()
        .mapToDouble(step -> 100 * figure.applyAsDouble(Arrays.stream(step.scores().values())))
        .toArray();
  }
}
