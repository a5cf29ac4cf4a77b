package lessons;

import static lessons.Classroom.say;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.CrossValidation;
import io.halfspace.tuning.LambdaPath;
import io.halfspace.tuning.LambdaPath.Step;
import java.io.IOException;

/**
 * The training rows always favour the weakest penalty, and the test rows may be used only once. So
 * λ is chosen on training rows that take turns at being held out.
 */
public final class Lesson08CrossValidation {
  record Findings(LambdaPath<String> path, double chosen, double weakest) {}

  private Lesson08CrossValidation() {}

  public static void main(String[] args) throws IOException {
    run(Classroom.images(args));
  }

  static Findings run(Split<String> images) throws IOException {
    Dataset<String> train = Classroom.fewWithMistakes(5, images.train());
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd().withSteps(100));
    double[] lambdas = {100, 10, 1, 0.1, 0.01, 0.001, 0.0001};
    LambdaPath<String> path =
        CrossValidation.of(5).chooseLambda(trainer, train, Regularizer::l2, lambdas);
    say(
        "%d images, of which every fourth has a random label, are dealt into 5 folds.",
        train.size());
    say("Each lambda trains on four folds and is scored on the fifth, five times over.%n%s", path);

    Evaluation<String> test = path.classifier().evaluate(images.test());
    // With the default optimizer, since stopping after 100 steps would hold it back too.
    double weakest =
        Trainer.softmax()
            .withRegularizer(Regularizer.l2(0.0001))
            .fit(train)
            .evaluate(images.test())
            .accuracy();
    say("%nOnly now do we look at the test images, whose labels are all right.");
    say(
        "The chosen lambda, %s, gets %.1f%% of them. The weakest overfits, and gets %.1f%%.",
        path.lambda(), 100 * test.accuracy(), 100 * weakest);

    double[] means =
        path.steps().stream().map(Step::scores).mapToDouble(s -> 100 * s.mean()).toArray();
    double[] deviations =
        path.steps().stream().map(Step::scores).mapToDouble(s -> 100 * s.deviation()).toArray();
    Classroom.save(
        "08-cross-validation",
        new LineChart("Five-fold cross-validation", "λ", "held-out accuracy (%)")
            .logX()
            .line("mean and deviation over the folds", lambdas, means, deviations)
            .draw(),
        Pictures.confusionMatrix(test));
    Classroom.save(
        "08-misclassified", Pictures.misclassified(path.classifier(), images.test(), 12));
    return new Findings(path, test.accuracy(), weakest);
  }
}
