package bench;

import io.halfspace.data.Split;
import io.halfspace.io.Csv;
import io.halfspace.io.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A training file and its test file. Tables and texts are {@code NAME.train.csv.gz} and {@code
 * NAME.test.csv.gz} with a column "label". Embeddings are {@code NAME.train.x.npy}, {@code
 * NAME.train.y.npy} and the same for "test".
 */
record Problem(Path folder, String name) {
  private static final String TRAIN = "\\.train\\.(csv\\.gz|x\\.npy)$";

  /** The problems in a folder whose "folder/name" contains one of the words; with no words, all. */
  static List<Problem> in(Path folder, List<String> words) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    List<Problem> problems = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (String file : files.map(path -> path.getFileName().toString()).sorted().toList()) {
        String name = file.replaceFirst(TRAIN, "");
        String id = folder.getFileName() + "/" + name;
        if (!name.equals(file) && (words.isEmpty() || words.stream().anyMatch(id::contains))) {
          problems.add(new Problem(folder, name));
        }
      }
    }
    return problems;
  }

  Split<String> read() throws IOException {
    if (Files.exists(csv("train"))) {
      return new Split<>(Csv.read(csv("train"), "label"), Csv.read(csv("test"), "label"));
    }
    // A sample, such as "banking77-10shot", shares the test rows of the set that it is drawn from.
    String tested = Files.exists(npy(name, "test.x")) ? name : name.replaceFirst("-[^-]*$", "");
    return new Split<>(
        Npy.read(npy(name, "train.x"), npy(name, "train.y")).mapLabels(String::valueOf),
        Npy.read(npy(tested, "test.x"), npy(tested, "test.y")).mapLabels(String::valueOf));
  }

  Path csv(String part) {
    return folder.resolve(name + "." + part + ".csv.gz");
  }

  private Path npy(String set, String part) {
    return folder.resolve(set + "." + part + ".npy");
  }
}
