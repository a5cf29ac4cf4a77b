package bench;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.halfspace.OnlineLearner;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.io.Csv;
import io.halfspace.io.CsvOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** One pass over a stream of messages: Halfspace, scikit-learn's partial_fit and Vowpal Wabbit. */
public final class Online {
  private static final String USAGE =
      """
      Arguments: FOLDER [SET]
      FOLDER  holds csv/sms.tsv and text/banking77.{train,test}.csv.gz
      SET     sms or banking77, to run only one; scikit-learn takes minutes on banking77
      PEER_PYTHON names a Python with scikit-learn, pandas and vowpalwabbit.\
      """;
  private static final String LINE = "%-10s %-14s %9s %10s  %s";

  /** The rows of the first batch and of the others, as in online.py. */
  private static final int FIRST = 2;

  private static final int BATCH = 10;

  private Online() {}

  /** Run it with no arguments to see what they are. */
  public static void main(String[] args) throws Exception {
    if (args.length == 0) {
      throw new IllegalArgumentException(USAGE);
    }
    Path folder = Path.of(args[0]);

    System.out.println(Scoreboard.format(LINE, "set", "side", "accuracy", "rows/s", ""));
    if (args.length == 1 || args[1].equals("sms")) {
      compare("sms", sms(folder));
    }
    if (args.length == 1 || args[1].equals("banking77")) {
      compare("banking77", shuffled(new Problem(folder.resolve("text"), "banking77").read()));
    }
  }

  static Split<String> sms(Path folder) throws IOException {
    CsvOptions options = CsvOptions.defaults().withColumnNames("label", "text").withLiteralQuotes();
    return shuffled(Csv.read(folder.resolve("csv/sms.tsv"), "label", options).holdOut(0.25, 0));
  }

  private static Split<String> shuffled(Split<String> split) {
    List<Integer> order =
        new ArrayList<>(IntStream.range(0, split.train().size()).boxed().toList());
    Collections.shuffle(order, new Random(0));
    return new Split<>(
        split.train().subset(order.stream().mapToInt(i -> i).toArray()), split.test());
  }

  private static void compare(String set, Split<String> split) throws Exception {
    Figure ours = halfspace(split);
    double whole = Trainer.softmax().fit(split.train()).evaluate(split.test()).accuracy();
    print(set, "halfspace", ours, Scoreboard.format("fit on all rows: %.4f", whole));
    for (String peer : List.of("sklearn", "vw")) {
      Map<String, Double> figures = python(peer, split);
      String note =
          Scoreboard.format("we are %.1fx as fast", figures.get("seconds") / ours.seconds());
      if (figures.containsKey("bare")) {
        note +=
            Scoreboard.format(
                ", and %.1fx without its hashing", figures.get("bare") / ours.seconds());
      }
      print(set, peer, Figure.of(figures), note);
    }
  }

  /** The seconds of one row, and the accuracy after one pass. */
  static Figure halfspace(Split<String> split) throws Exception {
    Dataset<String> train = split.train();
    OnlineLearner<String> learner = Trainer.softmax().online(train.classes());
    for (int from = 0, to = FIRST; from < train.size(); from = to, to += BATCH) {
      learner.learn(train.range(from, Math.min(to, train.size())));
    }
    return new Figure(secondsPerRow(train), learner.snapshot().evaluate(split.test()).accuracy());
  }

  static Map<String, Double> python(String peer, Split<String> split) throws Exception {
    Path[] files = {export(split.train()), export(split.test())};
    try {
      return Peer.python("online.py", peer, files[0].toString(), files[1].toString());
    } finally {
      Files.delete(files[0]);
      Files.delete(files[1]);
    }
  }

  /** A new learner, one message a call, from its string: the vocabulary grows on the clock. */
  private static double secondsPerRow(Dataset<String> train) throws Exception {
    List<String> texts = Texts.texts(train);
    List<String> labels = train.labels();
    return Timing.warm(
                () -> {
                  OnlineLearner<String> learner = Trainer.softmax().online(train.classes());
                  for (int i = 0; i < texts.size(); i++) {
                    learner.learn(Dataset.ofTexts(List.of(texts.get(i)), List.of(labels.get(i))));
                  }
                  return learner;
                })
            .seconds()
        / texts.size();
  }

  private static Path export(Dataset<String> data) throws IOException {
    Path file = Files.createTempFile("online", ".csv");
    List<String> texts = Texts.texts(data);
    try (CsvWriter out = CsvWriter.builder().build(file)) {
      out.writeRecord("text", "label");
      for (int i = 0; i < data.size(); i++) {
        out.writeRecord(texts.get(i), data.labels().get(i));
      }
    }
    return file;
  }

  private static void print(String set, String side, Figure figure, String note) {
    System.out.println(
        Scoreboard.format(
            "%-10s %-14s %9.4f %10.0f  %s",
            set, side, figure.accuracy(), 1 / figure.seconds(), note));
  }
}
