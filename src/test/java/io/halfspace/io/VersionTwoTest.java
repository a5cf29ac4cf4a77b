package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Files of format version 2, which every later release must read alike. A failure here means that
 * users' saved models would break.
 */
class VersionTwoTest {
  private static byte[] resource(String name) throws IOException {
    try (InputStream in = VersionTwoTest.class.getResourceAsStream("version2/" + name)) {
      return in.readAllBytes();
    }
  }

  static double[] numbers(String name) throws IOException {
    return new String(resource(name), StandardCharsets.US_ASCII)
        .lines()
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  @ParameterizedTest
  @FieldSource("io.halfspace.io.VersionTwoFiles#KINDS")
  void givesTheScoresThatItGaveBeforeItWasSaved(String kind) throws IOException {
    Classifier<String> model = ModelFiles.load(resource(kind + ".npz"), String.class);
    double[] expected = numbers(kind + ".txt");

    // Visual words are computed in floats, which the kernels round differently.
    assertThat(VersionTwoFiles.leads(model, kind))
        .containsExactly(expected, within(kind.equals("images") ? 2e-4 : 1e-12));
  }

  @Test
  void theCheckpointOfAFitGoesOnToTheSameModel(@TempDir Path folder) throws IOException {
    String kind = "fit-checkpoint";
    Path file = Files.write(folder.resolve("fit.npz"), resource(kind + ".npz"));

    Classifier<String> resumed =
        ModelFile.resume(file, VersionTwoFiles.LONG_FIT, VersionTwoFiles.labelled(kind, 0, 200));

    assertThat(VersionTwoFiles.leads(resumed, kind))
        .containsExactly(numbers(kind + "-resumed.txt"), within(1e-5));
  }
}
