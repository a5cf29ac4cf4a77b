package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.Classifier;
import io.halfspace.data.Dataset;
import io.halfspace.data.Samples;
import io.halfspace.io.file.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Writing a file never costs the one that was there. */
@Tag("once")
class SavingTest {
  private static final int KILLS = 12;
  private static final Dataset<Integer> DATA = Samples.blobs(6, 2, 2, 1);

  @TempDir Path folder;

  /** A model that takes many writes to save, and whose weights are all its number. */
  private static Classifier<Integer> model(int number) {
    double[] weights = new double[50_000];
    Arrays.fill(weights, number + 0.1);
    return Classifier.of(List.of(0, 1), new double[][] {weights, weights}, new double[2]);
  }

  /** Saves two models in turn over one file, until it is killed. */
  public static void main(String[] file) throws IOException {
    List<Classifier<Integer>> models = List.of(model(0), model(1));
    ModelFile.save(models.get(0), Path.of(file[0]));
    System.out.print('!');
    System.out.flush();
    for (int turn = 1; turn < 10_000; turn++) {
      ModelFile.save(models.get(turn % 2), Path.of(file[0]));
    }
  }

  @Test
  void aProcessKilledWhileSavingLeavesTheOldModelOrTheNew() throws Exception {
    Path file = folder.resolve("model.npz");
    SplittableRandom random = new SplittableRandom(1);
    for (int kill = 0; kill < KILLS; kill++) {
      Process child = ChildJvm.of(getClass(), List.of(file.toString())).start();
      try {
        assertThat(child.getInputStream().read()).isEqualTo('!');
        Thread.sleep(random.nextInt(30));
      } finally {
        child.destroyForcibly().waitFor();
      }
      double[][] weights = ModelFile.load(file).weights();
      assertThat(weights).isDeepEqualTo(model((int) weights[0][0]).weights());
    }
    assertThat(folder.toFile().list())
        .as("a draft shows that a save was cut short")
        .anyMatch(name -> name.endsWith(".tmp"));
  }

  @Test
  void aPairOfFilesIsWrittenWholeOrNotAtAll() throws IOException {
    Path x = Files.writeString(folder.resolve("x.npy"), "old");
    assertThatThrownBy(() -> Npy.write(DATA, x, folder.resolve("none/y.npy")))
        .isInstanceOf(NoSuchFileException.class);
    assertThatThrownBy(() -> Npy.write(DATA, x, folder)).hasMessageContaining("it is a folder");
    assertThatThrownBy(() -> Npy.write(DATA, x, folder.resolve("./x.npy")))
        .hasMessageContaining("named twice");
    AtomicFile.Content failing =
        out -> {
          throw new IOException("No space");
        };
    assertThatThrownBy(() ->
            AtomicFile.write(
                List.of(x, folder.resolve("y.npy")), List.of(out -> out.write(1), failing)))
        .hasMessage("No space");
    assertThat(x).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("x.npy");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDanglingLinkStaysAndGetsItsFile() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("current"), Path.of("v2.svm"));
    LibSvm.write(DATA, link);
    assertThat(link).isSymbolicLink();
    assertThat(LibSvm.read(folder.resolve("v2.svm")).size()).isEqualTo(6);
    assertThatThrownBy(() -> Npy.write(DATA, link, folder.resolve("v2.svm")))
        .hasMessageContaining("named twice");
    Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
    assertThatThrownBy(() -> LibSvm.write(DATA, loop)).hasMessageContaining("loop; remove it");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void rootKeepsTheOwnerOfAPrivateFile() throws IOException {
    Path file = Files.createFile(folder.resolve("theirs.svm"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 5678);
    Map<String, Object> before = Files.readAttributes(file, "unix:uid,gid,mode");
    LibSvm.write(DATA, file);
    assertThat(Files.readAttributes(file, "unix:uid,gid,mode")).isEqualTo(before);
    assertThat(file).isNotEmptyFile();
  }
}
