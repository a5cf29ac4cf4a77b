package bench;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Split;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One row of the table.
 *
 * @param id selects it on the command line
 * @param target the least ratios wanted, with no flags and with the Vector API
 */
record Workload(String id, String title, String target, Job halfspace, List<Rival> rivals) {
  /** Prepares its data, then times itself. Runs in a JVM of its own. */
  @FunctionalInterface
  interface Job {
    Figure run(Data data, Path scratch) throws Exception;
  }

  /** Makes a data set. */
  @FunctionalInterface
  interface Source {
    Split<Integer> load(Data data) throws IOException;
  }

  /** A peer doing the same work. */
  record Rival(String name, Job job) {
    /** A function of suite.py, on the given rows. */
    static Rival python(String name, Source source, String... call) {
      return new Rival(
          name,
          (data, scratch) -> {
            Data.export(source.load(data), scratch);
            return python(name, call).job.run(data, scratch);
          });
    }

    /** A function of suite.py that reads the data's files itself. */
    static Rival python(String name, String... call) {
      return new Rival(
          name,
          (data, scratch) -> {
            Stream<String> folders = Stream.of(data.folder().toString(), scratch.toString());
            return Figure.of(
                Peer.python(
                    "suite.py", Stream.concat(folders, Stream.of(call)).toArray(String[]::new)));
          });
    }
  }

  Workload(String id, String title, String target, Job halfspace, Rival... rivals) {
    this(id, title, target, halfspace, List.of(rivals));
  }

  static List<Workload> all() {
    return Stream.of(
            SetWorkloads.tablesAndTexts(),
            SetWorkloads.embeddings(),
            FitWorkloads.all(),
            SetWorkloads.streams(),
            EpochWorkloads.all(),
            UseWorkloads.predicting(),
            UseWorkloads.files())
        .flatMap(List::stream)
        .toList();
  }

  /** Times a whole fit, and scores its model on the test rows. */
  static <L> Figure fit(Trainer trainer, Split<L> split) throws Exception {
    Timing.Timed<Classifier<L>> timed = Timing.warm(() -> trainer.fit(split.train()));
    return new Figure(timed.seconds(), timed.result().evaluate(split.test()).accuracy());
  }
}
