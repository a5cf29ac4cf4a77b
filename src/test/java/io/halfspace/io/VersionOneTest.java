package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.data.SparseRow;
import io.halfspace.features.Scaling;
import io.halfspace.optim.StopReason;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files of format version 1, which every later release must read alike. Never write them again: a
 * failure here means that users' saved models would break. Scores of numbers and tables were worked
 * out from the files with NumPy; those of images are what the models gave before they were saved.
 */
class VersionOneTest {
  private enum Size {
    SMALL,
    LARGE
  }

  private static <L> Classifier<L> load(String name, Class<L> labelType) throws IOException {
    try (InputStream in = VersionOneTest.class.getResourceAsStream("version1/" + name + ".npz")) {
      return ModelFile.load(in, labelType);
    }
  }

  @Test
  void numbersWithSettingsAndHistory() throws IOException {
    Classifier<Integer> model = load("numbers", Integer.class);
    assertThat(model.scores(new double[] {1, -2, 0.5}))
        .containsExactly(
            new double[] {1.0731883681543324, -2.76488320919877, 1.691694724460587}, within(1e-12));
    assertThat(model.predict(new double[] {1, -2, 0.5})).isEqualTo(2);
    assertThat(model.settings().loss()).isEqualTo("softmax");
    assertThat(model.settings().chosenLambda()).hasValue(0.008333333333333333);
    assertThat(model.settings().scaling()).isEqualTo(Scaling.standardize());
    assertThat(model.settings().batchSize()).isEqualTo(60);
    assertThat(model.history().stopReason()).isEqualTo(StopReason.EPOCH_LIMIT);
    assertThat(model.history().batchLosses()).hasSize(4);
    assertThat(model.history().epochs().get(3).validationLoss())
        .hasValueCloseTo(0.02691287, within(1e-8));
  }

  @Test
  void sparseRows() throws IOException {
    Classifier<String> model = load("sparse", String.class);
    SparseRow row = SparseRow.of(new int[] {1, 500, 4000}, new double[] {2, 0.5, 9});
    assertThat(model.scores(row)[0]).isCloseTo(0.5229954247120244, within(1e-12));
    assertThat(model.predict(row)).isEqualTo("-1");
  }

  @Test
  void aTableWithEveryKindOfColumn() throws IOException {
    Classifier<String> model = load("table", String.class);
    Map<String, ?> spam =
        Map.of("size = cm", 7, "Land", "new zealand", "note", "Win, win £5 免😀 unheard");
    assertThat(model.scores(spam)[1]).isCloseTo(1.3231078488465533, within(1e-12));
    assertThat(model.predict(spam)).isEqualTo("spam");
    Map<String, ?> gaps = Map.of("size = cm", "NA", "land", "", "note", "CAFÉ Jo");
    assertThat(model.scores(gaps)[0]).isCloseTo(0.5453421110360318, within(1e-12));
    assertThat(model.featureNames()).hasSize(18).contains("land=日本", "note:café");
    assertThat(model.describeColumns().get(0)).startsWith("name: left out");
  }

  @Test
  void calibration() throws IOException {
    Classifier<Integer> model = load("calibrated", Integer.class);
    assertThat(model.probability(new double[] {0.5, -0.25}, 1))
        .isCloseTo(0.5770405894425102, within(1e-12));
    assertThat(model.settings().scaling()).isEqualTo(Scaling.range(-1, 1));
  }

  @Test
  void aThreshold() throws IOException {
    // The score of "yes" leads by x, and a probability of 0.9 is a lead of log 9 = 2.197.
    Classifier<String> model = load("threshold", String.class);
    assertThat(model.predict(new double[] {2.19})).isEqualTo("no");
    assertThat(model.predict(new double[] {2.20})).isEqualTo("yes");
  }

  @Test
  void everyTypeOfLabel() throws IOException {
    assertLabels("string", String.class, "Zürich", "日本😀");
    assertLabels("integer", Integer.class, -4, 30);
    assertLabels("long", Long.class, -1L, Long.MAX_VALUE);
    assertLabels("boolean", Boolean.class, false, true);
    assertLabels("enum", Size.class, Size.SMALL, Size.LARGE);
  }

  private static <L> void assertLabels(String name, Class<L> type, L negative, L positive)
      throws IOException {
    Classifier<L> model = load("labels-" + name, type);
    assertThat(model.predict(new double[] {-1})).isEqualTo(negative);
    assertThat(model.predict(new double[] {1})).isEqualTo(positive);
  }

  @ParameterizedTest
  @CsvSource({
    "pixels, 0.60143",
    "hog, -0.77917",
    "hue-histogram, 0.07545",
    "channel-histogram, 0.33700",
    "dense-sift, 3.02278",
    "patch-words, 1.11493",
    "sift-words, 0.98941",
    "every-option, 1.79634",
    "fitted-features, 0.04856"
  })
  void imageFeatures(String name, double lead) throws IOException {
    ImageShape shape = ImageShape.rgb(16, 16);
    byte[] pixels = new byte[shape.size()];
    for (int i = 0; i < pixels.length; i++) {
      int x = i % 16;
      int y = i / 16 % 16;
      pixels[i] = (byte) (x * x + 4 * y * y + 13 * x * y + 70 * (i / 256) + 403);
    }
    double[] scores = load("image-" + name, Integer.class).scores(Image.of(shape, pixels));
    assertThat(scores[1] - scores[0]).isCloseTo(lead, within(2e-4));
  }
}
