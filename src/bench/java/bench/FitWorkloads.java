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
    Workload.Source fewShot = data -> Data.clouds(1500, 384, 150);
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
            (data, scratch) ->
                Workload.fit(
                    Trainer.svm(), data.libSvm("20news-tfidf.train.gz", "20news-tfidf.test.gz")),
            Rival.python("scikit-learn", "news_to", "0.85"),
            new Rival("liblinear-java", (data, scratch) -> JvmPeers.liblinearNews(data, scratch))),
        new Workload(
            "table",
            "Default softmax on a table: census income, 24,421 rows with text and gaps",
            "",
            (data, scratch) ->
                Workload.fit(Trainer.softmax(), everyFourth(adult(data.csvFile("adult.data")))),
            Rival.python("scikit-learn", "table")),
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
            "few-shot",
            "Default softmax, 150 classes of 10 rows × 384",
            "1, 1.5",
            (data, scratch) -> Workload.fit(Trainer.softmax(), fewShot.load(data)),
            Rival.python("scikit-learn", fewShot, "default_fit")),
        new Workload(
            "search",
            "Choose among 10 λ by 5 folds and refit, Statlog satellite",
            "",
            (data, scratch) -> search(satellite.load(data)),
            Rival.python("scikit-learn", satellite, "search")),
        new Workload(
            "cold-iris",
            "First fit in a fresh process: iris, softmax",
            "under 150 ms",
            (data, scratch) -> cold(Trainer::softmax, Samples.iris().holdOut(0.2, 42)),
            Rival.python(
                "scikit-learn",
                data -> Data.numbered(Samples.iris().holdOut(0.2, 42)),
                "first_fit",
                "softmax")),
        new Workload(
            "cold-digits",
            "First fit in a fresh process: digits, SVM",
            "under 500 ms",
            (data, scratch) -> cold(Trainer::svm, Samples.digits().holdOut(0.2, 42)),
            Rival.python(
                "scikit-learn", data -> Samples.digits().holdOut(0.2, 42), "first_fit", "svm")));
  }

  static Dataset<String> adult(Path file) throws IOException {
    return Csv.read(file, "income", CsvOptions.defaults().withColumnNames(ADULT_COLUMNS));
  }

  private static <L> Split<L> everyFourth(Dataset<L> data) {
    return new Split<>(
        data.subset(IntStream.range(0, data.size()).filter(i -> i % 4 != 3).toArray()),
        data.subset(IntStream.range(0, data.size()).filter(i -> i % 4 == 3).toArray()));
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
        Timing.warm(
            () ->
                CrossValidation.of(5)
                    .chooseLambda(Trainer.softmax(), split.train(), Regularizer::l2, lambdas));
    return new Figure(
        timed.seconds(), timed.result().classifier().evaluate(split.test()).accuracy());
  }

  private static <L> Figure cold(Supplier<Trainer> trainer, Split<L> split) throws Exception {
    Timing.Timed<Classifier<L>> timed = Timing.once(() -> trainer.get().fit(split.train()));
    return new Figure(timed.seconds(), timed.result().evaluate(split.test()).accuracy());
  }
}
