package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.features.VisualWords.Encoding;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Optimizer;
import io.halfspace.state.State;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisualWordsTest {
  private static final ImageShape SHAPE = ImageShape.rgb(9, 7);

  private static double[] features(Vocabulary vocabulary, Dataset<?> data) {
    return Features.fit(data, vocabulary).apply(data.rows()).row(0);
  }

  /** The recipe in double precision, from what a model file would hold. */
  private static double[] encode(State state, ImageShape shape, double[] image, int size) {
    double[] mean = state.matrix("mean")[0];
    double[][] words = state.matrix("centres");
    boolean hard = state.text("encoding").equals("hard");
    int across = shape.width() - size + 1;
    int down = shape.height() - size + 1;
    double[][] pools = new double[4][words.length];
    int[] counts = new int[4];
    for (int window = 0; window < across * down; window++) {
      int x = window % across;
      int y = window / across;
      double[] patch = new double[mean.length];
      Arrays.setAll(
          patch,
          j ->
              image[
                  (j / size / size * shape.height() + y + j / size % size) * shape.width()
                      + x
                      + j % size]);
      double level = Vectors.sum(patch) / patch.length;
      double deviation = Math.sqrt(Vectors.dot(patch, patch) / patch.length - level * level + 10);
      Arrays.setAll(patch, j -> (patch[j] - level) / deviation - mean[j]);
      double[] z =
          Arrays.stream(state.matrix("projection"))
              .mapToDouble(row -> Vectors.dot(row, patch))
              .toArray();
      double[] d =
          Arrays.stream(words)
              .mapToDouble(
                  c -> Math.sqrt(Vectors.dot(z, z) - 2 * Vectors.dot(z, c) + Vectors.dot(c, c)))
              .toArray();
      double least = Arrays.stream(d).min().orElseThrow();
      double average = Vectors.sum(d) / d.length;
      int region = (y < down / 2 ? 0 : 2) + (x < across / 2 ? 0 : 1);
      counts[region]++;
      for (int k = 0; k < d.length; k++) {
        pools[region][k] += hard ? (d[k] == least ? 1 : 0) : Math.max(0, average - d[k]);
      }
    }
    return IntStream.range(0, 4 * words.length)
        .mapToDouble(j -> pools[j / words.length][j % words.length] / counts[j / words.length])
        .toArray();
  }

  /** 514 words come in opposite pairs, and the last case has more windows than one block holds. */
  @ParameterizedTest
  @CsvSource({
    "TRIANGLE, 9, 7, 30, 523",
    "TRIANGLE, 9, 7, 30, 514",
    "HARD, 10, 7, 20, 17",
    "HARD, 10, 7, 60, 514",
    "TRIANGLE, 38, 35, 1, 5"
  })
  void encodesAsTheRecipeSays(Encoding encoding, int width, int height, int images, int words) {
    ImageShape shape = ImageShape.rgb(width, height);
    Dataset<Integer> data = TestImages.noise(shape, images, 1);
    Vocabulary vocabulary =
        VisualWords.patches(words)
            .withWindowSize(3)
            .withStride(1)
            .withEncoding(encoding)
            .withPooling(VisualWords.Pooling.MEAN)
            .fit(data, FitContext.of(1));
    assertThat(features(vocabulary, data))
        .containsExactly(
            encode(((Encoder) vocabulary).state(), shape, data.rows().row(0), 3), within(2e-3));
  }

  @Test
  void whitensAndClustersTwoKindsOfStripes() {
    ImageShape shape = ImageShape.grey(2, 2);
    double[] stripes = {0, 255, 0, 255};
    Dataset<Integer> data = TestImages.dataset(shape, stripes, new double[] {255, 0, 255, 0});
    Vocabulary vocabulary = VisualWords.patches(2).withGrid(1).fit(data, FitContext.of(1));
    assertThat(vocabulary.images())
        .containsExactlyInAnyOrder(
            Image.of(shape, new byte[] {0, -1, 0, -1}), Image.of(shape, new byte[] {-1, 0, -1, 0}));
    double value = 127.5 / Math.sqrt(127.5 * 127.5 + 10);
    assertThat(Math.abs(vocabulary.words()[0][0])).isCloseTo(value, within(1e-6));
    // One component, of variance λ. The words are at ±√(λ / (λ + 0.1)), which is the mean distance
    // and so the nearer word's activation; pooling takes its root.
    double variance = 4 * value * value;
    double[] activations = features(vocabulary, data);
    Arrays.sort(activations);
    assertThat(activations)
        .containsExactly(
            new double[] {0, Math.pow(variance / (variance + 0.1), 0.25)}, within(1e-3));
  }

  @Test
  void aLargeVocabularyHoldsEachPatchAndItsNegative() {
    ImageShape shape = ImageShape.grey(2, 2);
    double[][] stripes = {{0, 255, 0, 255}, {255, 0, 255, 0}, {0, 0, 255, 255}, {255, 255, 0, 0}};
    double[][] images = new double[512][];
    Arrays.setAll(images, i -> stripes[i % 4]);
    Vocabulary vocabulary =
        VisualWords.patches(512)
            .withGrid(1)
            .fit(TestImages.dataset(shape, images), FitContext.of(1));

    double[][] words = vocabulary.words();
    for (int k = 0; k < 256; k++) {
      for (int j = 0; j < 4; j++) {
        assertThat(Math.abs(words[k][j])).isCloseTo(1, within(1e-3));
        assertThat(words[k][j] + words[256 + k][j]).isCloseTo(0, within(1e-6));
      }
    }
    assertThat(Set.copyOf(vocabulary.images())).hasSize(4);
  }

  @Test
  void theSeedAloneDecidesTheWords() {
    Dataset<Integer> data = TestImages.noise(SHAPE, 80, 2);
    for (VisualWords words : List.of(VisualWords.patches(20), VisualWords.sift(20))) {
      double[] alone =
          features(words.fit(data, new FitContext(5, 1, (stage, done, total) -> {})), data);
      assertThat(features(words.fit(data, FitContext.of(5)), data)).isEqualTo(alone);
      assertThat(features(words.fit(data, FitContext.of(6)), data)).isNotEqualTo(alone);
    }
  }

  @Test
  void theScaleOfThePixelsDoesNotMatter() {
    Dataset<Integer> data = TestImages.noise(SHAPE, 10, 3);
    double[][] shares = new double[data.size()][];
    Arrays.setAll(
        shares, i -> Arrays.stream(data.rows().row(i)).map(value -> value / 256).toArray());
    Dataset<Integer> small = TestImages.dataset(SHAPE, shares);
    VisualWords words = VisualWords.patches(8);
    assertThat(features(words.fit(small, FitContext.of(1)), small))
        .isEqualTo(features(words.fit(data, FitContext.of(1)), data));
  }

  @Test
  void flatImagesGiveZerosAndNegativeOnesFiniteValues() {
    Dataset<Integer> flat = TestImages.dataset(SHAPE, Vectors.filled(SHAPE.size(), -4));
    Dataset<Integer> negative =
        TestImages.dataset(SHAPE, new Random(1).doubles(SHAPE.size(), -9, -1).toArray());
    for (VisualWords words : List.of(VisualWords.patches(3), VisualWords.sift(3))) {
      assertThat(features(words.fit(flat, FitContext.of(1)), flat)).containsOnly(0);
      assertThat(Vectors.sum(features(words.fit(negative, FitContext.of(1)), negative)))
          .isFinite()
          .isPositive();
    }
  }

  @Test
  void classifiesSmallGreyDigitsWithNoSettings() {
    Split<Integer> digits = Samples.digits().range(0, 300).holdOut(0.3, 1);
    for (VisualWords words : List.of(VisualWords.patches(30), VisualWords.sift(30))) {
      Classifier<Integer> model =
          Trainer.softmax()
              .withOptimizer(Optimizer.sgd().withEpochs(40))
              .withFeatures(words)
              .fit(digits.train());
      assertThat(model.evaluate(digits.test()).accuracy()).isGreaterThan(0.9);
      assertThat(((Vocabulary) model.transforms().get(0)).images())
          .hasSize(30)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void refusesWhatCannotBeLearned() {
    Dataset<Integer> one = TestImages.noise(SHAPE, 1, 1);
    Map.of(
            VisualWords.patches(36), "35 windows in all",
            VisualWords.patches(2).withGrid(6), "withGrid(5)",
            VisualWords.patches(2).withWindowSize(8), "does not fit",
            VisualWords.sift(2).withWindowSize(6), "4, 8, 12")
        .forEach((words, message) ->
            assertThatIllegalArgumentException()
                .isThrownBy(() -> words.fit(one, FitContext.of(0)))
                .withMessageContaining(message));
    assertThatIllegalArgumentException().isThrownBy(() -> VisualWords.patches(1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> VisualWords.sift(2).withVarianceKept(Double.NaN));
  }
}
