package bench;

import static bench.Scoreboard.format;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import io.halfspace.features.Splines;
import io.halfspace.metrics.Evaluation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Fits every table with no settings beside a peer, and predicts one row with each model. */
public final class Tables {
  private static final String USAGE =
      """
      Arguments: FOLDER PEER [WORD ...]
        FOLDER  holds tables/
        PEER    pipeline or LogisticRegressionCV, from scikit-learn, beside Trainer.softmax();
                or CatBoost, beside splines with interactions
        WORD    runs only the tables whose name contains a word\
      """;

  static final Trainer SPLINES =
      Trainer.softmax().withFeatures(Splines.defaults().withInteractions());

  private static final Map<String, Trainer> BESIDE =
      Map.of(
          "pipeline",
          Trainer.softmax(),
          "LogisticRegressionCV",
          Trainer.softmax(),
          "CatBoost",
          SPLINES);

  /** CatBoost takes many minutes on wider tables. */
  private static final int CATBOOST_COLUMNS = 500;

  private static final int TIMED_ROWS = 100;

  private record Figures(double accuracy, double logLoss, double seconds, double rowSeconds) {}

  private Tables() {}

  /** Run it with no arguments to see what they are. */
  public static void main(String[] args) throws Exception {
    if (args.length < 2 || !BESIDE.containsKey(args[1])) {
      throw new IllegalArgumentException(USAGE);
    }
    String peer = args[1];
    List<Figures> ours = new ArrayList<>();
    List<Figures> theirs = new ArrayList<>();
    System.out.println("| Table | Accuracy | Log loss | Fit | One row |\n|---|---|---|---|---|");
    List<Problem> tables =
        Problem.in(Path.of(args[0], "tables"), List.of(args).subList(2, args.length));
    for (Problem table : peer.equals("CatBoost") ? forCatBoost(tables) : tables) {
      Map<String, Double> printed = python(peer, table);
      ours.add(halfspace(BESIDE.get(peer), table.read()));
      theirs.add(
          new Figures(
              printed.get("accuracy"),
              printed.get("log_loss"),
              printed.get("seconds"),
              printed.get("row_seconds")));
      print(table.name(), ours.getLast(), theirs.getLast());
    }
    if (ours.isEmpty()) {
      throw new IllegalArgumentException(args[0] + " has no table that matches. " + USAGE);
    }
    print("Mean of " + ours.size(), mean(ours), mean(theirs));
    System.out.println("\nHalfspace; " + peer + ". Means are geometric, but for accuracy.");
  }

  private static Figures halfspace(Trainer trainer, Split<String> split) throws Exception {
    Timing.Timed<Classifier<String>> fit = Timing.warm(() -> trainer.fit(split.train()));
    Classifier<String> model = fit.result();
    List<Map<String, Object>> rows =
        IntStream.range(0, TIMED_ROWS)
            .mapToObj(i -> split.test().rows().record(i % split.test().size()))
            .toList();
    double rowSeconds =
        Timing.warm(() -> rows.stream().map(model::predict).toList()).seconds() / TIMED_ROWS;
    Evaluation<String> test = model.evaluate(split.test());
    return new Figures(test.accuracy(), test.logLoss(), fit.seconds(), rowSeconds);
  }

  static List<Problem> forCatBoost(List<Problem> tables) throws IOException {
    List<Problem> narrow = new ArrayList<>();
    for (Problem table : tables) {
      if (table.read().train().rows().schema().width() <= CATBOOST_COLUMNS) {
        narrow.add(table);
      }
    }
    return narrow;
  }

  static Map<String, Double> python(String peer, Problem table) throws Exception {
    return Peer.python(
        "tables.py", table.csv("train").toString(), table.csv("test").toString(), peer);
  }

  private static Figures mean(List<Figures> all) {
    return new Figures(
        Scoreboard.mean(all, Figures::accuracy),
        Scoreboard.geometricMean(all, Figures::logLoss),
        Scoreboard.geometricMean(all, Figures::seconds),
        Scoreboard.geometricMean(all, Figures::rowSeconds));
  }

  private static void print(String name, Figures ours, Figures theirs) {
    System.out.println(
        format(
            "| %s | %.1f%%; %.1f%% | %.3f; %.3f | %s | %s |",
            name,
            100 * ours.accuracy,
            100 * theirs.accuracy,
            ours.logLoss,
            theirs.logLoss,
            times(ours.seconds, theirs.seconds),
            times(ours.rowSeconds, theirs.rowSeconds)));
  }

  private static String times(double ours, double theirs) {
    return format(
        "**%.2f×** %s; %s",
        theirs / ours, new Figure(ours, Double.NaN), new Figure(theirs, Double.NaN));
  }
}
