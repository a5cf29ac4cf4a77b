package io.halfspace.io;

import static io.halfspace.io.ModelFiles.bytes;
import static io.halfspace.io.ModelFiles.edited;
import static io.halfspace.io.ModelFiles.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.VisualWords;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.loss.Loss;
import io.halfspace.optim.Optimizer;
import io.halfspace.score.Batch;
import io.halfspace.score.Parameters;
import io.halfspace.score.ScoreFunction;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class ModelFileTest {
  private static final Trainer QUICK =
      Trainer.softmax().withOptimizer(Optimizer.sgd().withEpochs(3));
  private static final Dataset<Integer> BLOBS = Samples.blobs(60, 3, 2, 1);

  private enum Size {
    SMALL,
    LARGE
  }

  private enum Reordered {
    LARGE,
    MEDIUM,
    SMALL
  }

  @TempDir Path folder;

  private static <L> void assertSurvives(Classifier<L> model, Class<L> type, Rows rows)
      throws IOException {
    Classifier<L> again = load(bytes(model), type);
    assertThat(again.classes()).isEqualTo(model.classes());
    assertThat(again.scores(rows)).isDeepEqualTo(model.scores(rows));
    assertThat(again.predict(rows)).isEqualTo(model.predict(rows));
    assertThat(again.settings()).isEqualTo(model.settings());
    assertThat(again.schema()).isEqualTo(model.schema());
    assertThat(again.describeColumns()).isEqualTo(model.describeColumns());
    assertThat(again.history().epochs()).isEqualTo(model.history().epochs());
    assertThat(bytes(again)).isEqualTo(bytes(model));
  }

  @Test
  void keepsEveryTypeOfLabel() throws IOException {
    assertSurvives(QUICK.fit(BLOBS), Integer.class, BLOBS.rows());
    assertSurvives(QUICK.fit(BLOBS.mapLabels(c -> Long.MAX_VALUE - c)), Long.class, BLOBS.rows());
    assertSurvives(QUICK.fit(BLOBS.mapLabels(c -> c == 0)), Boolean.class, BLOBS.rows());
    assertSurvives(QUICK.fit(BLOBS.mapLabels(c -> c == 0 ? "" : "10")), String.class, BLOBS.rows());
    assertSurvives(QUICK.fit(BLOBS.mapLabels(c -> Size.values()[c])), Size.class, BLOBS.rows());
  }

  @Test
  void keepsCalibrationAndThreshold() throws IOException {
    Classifier<Integer> model =
        QUICK
            .withLoss(Loss.hinge())
            .withCalibration(0.3)
            .withEarlyStopping(0.2)
            .fit(BLOBS)
            .withThreshold(0, 0.999);
    assertSurvives(model, Integer.class, BLOBS.rows());
    Classifier<Integer> again = load(bytes(model), Integer.class);
    assertThat(again.probabilities(BLOBS.rows())).isEqualTo(model.probabilities(BLOBS.rows()));
    assertThat(again.explain(BLOBS.rows().row(0))).isEqualTo(model.explain(BLOBS.rows().row(0)));
  }

  @Test
  void keepsTheColumnsOfATable() throws IOException {
    Classifier<String> model = ModelFiles.ofTable();
    Rows rows = Rows.ofRecords(List.of(Map.of("size = x", "?", "land\n", "日本😀", "note", "WIN")));
    assertSurvives(model, String.class, rows);
    assertThat(load(bytes(model), String.class).featureNames()).isEqualTo(model.featureNames());
  }

  @Test
  void keepsImageFeatures() throws IOException {
    Dataset<Integer> digits = Samples.digits().range(0, 30);
    Trainer trainer =
        QUICK.withFeatures(ChannelHistogram.of(4), VisualWords.patches(4).withWindowSize(4));
    assertSurvives(trainer.fit(digits), Integer.class, digits.rows());
  }

  @Test
  void savesAModelOfTheUsersOwnLossAndOneOfKnownWeights() throws IOException {
    Loss own = (scores, label, gradient) -> Loss.hinge().evaluate(scores, label, gradient);
    assertSurvives(QUICK.withLoss(own).fit(BLOBS), Integer.class, BLOBS.rows());
    double[][] weights = new double[2][100_000];
    Arrays.setAll(weights[1], j -> j);
    Classifier<Integer> known = Classifier.of(List.of(0, 1), weights, new double[2]);
    assertThat(Arrays.deepEquals(load(bytes(known), Integer.class).weights(), weights)).isTrue();
  }

  @Test
  void weightsThatAreExactlyFloatsTakeHalfTheRoom() throws IOException {
    double[][] weights = new double[2][20_000];
    for (double[] row : weights) {
      Arrays.setAll(row, j -> (float) Math.sin(j));
    }
    byte[] narrow = bytes(Classifier.of(List.of(0, 1), weights, new double[2]));
    assertThat(Arrays.deepEquals(load(narrow, Integer.class).weights(), weights)).isTrue();
    weights[1][19_999] = 0.1;
    byte[] wide = bytes(Classifier.of(List.of(0, 1), weights, new double[2]));
    assertThat(Arrays.deepEquals(load(wide, Integer.class).weights(), weights)).isTrue();
    assertThat(wide.length - narrow.length).isEqualTo(2 * 20_000 * Float.BYTES);

    for (double edge : new double[] {0x1p-149, 0x1p-150, 0x1.8p-149, 0x1p128, 1 + 0x1p-24, -0.0}) {
      double[][] one = {{edge}, {1}};
      assertThat(
              load(bytes(Classifier.of(List.of(0, 1), one, new double[2])), Integer.class)
                  .weights())
          .isDeepEqualTo(one);
    }
  }

  @Test
  void matchesEnumsByNameWhateverTheirOrder() throws IOException {
    Classifier<Size> model =
        Classifier.of(List.of(Size.SMALL, Size.LARGE), new double[][] {{0}, {1}}, new double[2])
            .withScoreThreshold(Size.LARGE, 2);
    Classifier<Reordered> again = load(bytes(model), Reordered.class);
    assertThat(again.classes()).containsExactly(Reordered.LARGE, Reordered.SMALL);
    assertThat(again.predict(new double[] {1.9})).isEqualTo(Reordered.SMALL);
    assertThat(again.predict(new double[] {2.1})).isEqualTo(Reordered.LARGE);
    assertThat(load(bytes(model), String.class).predict(new double[] {3})).isEqualTo("LARGE");
    assertThatThrownBy(() -> load(bytes(model), Thread.State.class))
        .hasMessageContaining("\"SMALL\", which is no State");
    assertThatThrownBy(() -> load(bytes(model), Integer.class))
        .hasMessageContaining("String.class or with their enum");
  }

  @Test
  void givesTheSameBytesInEveryLocale() throws IOException {
    byte[] expected = bytes(ModelFiles.ofTable());
    Locale before = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "ar-EG", "tr-TR")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(bytes(ModelFiles.ofTable())).isEqualTo(expected);
        assertThat(bytes(load(expected, String.class))).isEqualTo(expected);
      }
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void saysWhatIsWrongWithAFile() throws IOException {
    byte[] file = bytes(QUICK.fit(BLOBS));
    byte[] flipped = file.clone();
    flipped[200] ^= 4;
    Map<String, byte[]> faults =
        Map.of(
            "truncated", Arrays.copyOf(file, file.length / 2),
            "damaged", flipped,
            "claims 2147483647 features",
                edited(file, (name, text) -> text.replace("features=3", "features=2147483647")),
            "claims the shape [2, 2147483647]",
                edited(
                    file, (name, text) -> text.replace("(2, 3), }         ", "(2, 2147483647), }")),
            "format version 99",
                edited(file, (name, text) -> text.replace("version=2", "version=99")),
            "not a Halfspace model", "weights,bias\n".getBytes(StandardCharsets.UTF_8));
    faults.forEach((cause, bytes) ->
        assertThatThrownBy(() -> load(bytes, Integer.class))
            .isInstanceOf(FileFormatException.class)
            .hasMessageContaining(cause));
  }

  @Test
  void aFileCutAnywhereIsCalledTruncated() throws IOException {
    byte[] file = bytes(QUICK.fit(BLOBS));
    for (int length = 50; length < file.length; length += 7) {
      byte[] cut = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> load(cut, Integer.class)).hasMessageContaining("truncated");
    }
  }

  @Test
  void refusesWhatItCannotSaveBeforeItWrites() {
    ScoreFunction own =
        new ScoreFunction() {
          @Override
          public void forward(Parameters p, Batch x, double[][] scores) {
            ScoreFunction.linear().forward(p, x, scores);
          }

          @Override
          public void backward(Parameters p, Batch x, double[][] dScores, Parameters gradient) {
            ScoreFunction.linear().backward(p, x, dScores, gradient);
          }
        };
    FittedTransform first =
        new FittedTransform() {
          @Override
          public int width() {
            return 1;
          }

          @Override
          public Extractor newExtractor() {
            return (row, features) -> features[0] = row[0];
          }
        };
    Map<String, Classifier<?>> models =
        Map.of(
            "have its isLinear() return true", QUICK.withScoreFunction(own).fit(BLOBS),
            "Transform 0", QUICK.withFeatures(first).fit(BLOBS),
            "not LocalDate", QUICK.fit(BLOBS.mapLabels(c -> LocalDate.ofEpochDay(c))));
    models.forEach((cause, model) ->
        assertThatIllegalArgumentException()
            .isThrownBy(() -> ModelFile.save(model, folder.resolve("model.npz")))
            .withMessageContaining(cause));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aFullDiskLeavesTheOldFileWhole() throws IOException {
    Path file = folder.resolve("model.npz");
    ModelFile.save(QUICK.fit(BLOBS), file);
    byte[] old = Files.readAllBytes(file);
    AtomicFile.Content failing =
        out -> {
          out.write(new byte[200_000]);
          assertThat(file).hasBinaryContent(old);
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> AtomicFile.write(file, failing)).hasMessageContaining("No space");
    assertThat(folder.toFile().list()).containsExactly("model.npz");
    assertThat(ModelFile.load(file).classes()).isEqualTo(List.of(0, 1));
    ModelFile.save(ModelFiles.ofTable(), file);
    assertThat(ModelFile.load(file, String.class).describeColumns()).hasSize(4);
  }
}
