package bench;

import static bench.Scoreboard.format;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import io.halfspace.loss.Loss;
import io.halfspace.metrics.Evaluation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Prints what a trainer with no settings achieves on every {@link Problem} in a folder. */
public final class Defaults {
  private static final String USAGE =
      """
      Arguments: FOLDER [--svm] [--once] [--reference=TABLES] [WORD ...]
        FOLDER       holds tables/, text/ and embeddings/
        --svm        Trainer.svm() in place of Trainer.softmax()
        --once       times one fit, with no warm-up
        --reference  a folder with tables.tsv and text.tsv, whose figures are printed beside ours
        WORD         runs only the sets whose "kind/name" contains a word, such as text/ or magic\
      """;

  private record Result(double accuracy, double logLoss, double seconds) {}

  private Defaults() {}

  /** Run it with no arguments to see what they are. */
  public static void main(String[] args) throws Exception {
    run(args, List.of("tables", "text", "embeddings"), Trainer.softmax());
  }

  static void run(String[] args, List<String> kinds, Trainer softmax) throws Exception {
    Trainer trainer = softmax;
    boolean warm = true;
    Path reference = null;
    List<String> words = new ArrayList<>();
    for (String argument : args) {
      if (argument.equals("--svm")) {
        trainer = softmax.withLoss(Loss.hinge());
      } else if (argument.equals("--once")) {
        warm = false;
      } else if (argument.startsWith("--reference=")) {
        reference = Path.of(argument.substring("--reference=".length()));
      } else if (argument.startsWith("--")) {
        throw new IllegalArgumentException("There is no option " + argument + ". " + USAGE);
      } else {
        words.add(argument);
      }
    }
    if (words.isEmpty()) {
      throw new IllegalArgumentException(USAGE);
    }
    Path folder = Path.of(words.remove(0));
    int found = 0;
    for (String kind : kinds) {
      List<Problem> problems = Problem.in(folder.resolve(kind), words);
      if (!problems.isEmpty()) {
        Path table = reference == null ? null : reference.resolve(kind + ".tsv");
        boolean given = table != null && Files.exists(table);
        print(
            kind,
            problems,
            trainer,
            warm,
            new Scoreboard(given ? Files.readAllLines(table) : List.of("name")));
      }
      found += problems.size();
    }
    if (found == 0) {
      throw new IllegalArgumentException(folder + " has no set that matches. " + USAGE);
    }
  }

  private static void print(
      String kind, List<Problem> problems, Trainer trainer, boolean warm, Scoreboard peers)
      throws Exception {
    System.out.println(
        format("%-18s accuracy  log loss    lambda   seconds%s", kind, peers.headings()));
    List<Result> results = new ArrayList<>();
    for (Problem problem : problems) {
      Split<String> split = problem.read();
      Callable<Classifier<String>> fit = () -> trainer.fit(split.train());
      Timing.Timed<Classifier<String>> timed = warm ? Timing.warm(fit) : Timing.once(fit);
      Evaluation<String> test = timed.result().evaluate(split.test());
      Result result = new Result(test.accuracy(), Scoreboard.logLoss(test), timed.seconds());
      results.add(result);
      String lambda = format("%.2e", timed.result().settings().chosenLambda().orElse(Double.NaN));
      System.out.println(line(problem.name(), result, lambda) + peers.add(problem.name(), test));
    }
    Result mean =
        new Result(
            Scoreboard.mean(results, Result::accuracy),
            Scoreboard.geometricMean(results, Result::logLoss),
            Scoreboard.geometricMean(results, Result::seconds));
    System.out.println(line("mean", mean, "") + "  (geometric for log loss and seconds)");
    peers.printMeans();
    System.out.println();
  }

  private static String line(String name, Result result, String lambda) {
    return format(
            "%-18s %8.4f  %8.4f  %8s  %8.4f",
            name, result.accuracy, result.logLoss, lambda, result.seconds)
        .replace("NaN", "  -");
  }
}
