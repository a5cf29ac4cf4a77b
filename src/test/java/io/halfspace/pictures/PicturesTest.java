package io.halfspace.pictures;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.features.Features;
import io.halfspace.features.VisualWords;
import io.halfspace.features.Vocabulary;
import io.halfspace.optim.Optimizer;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class PicturesTest {
  private static final int RED = 0xb2182b;
  private static final int BLUE = 0x14569e;
  private static final List<String> PETS = List.of("cat", "dog");

  /** Says cat where the first number is the larger. */
  private static final Classifier<String> FIRST_OR_SECOND =
      Classifier.of(PETS, new double[][] {{1, -1}, {-1, 1}}, new double[2]);

  static int[] pixels(BufferedImage picture) {
    return Arrays.stream(
            picture.getRGB(
                0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
        .map(argb -> argb & 0xffffff)
        .toArray();
  }

  static long count(BufferedImage picture, int color) {
    return Arrays.stream(pixels(picture)).filter(pixel -> pixel == color).count();
  }

  /** The mean place of the pixels of a colour: x, then y from the top. */
  static double[] centre(BufferedImage picture, int color) {
    int[] all = pixels(picture);
    int[] found = IntStream.range(0, all.length).filter(k -> all[k] == color).toArray();
    return new double[] {
      Arrays.stream(found).map(k -> k % picture.getWidth()).average().orElseThrow(),
      Arrays.stream(found).map(k -> k / picture.getWidth()).average().orElseThrow()
    };
  }

  @Test
  void aGreyTemplateShowsSignsInTheirPlaces() {
    Classifier<String> model =
        Classifier.of(PETS, new double[][] {{0, 5, -5, 0}, new double[4]}, new double[2]);
    BufferedImage picture = Pictures.weightTemplates(model, ImageShape.grey(2, 2));
    assertThat(count(picture, RED)).isEqualTo(count(picture, BLUE)).isEqualTo(64 * 64);
    assertThat(centre(picture, RED))
        .containsExactly(centre(picture, BLUE)[0] + 64, centre(picture, BLUE)[1] - 64);
  }

  @Test
  void aColourTemplateReadsOneChannelAfterAnother() {
    Classifier<String> model =
        Classifier.of(PETS, new double[][] {{1, -1, -1, -1, -1, 1}, new double[6]}, new double[2]);
    BufferedImage picture = Pictures.weightTemplates(model, ImageShape.rgb(2, 1));
    assertThat(centre(picture, 0x0000ff)[0] - centre(picture, 0xff0000)[0]).isEqualTo(64);
    assertThat(count(picture, 0x808080)).isGreaterThanOrEqualTo(2 * 64 * 64);
  }

  @Test
  void regionsFollowTheModelWithTheSecondFeatureUpwards() {
    BufferedImage picture =
        Pictures.decisionRegions(
            FIRST_OR_SECOND, Dataset.of(new double[][] {{1, -1}, {-1, 1}}, PETS));
    int catRegion = Canvas.tint(new Color(0x0072b2), 0.25).getRGB() & 0xffffff;
    int dogRegion = Canvas.tint(new Color(0xe69f00), 0.25).getRGB() & 0xffffff;
    // Two triangles that fill a square of 420 have their centres 140 apart both ways.
    assertThat(centre(picture, catRegion))
        .containsExactly(
            Arrays.stream(centre(picture, dogRegion)).map(v -> v + 140).toArray(), within(2.0));
    assertThat(centre(picture, 0x0072b2)[1]).isGreaterThan(centre(picture, 0xe69f00)[1] + 100);
  }

  @Test
  void marginsArePalerWhereTheLeadIsSmall() {
    Dataset<String> corners = Dataset.of(new double[][] {{1, -1}, {-1, 1}}, PETS);
    int pale = Canvas.tint(Canvas.color(0), 0.1).getRGB() & 0xffffff;
    // The lead is 2·|x − y| on axes that span 2.24, so beyond a lead of 2.24 lies a quarter of
    // the cat's half of the square.
    assertThat(count(Pictures.decisionRegions(FIRST_OR_SECOND, corners, 2.24), pale) / 420.0 / 420)
        .isCloseTo(0.75 / 2, within(0.005));
    assertThat(count(Pictures.decisionRegions(FIRST_OR_SECOND, corners), pale)).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 10, 0 2 4 6 8 10",
    "-0.31, 0.02, −0.3 −0.25 −0.2 −0.15 −0.1 −0.05 0",
    "0, 3e-9, 0 5E−10 1E−9 1.5E−9 2E−9 2.5E−9 3E−9",
    "7, 7, 4 5 6 7 8 9 10"
  })
  void ticksAreRoundNumbers(double low, double high, String labels) {
    assertThat(
            Axis.around(DoubleStream.of(low, high).summaryStatistics()).ticks().stream()
                .map(Axis::label))
        .containsExactly(labels.split(" "));
  }

  @Test
  void theHeatMapHasTrueClassesInRows() {
    Dataset<String> bothCalledCat = Dataset.of(new double[][] {{1, 0}, {1, 0}}, PETS);
    BufferedImage picture = Pictures.confusionMatrix(FIRST_OR_SECOND.evaluate(bothCalledCat));
    assertThat(centre(picture, RED))
        .containsExactly(
            new double[] {centre(picture, BLUE)[0], centre(picture, BLUE)[1] + 96}, within(1.0));
  }

  @Test
  void misclassifiedShowsTheWrongImagesOnly() {
    Rows images = Rows.ofImages(new byte[][] {{(byte) 255, 51}, {102, 0}}, ImageShape.grey(2, 1));
    BufferedImage picture =
        Pictures.misclassified(FIRST_OR_SECOND, Dataset.of(images, List.of("dog", "cat")));
    assertThat(count(picture, 0x333333)).isGreaterThanOrEqualTo(48 * 48);
    assertThat(count(picture, 0x000000)).isZero();
    assertThat(
            Pictures.misclassified(FIRST_OR_SECOND, Dataset.of(images, List.of("cat", "cat")))
                .getHeight())
        .isEqualTo(Canvas.TOP);
  }

  @Test
  void visualWordsAreFoundInsideAModel() {
    Dataset<Integer> digits = Samples.digits().range(0, 30);
    Features features = Features.fit(digits, ChannelHistogram.of(2), VisualWords.patches(4));
    Classifier<Integer> model =
        Trainer.softmax()
            .withOptimizer(Optimizer.sgd().withSteps(1))
            .withFeatures(features)
            .fit(digits);
    Vocabulary words = (Vocabulary) features.transforms().get(1);
    int[] firstLine = new int[4];
    Arrays.setAll(
        firstLine,
        x -> Pictures.visualWords(model).getRGB(Canvas.MARGIN + 12 * x, Canvas.TOP) & 0xff);
    assertThat(firstLine)
        .containsExactly(
            Arrays.stream(words.images().get(0).asRows().row(0), 0, 4)
                .mapToInt(v -> (int) v)
                .toArray());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pictures.weightTemplates(model))
        .withMessageContaining("not to pixels");
  }

  @Test
  void manyClassesWithLongNamesStillFitASlide() {
    Dataset<String> data =
        Samples.blobs(400, 2, 200, 1).mapLabels(c -> "a very long name\n".repeat(20) + c);
    double[][] weights = new double[200][];
    Arrays.setAll(weights, c -> new double[] {Math.cos(c), Math.sin(c)});
    Classifier<String> model = Classifier.of(data.classes(), weights, new double[200]);
    assertThat(
            List.of(
                Pictures.confusionMatrix(model.evaluate(data)),
                Pictures.decisionRegions(model, data),
                Pictures.weightTemplates(model, ImageShape.grey(2, 1))))
        .allMatch(picture -> picture.getWidth() <= 1920 && picture.getHeight() <= 1080);
  }

  @Test
  void saysWhatAPictureNeeds() {
    Dataset<String> points = Dataset.of(new double[2][2], PETS);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pictures.weightTemplates(FIRST_OR_SECOND))
        .withMessageContaining("give their shape");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pictures.weightTemplates(FIRST_OR_SECOND, ImageShape.grey(3, 3)))
        .withMessageContainingAll("9 weights", "rows of 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pictures.decisionRegions(FIRST_OR_SECOND, Samples.iris()))
        .withMessageContainingAll("two features", "data 4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pictures.misclassified(FIRST_OR_SECOND, points))
        .withMessageContaining("not images");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pictures.visualWords(FIRST_OR_SECOND))
        .withMessageContaining("VisualWords.patches");
  }
}
