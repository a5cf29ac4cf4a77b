package bench;

import bench.Workload.Rival;
import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.io.LibSvm;
import io.halfspace.io.ModelFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntUnaryOperator;
import java.util.zip.GZIPInputStream;

/** What users do around training: read, predict, evaluate, save and load. */
final class UseWorkloads {
  /** Single rows are predicted in turn from this many, which stay in cache like a fresh request. */
  static final int SINGLE_ROWS = 100;

  private UseWorkloads() {}

  static List<Workload> predicting() {
    Workload.Source fashion = data -> Data.centredFloats(data.fashion());
    Workload.Source manyClasses = data -> Data.clouds(15_000, 384, 150);
    return List.of(
        new Workload(
            "predict-one",
            "Predict one row of 784 features",
            "2, 8",
            (data, scratch) -> {
              Split<Integer> split = fashion.load(data);
              Classifier<Integer> model = Trainer.softmax().fit(split.train());
              double[][] rows = Data.doubles(split.test().range(0, SINGLE_ROWS));
              return perRow(i -> model.predict(rows[i]));
            },
            new Rival(
                "liblinear-java", (data, scratch) -> JvmPeers.liblinearPredict(fashion.load(data))),
            new Rival("Tribuo", (data, scratch) -> JvmPeers.tribuoPredict(fashion.load(data)))),
        new Workload(
            "predict-all",
            "Predict 60,000 rows of 784 floats",
            "1.5, 3",
            (data, scratch) -> predictAll(fashion.load(data).train()),
            Rival.python("scikit-learn", fashion, "predict_all")),
        new Workload(
            "predict-bytes",
            "Predict 60,000 images as bytes; the peer gets floats",
            "1.5, 3",
            (data, scratch) -> predictAll(data.fashion().train()),
            Rival.python("scikit-learn", fashion, "predict_all")),
        new Workload(
            "probabilities",
            "Probabilities of 15,000 × 384 floats, 150 classes",
            "0.4, 0.8",
            (data, scratch) -> {
              Dataset<Integer> rows = manyClasses.load(data).train();
              Classifier<Integer> model = Trainer.softmax().fit(rows.range(0, 1500));
              return time(() -> model.probabilities(rows.rows()));
            },
            Rival.python("scikit-learn", manyClasses, "probabilities")),
        new Workload(
            "evaluate",
            "Evaluate 60,000 rows and format the report",
            "",
            (data, scratch) -> {
              Dataset<Integer> rows = fashion.load(data).train();
              Classifier<Integer> model = Trainer.softmax().fit(rows);
              return time(() -> model.evaluate(rows).toString());
            },
            Rival.python("scikit-learn", fashion, "evaluate")));
  }

  static List<Workload> files() {
    Workload.Job saveAndLoad =
        (data, scratch) -> {
          Classifier<String> model =
              Trainer.svm().fit(LibSvm.read(data.libSvmFile("20news-tfidf.train.gz")));
          Path file = scratch.resolve("model");
          return time(() -> {
            ModelFile.save(model, file);
            return ModelFile.load(file, String.class);
          });
        };
    return List.of(
        new Workload(
            "read-libsvm",
            "Read 29 MB of LIBSVM text",
            "2, 2",
            (data, scratch) -> {
              Path file = newsText(data, scratch);
              return time(() -> LibSvm.read(file));
            },
            Rival.python("scikit-learn", "read_libsvm"),
            new Rival(
                "liblinear-java",
                (data, scratch) -> JvmPeers.liblinearRead(newsText(data, scratch)))),
        new Workload(
            "read-csv",
            "Read 4 MB of CSV: census income",
            "",
            (data, scratch) -> time(() -> FitWorkloads.adult(data.csvFile("adult.data"))),
            Rival.python("pandas", "read_csv")),
        new Workload(
            "save-load",
            "Save and load a model of 20 × 130,088 weights",
            "0.7, 0.7",
            saveAndLoad,
            Rival.python("joblib", "save_load")),
        new Workload(
            "save-load-synced",
            "The same, if the peer too waits for the disk",
            "",
            saveAndLoad,
            Rival.python("joblib", "save_load", "synced")));
  }

  private static Figure predictAll(Dataset<Integer> rows) throws Exception {
    Classifier<Integer> model = Trainer.softmax().fit(rows);
    return new Figure(
        Timing.warm(() -> model.predict(rows)).seconds(), model.evaluate(rows).accuracy());
  }

  static Figure time(Callable<?> job) throws Exception {
    return new Figure(Timing.warm(job).seconds(), Double.NaN);
  }

  static Figure perRow(IntUnaryOperator predict) throws Exception {
    Figure all =
        time(() -> {
          int sum = 0;
          for (int i = 0; i < SINGLE_ROWS; i++) {
            sum += predict.applyAsInt(i);
          }
          return sum;
        });
    return new Figure(all.seconds() / SINGLE_ROWS, Double.NaN);
  }

  private static Path newsText(Data data, Path scratch) throws IOException {
    Path text = scratch.resolve("news.txt");
    try (InputStream in =
        new GZIPInputStream(Files.newInputStream(data.libSvmFile("20news-tfidf.train.gz")))) {
      Files.copy(in, text);
    }
    return text;
  }
}
