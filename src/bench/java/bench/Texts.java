package bench;

import com.sun.management.ThreadMXBean;
import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.io.ModelFile;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Text classifiers with no tuning, side by side: Halfspace, scikit-learn and fastText. */
public final class Texts {
  private static final String USAGE =
      """
      Arguments: FOLDER [WORD ...]
        FOLDER  holds NAME.train.csv.gz and NAME.test.csv.gz, with the columns text and label
        WORD    runs only the sets whose name contains a word
      PEER_PYTHON names a Python with scikit-learn, pandas and fasttext.\
      """;

  private static final List<String> PEERS = List.of("sklearn", "fasttext");
  private static final String LINE = "%-14s %-10s %9s %9s %11s %9s  %s";

  /** Single messages are predicted in turn from this many, as in texts.py. */
  private static final int MESSAGES = 1000;

  /** The seconds of a fit and of one prediction, and the bytes of the model's file. */
  private record Result(double accuracy, double fit, double message, double file) {}

  private Texts() {}

  /** Run it with no arguments to see what they are. */
  public static void main(String[] args) throws Exception {
    List<Problem> problems =
        args.length == 0
            ? List.of()
            : Problem.in(Path.of(args[0]), List.of(args).subList(1, args.length));
    if (problems.isEmpty()) {
      throw new IllegalArgumentException(USAGE);
    }
    System.out.println(
        Scoreboard.format(
            LINE, "set", "side", "accuracy", "fit, s", "message, us", "file, MB", ""));
    List<Result> ours = new ArrayList<>();
    Map<String, List<Result>> theirs = new LinkedHashMap<>();
    for (Problem problem : problems) {
      ours.add(halfspace(problem));
      for (String peer : PEERS) {
        Map<String, Double> figures = python(peer, problem);
        Result result =
            new Result(
                figures.get("accuracy"),
                figures.get("seconds"),
                figures.get("message"),
                figures.get("file"));
        Double bare = figures.get("bare");
        print(
            problem.name(),
            peer,
            result,
            bare == null
                ? ""
                : Scoreboard.format("%.1f us without splitting and Python", 1e6 * bare));
        theirs.computeIfAbsent(peer, unused -> new ArrayList<>()).add(result);
      }
    }
    Result own = mean(ours);
    print("mean", "halfspace", own, "");
    theirs.forEach((peer, results) -> {
      Result other = mean(results);
      print(
          "mean",
          peer,
          other,
          Scoreboard.format(
              "we fit %.1fx and predict %.1fx as fast",
              other.fit / own.fit, other.message / own.message));
    });
  }

  private static Result halfspace(Problem problem) throws Exception {
    Split<String> split = problem.read();
    Timing.Timed<Classifier<String>> fit = timedFit(split.train());
    Classifier<String> model = fit.result();

    List<String> test = texts(split.test());
    String[] answers = new String[MESSAGES];
    Runnable predict = () -> Arrays.setAll(answers, i -> model.predict(test.get(i % test.size())));
    double seconds = Timing.warm(Executors.callable(predict)).seconds();
    ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = thread.getCurrentThreadAllocatedBytes();
    predict.run();
    long allocated = thread.getCurrentThreadAllocatedBytes() - before;

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ModelFile.save(model, file);
    Result result =
        new Result(accuracy(model, split.test()), fit.seconds(), seconds / MESSAGES, file.size());
    print(problem.name(), "halfspace", result, allocated / MESSAGES + " bytes a message");
    return result;
  }

  static Figure fit(Split<String> split) throws Exception {
    Timing.Timed<Classifier<String>> fit = timedFit(split.train());
    return new Figure(fit.seconds(), accuracy(fit.result(), split.test()));
  }

  private static Timing.Timed<Classifier<String>> timedFit(Dataset<String> train) throws Exception {
    List<String> texts = texts(train);
    List<String> labels = train.labels();
    return Timing.warm(() -> Trainer.softmax().fit(Dataset.ofTexts(texts, labels)));
  }

  private static double accuracy(Classifier<String> model, Dataset<String> test) {
    return model.evaluate(Dataset.ofTexts(texts(test), test.labels())).accuracy();
  }

  static Map<String, Double> python(String peer, Problem set) throws Exception {
    return Peer.python("texts.py", peer, set.csv("train").toString(), set.csv("test").toString());
  }

  static List<String> texts(Dataset<String> data) {
    return IntStream.range(0, data.size())
        .mapToObj(i -> Objects.toString(data.rows().record(i).get("text"), ""))
        .toList();
  }

  /** Geometric but for the accuracy. */
  private static Result mean(List<Result> results) {
    return new Result(
        Scoreboard.mean(results, Result::accuracy),
        Scoreboard.geometricMean(results, Result::fit),
        Scoreboard.geometricMean(results, Result::message),
        Scoreboard.geometricMean(results, Result::file));
  }

  private static void print(String set, String side, Result result, String note) {
    System.out.println(
        Scoreboard.format(
            "%-14s %-10s %9.4f %9.3f %11.1f %9.1f  %s",
            set, side, result.accuracy, result.fit, 1e6 * result.message, result.file / 1e6, note));
  }
}
