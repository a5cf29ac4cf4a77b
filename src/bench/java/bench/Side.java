package bench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs one side of one workload, in a JVM that has run nothing else. */
public final class Side {
  static final String HALFSPACE = "Halfspace";

  private Side() {}

  /** Arguments: the two data folders, the workload's id, and the side's name. */
  public static void main(String[] args) throws Exception {
    Workload workload =
        Workload.all().stream().filter(each -> each.id().equals(args[2])).findAny().orElseThrow();
    Workload.Job job =
        args[3].equals(HALFSPACE)
            ? workload.halfspace()
            : workload.rivals().stream()
                .filter(rival -> rival.name().equals(args[3]))
                .findAny()
                .orElseThrow()
                .job();
    Path scratch = Files.createTempDirectory("halfspace-bench");
    try {
      job.run(new Data(Path.of(args[0]), Path.of(args[1])), scratch).print();
    } finally {
      try (Stream<Path> files = Files.list(scratch)) {
        files.map(Path::toFile).forEach(File::delete);
      }
      Files.delete(scratch);
    }
  }
}
