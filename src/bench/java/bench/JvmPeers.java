package bench;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.tribuo.Example;
import org.tribuo.MutableDataset;
import org.tribuo.classification.Label;
import org.tribuo.classification.LabelFactory;
import org.tribuo.classification.sgd.linear.LinearSGDTrainer;
import org.tribuo.classification.sgd.objectives.LogMulticlass;
import org.tribuo.impl.ArrayExample;
import org.tribuo.math.optimisers.AdaGrad;
import org.tribuo.provenance.SimpleDataSourceProvenance;

/** liblinear-java and Tribuo at their quickest known settings. Converting data is never timed. */
final class JvmPeers {
  private static final int TRIBUO_EPOCHS = 5;
  private static final int ROWS_FOR_ANY_MODEL = 2000;

  static {
    Linear.disableDebugOutput();
    Logger.getLogger("").setLevel(Level.WARNING);
  }

  private JvmPeers() {}

  static Figure liblinearFit(Split<Integer> split, double scale, double c) throws Exception {
    return liblinearFit(problem(split.train(), scale), problem(split.test(), scale), c);
  }

  private static Figure liblinearFit(Problem train, Problem test, double c) throws Exception {
    Timing.Timed<Model> timed = Timing.warm(() -> crammerSinger(train, c));
    long correct =
        IntStream.range(0, test.l)
            .filter(i -> Linear.predict(timed.result(), test.x[i]) == test.y[i])
            .count();
    return new Figure(timed.seconds(), (double) correct / test.l);
  }

  static Figure liblinearNews(Data data, Path scratch) throws Exception {
    List<Problem> parts = new ArrayList<>();
    for (String part : List.of("train", "test")) {
      try (InputStream in =
          new GZIPInputStream(
              Files.newInputStream(data.libSvmFile("20news-tfidf." + part + ".gz")))) {
        parts.add(de.bwaldvogel.liblinear.Train.readProblem(in, -1));
      }
    }
    return liblinearFit(parts.get(0), parts.get(1), 1);
  }

  static Figure liblinearRead(Path file) throws Exception {
    return UseWorkloads.time(() -> Problem.readFromFile(file, -1));
  }

  static Figure liblinearPredict(Split<Integer> split) throws Exception {
    Model model = crammerSinger(problem(split.train().range(0, ROWS_FOR_ANY_MODEL), 1), 0.02);
    Feature[][] rows = problem(split.test().range(0, UseWorkloads.SINGLE_ROWS), 1).x;
    return UseWorkloads.perRow(i -> (int) Linear.predict(model, rows[i]));
  }

  private static Model crammerSinger(Problem problem, double c) {
    return Linear.train(problem, new Parameter(SolverType.MCSVM_CS, c, 1));
  }

  /** The non-zero values, and a last feature of 1 for the bias. */
  private static Problem problem(Dataset<Integer> data, double scale) {
    Problem problem = new Problem();
    problem.l = data.size();
    problem.n = data.rows().schema().width() + 1;
    problem.bias = 1;
    problem.y = data.labels().stream().mapToDouble(label -> label).toArray();
    problem.x = new Feature[problem.l][];
    for (int i = 0; i < problem.l; i++) {
      double[] row = data.rows().row(i);
      problem.x[i] =
          IntStream.range(0, problem.n)
              .filter(j -> j == row.length || row[j] != 0)
              .mapToObj(j -> new FeatureNode(j + 1, j == row.length ? 1 : scale * row[j]))
              .toArray(Feature[]::new);
    }
    return problem;
  }

  static Figure tribuoFit(Split<Integer> split) throws Exception {
    MutableDataset<Label> train = tribuoData(split.train());
    Timing.Timed<org.tribuo.Model<Label>> timed = Timing.warm(() -> tribuoSoftmax(train));
    long correct =
        timed.result().predict(tribuoData(split.test())).stream()
            .filter(made ->
                made.getOutput().getLabel().equals(made.getExample().getOutput().getLabel()))
            .count();
    return new Figure(timed.seconds(), (double) correct / split.test().size());
  }

  static Figure tribuoPredict(Split<Integer> split) throws Exception {
    org.tribuo.Model<Label> model =
        tribuoSoftmax(tribuoData(split.train().range(0, ROWS_FOR_ANY_MODEL)));
    List<Example<Label>> rows =
        tribuoData(split.test().range(0, UseWorkloads.SINGLE_ROWS)).getData();
    return UseWorkloads.perRow(i -> model.predict(rows.get(i)).getOutput().hashCode());
  }

  private static org.tribuo.Model<Label> tribuoSoftmax(MutableDataset<Label> data) {
    return new LinearSGDTrainer(
            new LogMulticlass(), new AdaGrad(0.1), TRIBUO_EPOCHS, Integer.MAX_VALUE, 1, 1)
        .train(data);
  }

  private static MutableDataset<Label> tribuoData(Dataset<Integer> data) {
    LabelFactory labels = new LabelFactory();
    MutableDataset<Label> converted =
        new MutableDataset<>(new SimpleDataSourceProvenance("rows", labels), labels);
    String[] names = new String[data.rows().schema().width()];
    Arrays.setAll(names, j -> String.format(Locale.ROOT, "%05d", j));
    for (int i = 0; i < data.size(); i++) {
      converted.add(
          new ArrayExample<>(
              new Label(data.labels().get(i).toString()), names, data.rows().row(i)));
    }
    return converted;
  }
}
