package bench;

import bench.Workload.Rival;
import bench.Workload.Source;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Split;
import io.halfspace.features.Scaling;
import io.halfspace.io.Npy;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Listener;
import io.halfspace.optim.Optimizer;
import io.halfspace.optim.UpdateRule;
import io.halfspace.regularizer.Regularizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Epochs of textbook SGD beside the same loop in NumPy. NumPy's loop has no set-up, so the epochs
 * after a fit's first are timed.
 */
final class EpochWorkloads {
  private static final int EPOCHS = 3;
  private static final double LAMBDA = 1e-4;
  private static final String FASHION = "2, 3";
  private static final String CIFAR = "1.2, 3";
  private static final String MANY_CLASSES = "0.7, 1.2";
  private static final String OTHER = "0.7, 1.5";

  private EpochWorkloads() {}

  private enum Losses {
    SOFTMAX(Loss.softmax()),
    HINGE(Loss.hinge()),
    SQUARED_HINGE(Loss.squaredHinge()),
    ONE_VS_REST(Loss.oneVsRestSquaredHinge()),
    LOGISTIC(EpochWorkloads::logistic);

    final Loss loss;

    Losses(Loss loss) {
      this.loss = loss;
    }
  }

  private enum Rules {
    PLAIN(UpdateRule.plain()),
    MOMENTUM(UpdateRule.momentum(0.9)),
    ADAGRAD(UpdateRule.adaGrad()),
    ADAM(UpdateRule.adam());

    final UpdateRule rule;

    Rules(UpdateRule rule) {
      this.rule = rule;
    }
  }

  private record Recipe(Losses loss, double l1, double l2, Rules rule, double rate, int batch) {
    static Recipe softmax(double rate, int batch) {
      return new Recipe(Losses.SOFTMAX, 0, LAMBDA, Rules.PLAIN, rate, batch);
    }

    /** The same steps on features that are {@code unit} times as large. */
    Trainer trainer(double unit) {
      Regularizer ridge = Regularizer.l2(l2 * unit * unit);
      return Trainer.of(loss.loss)
          .withScaling(Scaling.none())
          .withRegularizer(
              l1 == 0 ? ridge : l2 == 0 ? Regularizer.l1(l1) : Regularizer.l1(l1).plus(ridge))
          .withOptimizer(
              Optimizer.sgd(rate / unit / unit)
                  .withUpdateRule(rule.rule)
                  .withBatchSize(batch)
                  .withEpochs(EPOCHS));
    }

    Rival numPy(Source source) {
      return Rival.python(
          "NumPy",
          source,
          Stream.of("epoch", loss, l1, l2, rule, rate, batch, EPOCHS)
              .map(String::valueOf)
              .toArray(String[]::new));
    }
  }

  /** Turns the float rows that NumPy gets into the form that Halfspace is given. */
  @FunctionalInterface
  private interface Form {
    Dataset<Integer> of(Dataset<Integer> floats, Path scratch) throws IOException;
  }

