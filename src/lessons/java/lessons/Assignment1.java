package lessons;

import static lessons.Classroom.compare;
import static lessons.Classroom.say;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Split;
import io.halfspace.features.Features;
import io.halfspace.features.Hog;
import io.halfspace.features.HueHistogram;
import io.halfspace.features.Scaling;
import io.halfspace.metrics.Evaluation;
import io.halfspace.optim.Optimizer;
import io.halfspace.pictures.Pictures;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.CrossValidation;
import io.halfspace.tuning.Grid;
import io.halfspace.tuning.SearchResult;
import java.io.IOException;
import java.util.List;

/**
 * The linear parts of CS231n's first assignment: an SVM and a softmax classifier on pixels, and an
 * SVM on features, each with its learning rate and λ chosen on a validation set. Give it the folder
 * of CIFAR-10; without one it runs on the digits.
 */
public final class Assignment1 {
  // The assignment's own settings.
  private static final int VALIDATION_IMAGES = 1000;
  private static final int BATCH_SIZE = 200;
  private static final int STEPS = 1500;

  // Pixels run to 255, so they need tiny rates and a large λ. Standardised features do not.
  private static final Choices FOR_PIXELS =
      new Choices(List.of(1e-7, 1e-6, 1e-5), List.of(25.0, 2.5e3, 2.5e4));
  private static final Choices FOR_FEATURES =
      new Choices(List.of(1e-3, 1e-2, 1e-1), List.of(1e-3, 1e-2, 1e-1));

  private record Choices(List<Double> rates, List<Double> lambdas) {}

  private record Sets(Dataset<String> train, Dataset<String> validation, Dataset<String> test) {}

  private Assignment1() {}

  public static void main(String[] args) throws IOException {
    Split<String> images = Classroom.images(args);
    double share = Math.min(0.2, (double) VALIDATION_IMAGES / images.train().size());
    Split<String> split = images.train().holdOut(share, Classroom.SEED);
    Sets pixels = new Sets(split.train(), split.test(), images.test());
    say(
        "%d training, %d validation and %d test images.",
        pixels.train.size(), pixels.validation.size(), pixels.test.size());
    Classroom.save(
        "assignment-data", Pictures.samples(pixels.train), Pictures.meanImage(pixels.train));

    Classifier<String> svm =
        tune("SVM on pixels", Trainer.svm().withScaling(Scaling.center()), FOR_PIXELS, pixels);
    Classifier<String> softmax =
        tune(
            "Softmax on pixels",
            Trainer.softmax().withScaling(Scaling.center()),
            FOR_PIXELS,
            pixels);
    Classroom.save(
        "assignment-curves",
        Pictures.lossCurve(svm.history()),
        Pictures.accuracyCurve(svm.history()));
    Classroom.save(
        "assignment-templates",
        Pictures.weightTemplates(svm, "SVM"),
        Pictures.weightTemplates(softmax, "Softmax"));

    Sets features = features(pixels);
    Classifier<String> onFeatures =
        tune(
            "SVM on features",
            Trainer.svm().withScaling(Scaling.standardize()),
            FOR_FEATURES,
            features);
    Evaluation<String> last = onFeatures.evaluate(features.test);
    say("");
    compare(
        "The SVM on features",
        last.accuracy(),
        "On pixels",
        svm.evaluate(pixels.test).accuracy(),
        last.size());
    Classroom.save("assignment-confusion", Pictures.confusionMatrix(last));
  }

  /** Tries every rate with every λ, and tests only the pair that does best on validation. */
  private static Classifier<String> tune(String name, Trainer trainer, Choices choices, Sets sets) {
    Grid grid =
        Grid.of(trainer)
            .vary(
                "rate",
                choices.rates,
                (t, rate) ->
                    t.withOptimizer(Optimizer.sgd(rate).withBatchSize(BATCH_SIZE).withSteps(STEPS)))
            .vary(
                "lambda",
                choices.lambdas,
                (t, lambda) -> t.withRegularizer(Regularizer.l2(lambda)));
    SearchResult<String> result = CrossValidation.against(sets.validation).search(grid, sets.train);
    say("%n%s, on the validation images:%n%s", name, result);

    // Once more, to record the validation figures of each epoch for the curves.
    Classifier<String> best =
        result.best().trainer().withValidation(sets.validation).fit(sets.train);
    say(
        "%s gets %.1f%% of the test images right.",
        name, 100 * best.evaluate(sets.test).accuracy());
    return best;
  }

  /** HOG in 4 × 4 cells, and for colour images a histogram of 10 hues; computed only once. */
  private static Sets features(Sets pixels) {
    ImageShape shape = Classroom.shape(pixels.train);
    Hog hog = Hog.defaults().withCellSize(shape.width() / 4);
    Features features =
        shape.channels() == 1
            ? Features.fit(pixels.train, hog)
            : Features.fit(pixels.train, hog, HueHistogram.of(10));
    return new Sets(
        features.apply(pixels.train),
        features.apply(pixels.validation),
        features.apply(pixels.test));
  }
}
