package bench;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.features.Hog;
import io.halfspace.features.HueHistogram;
import io.halfspace.features.VisualWords;
import io.halfspace.io.Cifar10;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Test accuracy of image features on CIFAR-10, and their speed beside OpenCV and NumPy.
 *
 * <p>Arguments: the data's folder and the name of a row. A speed row takes the number of images as
 * a third. With "validation" as a third, an accuracy row trains on the first 40,000 training images
 * and is scored on the other 10,000.
 */
public final class ImageFeatures {
  private static final int VALIDATION_START = 40_000;

  private ImageFeatures() {}

  private static Map<String, Trainer> rows() {
    Trainer tuned =
        Trainer.of(Loss.oneVsRestSquaredHinge())
            .withRegularizer(Regularizer.l2(2e-2))
            .withOptimizer(Optimizer.sgd().withEpochs(12))
            .withMirroring();
    VisualWords patches = VisualWords.patches(1600);
    VisualWords sift = VisualWords.sift(800).withStride(2);
    Map<String, Trainer> rows = new LinkedHashMap<>();
    rows.put("hog-hue", Trainer.softmax().withFeatures(Hog.defaults(), HueHistogram.of(10)));
    rows.put("sift", Trainer.softmax().withFeatures(sift));
    rows.put("patches", Trainer.softmax().withFeatures(patches));
    rows.put("patches-tuned", tuned.withFeatures(patches.withGrid(3)));
    rows.put("best", tuned.withFeatures(patches.withGrid(3), sift.withGrid(3)));
    return rows;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    String row = arguments.length < 2 ? "" : arguments[1];
    String option = arguments.length == 3 ? arguments[2] : "";
    boolean counted = option.matches("[1-9]\\d*");
    if (row.equals("hog-speed") && counted) {
      ImageFeatureSpeed.compareHog(arguments[0], option);
    } else if (row.equals("words-speed") && counted) {
      ImageFeatureSpeed.compareWords(arguments[0], option);
    } else if (rows().containsKey(row) && (arguments.length == 2 || option.equals("validation"))) {
      measureAccuracy(Path.of(arguments[0]), row, option.equals("validation"));
    } else {
      System.err.println("Give the CIFAR-10 folder, then one of these:");
      System.err.println("  " + String.join("|", rows().keySet()) + " [validation]");
      System.err.println("  hog-speed|words-speed NUMBER_OF_IMAGES");
      System.exit(2);
    }
  }

  private static void measureAccuracy(Path folder, String row, boolean validation)
      throws IOException {
    long start = System.nanoTime();
    Dataset<String> all = Cifar10.train(folder);
    Classifier<String> model =
        rows().get(row).fit(validation ? all.range(0, VALIDATION_START) : all);
    Dataset<String> scored =
        validation ? all.range(VALIDATION_START, all.size()) : Cifar10.test(folder);
    double accuracy = model.evaluate(scored).accuracy();
    System.out.println(model.settings());
    System.out.printf(
        Locale.ROOT,
        "%s: %d features, %s accuracy %.2f%%, %.0f s%n",
        row,
        model.weights()[0].length,
        validation ? "validation" : "test",
        100 * accuracy,
        (System.nanoTime() - start) / 1e9);
  }
}
