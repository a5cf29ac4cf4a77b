package bench;

import io.halfspace.Classifier;
import io.halfspace.Kernels;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.io.Cifar10;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.Sgd;
import io.halfspace.regularizer.Regularizer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Trains on the raw pixels of CIFAR-10 and Fashion-MNIST, and prints the test accuracies. */
public final class Pixels {
  private static final int SEEDS = 5;

  private Pixels() {}

  /** Arguments: folders, each of CIFAR-10's binary files or of Fashion-MNIST's IDX files. */
  public static void main(String[] args) throws Exception {
    System.out.println(Kernels.inUse());
    for (String argument : args) {
      Path folder = Path.of(argument);
      if (Files.exists(folder.resolve("test_batch.bin"))) {
        cifar(new Split<>(Cifar10.train(folder), Cifar10.test(folder)));
      } else {
        defaults("Fashion-MNIST", new Data(folder, folder).fashion());
      }
    }
  }

  private static void cifar(Split<String> images) throws Exception {
    Trainer textbook =
        Trainer.of(Loss.hinge(1.0))
            .withRegularizer(Regularizer.l2(2.5e4))
            .withScaling(Scaling.center())
            .withOptimizer(Optimizer.sgd(1e-7).withBatchSize(200).withSteps(1500));
    report("CIFAR-10, the textbook SVM", textbook, images);
    defaults("CIFAR-10", images);
    Sgd longer = Optimizer.sgd().withEpochs(15);
    report(
        "CIFAR-10, softmax, l2(0.02), 15 epochs",
        Trainer.softmax().withRegularizer(Regularizer.l2(0.02)).withOptimizer(longer),
        images);
    report(
        "CIFAR-10, SVM, l2(0.1), 15 epochs, mirroring",
        Trainer.svm().withRegularizer(Regularizer.l2(0.1)).withOptimizer(longer).withMirroring(),
        images);
  }

  private static <L> void defaults(String name, Split<L> images) throws Exception {
    report(name + ", default softmax", Trainer.softmax(), images);
    report(name + ", default SVM", Trainer.svm(), images);
  }

  private static <L> void report(String name, Trainer trainer, Split<L> images) throws Exception {
    double[] accuracies = new double[SEEDS];
    double[] seconds = new double[SEEDS];
    for (int seed = 0; seed < SEEDS; seed++) {
      Trainer seeded = trainer.withSeed(seed);
      Timing.Timed<Classifier<L>> fit = Timing.once(() -> seeded.fit(images.train()));
      accuracies[seed] = 100 * fit.result().evaluate(images.test()).accuracy();
      seconds[seed] = fit.seconds();
    }
    Arrays.sort(accuracies);
    Arrays.sort(seconds);
    System.out.printf(
        Locale.ROOT,
        "%s: median %.2f%% (%.2f to %.2f) in %.2f s%n",
        name,
        accuracies[SEEDS / 2],
        accuracies[0],
        accuracies[SEEDS - 1],
        seconds[SEEDS / 2]);
  }
}
