package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Samples;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.VisualWords;
import io.halfspace.optim.Optimizer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever happens to a file, reading it gives data or a FileFormatException. */
@Tag("once")
class CorruptionTest {
  private static final int TRIALS = Integer.getInteger("corruptionTrials", 100);
  private static final String TELLING = "\"',;:\t\n\r .-+e#=\\()019\0";

  @TempDir Path folder;

  private final SplittableRandom random = new SplittableRandom(5);

  @FunctionalInterface
  private interface Trial {
    void run() throws IOException;
  }

  /** One to three cuts, flips, insertions and deletions, on text of one character a byte. */
  private String corrupt(String text) {
    StringBuilder changed = new StringBuilder(text);
    for (int edits = random.nextInt(1, 4); edits > 0 && changed.length() > 0; edits--) {
      int at = random.nextInt(changed.length());
      switch (random.nextInt(6)) {
        case 0 -> changed.setLength(at);
        case 1 -> changed.setCharAt(at, (char) (changed.charAt(at) ^ 1 << random.nextInt(8)));
        case 2 -> changed.delete(at, at + random.nextInt(1, 9));
        case 3 -> changed.insert(at, "9".repeat(random.nextInt(1, 12)));
        case 4 -> changed.insert(at, TELLING.charAt(random.nextInt(TELLING.length())));
        default -> changed.setCharAt(at, TELLING.charAt(random.nextInt(TELLING.length())));
      }
    }
    return changed.toString();
  }

  private Path corruptFile(String text) throws IOException {
    Path file = Files.createTempFile(folder, "corrupt", "");
    return Files.writeString(file, corrupt(text), StandardCharsets.ISO_8859_1);
  }

  private static void assertDataOrOwnError(Trial trial) throws IOException {
    int refused = 0;
    for (int t = 0; t < TRIALS; t++) {
      try {
        trial.run();
      } catch (FileFormatException e) {
        assertThat(e.getMessage()).doesNotContain("null", "out of bounds", "Exception");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(TRIALS / 10);
  }

  @Test
  void libSvm() throws IOException {
    String text = "+1 qid:3 1:0.5 7:-2e-3 # note\r\n-1 2:1 3:4\n\n1\n2 9:1 4:.5\n";
    assertDataOrOwnError(() -> LibSvm.read(corruptFile(text)).rows().storage().checkFinite());
  }

  @Test
  void csv() throws IOException {
    String text = "Title\n,y,size,note\n0,a,1.5,\"x, \"\"y\"\"\nz\"\n1,b,NA,w\r\n2,a,\"1,200\",\n";
    assertDataOrOwnError(() -> Tables.records(Csv.read(corruptFile(text), "y").rows()));
    assertDataOrOwnError(() -> Tables.records(Csv.readRows(corruptFile(text))));
  }

  @Test
  void npy() throws IOException {
    Path x = folder.resolve("x.npy");
    Path y = folder.resolve("y.npy");
    Npy.write(Samples.iris().range(48, 52), x, y);
    String features = Files.readString(x, StandardCharsets.ISO_8859_1).replace("False", "True ");
    String labels = Files.readString(y, StandardCharsets.ISO_8859_1);
    assertDataOrOwnError(() -> Tables.numbers(Npy.readRows(corruptFile(features))));
    assertDataOrOwnError(() -> Npy.read(x, corruptFile(labels), String.class));
  }

  @Test
  void aDamagedModelFileNeverGivesAnotherModel() throws IOException {
    byte[] file = ModelFiles.bytes(ModelFiles.ofTable());
    String text = new String(file, StandardCharsets.ISO_8859_1);
    assertDataOrOwnError(() -> {
      byte[] damaged = corrupt(text).getBytes(StandardCharsets.ISO_8859_1);
      assertThat(ModelFiles.bytes(ModelFiles.load(damaged, String.class))).isEqualTo(file);
    });
  }

  @Test
  void modelEntriesWithSoundChecksums() throws IOException {
    Classifier<String> images =
        Trainer.softmax()
            .withOptimizer(Optimizer.sgd().withEpochs(1))
            .withFeatures(ChannelHistogram.of(4), VisualWords.patches(2).withWindowSize(3))
            .fit(Samples.digits().range(0, 3).mapLabels(String::valueOf));
    List<byte[]> files = List.of(ModelFiles.bytes(ModelFiles.ofTable()), ModelFiles.bytes(images));
    assertDataOrOwnError(() -> {
      byte[] damaged =
          ModelFiles.edited(
              files.get(random.nextInt(2)),
              (name, text) ->
                  random.nextInt(name.endsWith(".txt") ? 2 : 12) == 0 ? corrupt(text) : text);
      Classifier<String> model = ModelFiles.load(damaged, String.class);
      assertThat(model.featureNames()).hasSize(model.weights()[0].length);
    });
  }
}
