package bench;

import bench.Workload.Rival;
import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.io.Csv;
import io.halfspace.io.CsvOptions;
import io.halfspace.optim.Optimizer;
import io.halfspace.regularizer.Regularizer;
import io.halfspace.tuning.CrossValidation;
import io.halfspace.tuning.LambdaPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Whole fits and searches beside scikit-learn and the JVM peers. */
final class FitWorkloads {
  private static final String[] ADULT_COLUMNS =
      "age work weight education years marriage job relation race sex gain loss hours country income"
          .split(" ");

  private FitWorkloads() {}

  static List<Workload> all() {
    Workload.Job fashion = (data, scratch) -> Workload.fit(Trainer.softmax(), data.fashion());
    Workload.Source fashionFloats = data -> Data.centredFloats(data.fashion());
    Workload.Source satellite = data -> dense(data.libSvm("satimage.scale", "satimage.scale.t"));

    Workload.Source small = data -> Data.clouds(100, 20, 3);
    return List.of(
        new Workload(
            "fashion-fit",
            "Default softmax to 84.3% on Fashion-MNIST",
            "5, 10",
            fashion,
            Rival.python("scikit-learn", fashionFloats, "lbfgs_to", "0.843")),
        new Workload(
            "fashion-jvm",
            "The same, beside JVM peers",
            "10, 20",
            fashion,
            new Rival("Tribuo", (data, scratch) -> JvmPeers.tribuoFit(fashionFloats.load(data))),
            new Rival(
                "liblinear-java",
                (data, scratch) -> JvmPeers.liblinearFit(data.fashion(), 1 / 255.0, 0.02))),
        new Workload(
            "news",
            "Default SVM to 85% on 20 Newsgroups (sparse)",
            "2, 2",
            (data, scratch) -> Workload.fit(Trainer.svm(), news(data)),
            Rival.python("scikit-learn", "news_to", "0.85"),
            new Rival("liblinear-java", (data, scratch) -> JvmPeers.liblinearNews(data, scratch))),
        new Workload(
            "news-given",
            "The same with λ given and three epochs, the fewest that get there",
            "2, 2",
            (data, scratch) ->
                Workload.fit(
                    Trainer.svm()
                        .withRegularizer(Regularizer.l2(0.014))
                        .withOptimizer(Optimizer.sgd().withEpochs(3)),
                    news(data)),
            Rival.python("scikit-learn", "news_to", "0.85")),
        new Workload(
            "lbfgs",
            "`logisticRegression(1)` on Statlog satellite, 4,435 × 36 × 6",
            "",
            (data, scratch) -> Workload.fit(Trainer.logisticRegression(1), satellite.load(data)),
            Rival.python("scikit-learn", satellite, "exact_fit")),
        new Workload(
            "small",
            "Default softmax, 100 × 20 × 3",
            "",
            (data, scratch) -> Workload.fit(Trainer.softmax(), small.load(data)),
            Rival.python("scikit-learn", small, "default_fit")),
        new Workload(
            "search",
            "Choose among 10 λ by 5 folds and refit, Statlog satellite",
            "",
            (data, scratch) -> search(satellite.load(data)),
            Rival.python("scikit-learn", satellite, "search")),
        cold("cold-iris", "iris", "under 150 ms", "softmax", Samples::iris),
        cold("cold-digits", "digits", "under 500 ms", "softmax", Samples::digits),
        cold("cold-digits-svm", "digits", "under 500 ms", "svm", Samples::digits));
  }

  static Dataset<String> adult(Path file) throws IOException {
    return Csv.read(file, "income", CsvOptions.defaults().withColumnNames(ADULT_COLUMNS));
  }

  private static Split<String> news(Data data) throws IOException {
    return data.libSvm("20news-tfidf.train.gz", "20news-tfidf.test.gz");
  }

  private static Split<Integer> dense(Split<String> sparse) {
    return Data.numbered(
        new Split<>(
            sparse.train().withRows(Rows.of(Data.doubles(sparse.train()))),
            sparse.test().withRows(Rows.of(Data.doubles(sparse.test())))));
  }

  private static Figure search(Split<Integer> split) throws Exception {
    double[] lambdas =
        IntStream.range(0, 10).mapToDouble(i -> Math.pow(10, -1 - i / 2.0)).toArray();
    Timing.Timed<LambdaPath<Integer>> timed =
        Timing.warm(() ->
            CrossValidation.of(5)
                .chooseLambda(Trainer.softmax(), split.train(), Regularizer::l2, lambdas));
    return new Figure(
        timed.seconds(), timed.result().classifier().evaluate(split.test()).accuracy());
  }

  /** It trains on all the rows, so the accuracy is of those. */
  private static <L> Workload cold(
      String id, String name, String target, String loss, Supplier<Dataset<L>> sample) {
    return new Workload(
        id,
        "First fit in a fresh process: " + name + ", `" + loss + "()`",
        target,
        (data, scratch) -> {
          Dataset<L> rows = sample.get();
          Timing.Timed<Classifier<L>> timed =
              Timing.once(() -> (loss.equals("svm") ? Trainer.svm() : Trainer.softmax()).fit(rows));
          return new Figure(timed.seconds(), timed.result().evaluate(rows).accuracy());
        },
        Rival.python(
            "scikit-learn",
            data -> Data.numbered(new Split<>(sample.get(), sample.get())),
            "first_fit",
            loss));
  }
}