  static List<Workload> all() {
    return List.of(
        floats(
            "fashion-floats",
            "Fashion-MNIST, `float[][]`",
            FASHION,
            data -> Data.centredFloats(data.fashion()),
            Recipe.softmax(0.1, 256)),
        bytes(
            "fashion-bytes", "Fashion-MNIST, image bytes", Data::fashion, Recipe.softmax(0.1, 256)),
        floats(
            "cifar-floats",
            "CIFAR-10, `float[][]`",
            CIFAR,
            data -> Data.centredFloats(data.cifar()),
            Recipe.softmax(0.02, 256)),
        clouds("batch-1", "batch 1", 10_000, 100, 10, Recipe.softmax(0.003, 1)),
        clouds(
            "batch-32",
            "batch 32, momentum",
            50_000,
            300,
            10,
            new Recipe(Losses.SOFTMAX, 0, LAMBDA, Rules.MOMENTUM, 0.003, 32)),
        clouds("tall", "softmax", 5_000_000, 4, 2, Recipe.softmax(0.1, 256)),
        clouds("wide", "softmax", 4_000, 16_000, 2, Recipe.softmax(0.01, 256)),
        clouds("classes-47", "softmax", 20_000, 1001, 47, Recipe.softmax(0.2, 256)),
        clouds("classes-100", "softmax", 40_000, 512, 100, Recipe.softmax(0.5, 256)),
        clouds("classes-1000", "softmax", 20_000, 256, 1000, Recipe.softmax(1, 256)),
        clouds(
            "adam",
            "squared hinge, L1, Adam",
            50_000,
            200,
            20,
            new Recipe(Losses.SQUARED_HINGE, LAMBDA, 0, Rules.ADAM, 0.003, 256)),
        clouds(
            "adagrad",
            "one-vs-rest, elastic net, AdaGrad",
            100_000,
            54,
            7,
            new Recipe(Losses.ONE_VS_REST, LAMBDA, LAMBDA, Rules.ADAGRAD, 0.03, 256)),
        clouds(
            "plug-in",
            "a user's own loss",
            50_000,
            300,
            10,
            new Recipe(Losses.LOGISTIC, 0, LAMBDA, Rules.PLAIN, 0.1, 256)),
        epoch(
            "doubles",
            "50,000 × 1,000 × 10, hinge, `double[][]`",
            OTHER,
            data -> Data.clouds(50_000, 1000, 10),
            new Recipe(Losses.HINGE, 0, LAMBDA, Rules.PLAIN, 0.01, 256),
            (floats, scratch) -> floats.withRows(Rows.of(Data.doubles(floats)))),
        epoch(
            "mapped",
            "100,000 × 600 × 10, a mapped `.npy` file",
            OTHER,
            data -> Data.clouds(100_000, 600, 10),
            Recipe.softmax(0.1, 256),
            (floats, scratch) -> {
              Npy.write(floats, scratch.resolve("x.npy"), scratch.resolve("y.npy"));
              return Npy.read(scratch.resolve("x.npy"), scratch.resolve("y.npy"));
            }));
  }

  private static Workload clouds(
      String id, String how, int rows, int features, int classes, Recipe recipe) {
    String title = String.format(Locale.ROOT, "%,d × %,d × %,d, %s", rows, features, classes, how);
    return floats(
        id,
        title,
        classes >= 100 ? MANY_CLASSES : OTHER,
        data -> Data.clouds(rows, features, classes),
        recipe);
  }

  private static Workload floats(
      String id, String title, String target, Source source, Recipe recipe) {
    return epoch(id, title, target, source, recipe, (floats, scratch) -> floats);
  }

  private static Workload epoch(
      String id, String title, String target, Source source, Recipe recipe, Form form) {
    return new Workload(
        id,
        "Epoch: " + title,
        target,
        (data, scratch) -> {
          Split<Integer> split = source.load(data);
          return perEpoch(
              recipe.trainer(1), new Split<>(form.of(split.train(), scratch), split.test()));
        },
        recipe.numPy(source));
  }

  /**
   * Halfspace converts and centres the bytes in every epoch; NumPy is given floats that are ready.
   */
  private static Workload bytes(String id, String title, Source source, Recipe recipe) {
    return new Workload(
        id,
        "Epoch: " + title,
        FASHION,
        (data, scratch) ->
            perEpoch(recipe.trainer(255).withScaling(Scaling.center()), source.load(data)),
        recipe.numPy(data -> Data.centredFloats(source.load(data))));
  }

  private static Figure perEpoch(Trainer trainer, Split<Integer> split) throws Exception {
    long[] ends = new long[EPOCHS];
    List<Double> seconds = new ArrayList<>();
    Listener clock =
        epoch -> {
          ends[epoch.number() - 1] = System.nanoTime();
          if (epoch.number() == EPOCHS) {
            seconds.add((ends[EPOCHS - 1] - ends[0]) / 1e9 / (EPOCHS - 1));
          }
          return Listener.Decision.CONTINUE;
        };
    double accuracy = Workload.fit(trainer.withListener(clock), split).accuracy();
    return new Figure(Timing.median(seconds.subList(seconds.size() / 2, seconds.size())), accuracy);
  }

  /** One-vs-rest logistic loss, as a user would write it. */
  private static double logistic(double[] scores, int label, double[] gradient) {
    double loss = 0;
    for (int c = 0; c < scores.length; c++) {
      double sign = c == label ? 1 : -1;
      double odds = Math.exp(-sign * scores[c]);
      loss += Math.log(1 + odds);
      gradient[c] = -sign * odds / (1 + odds);
    }
    return loss;
  }
}
