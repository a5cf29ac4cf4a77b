package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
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
}
