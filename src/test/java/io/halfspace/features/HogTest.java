package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Trainer;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.optim.Optimizer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class HogTest {
  /** From scikit-image 0.26, feature.hog with channel_axis=-1; the checksum is Σ f[k]·cos k. */
  @ParameterizedTest
  @CsvSource({
    "32, 32, 3, 9, 8, 2, L2_HYS, 324, 0.2206096, 0.1879652, -0.3764575",
    "28, 28, 1, 9, 8, 2, L2_HYS, 144, 0.2235981, 0.1663493, -0.3866804",
    "21, 13, 3, 8, 4, 3, L1, 216, 0.0091909, 0.0283968, -0.1638194",
    "13, 21, 1, 7, 3, 1, L1_SQRT, 196, 0.0000000, 0.4372927, 0.9736323",
    "8, 8, 1, 4, 2, 2, L2, 144, 0.2834380, 0.4675465, 0.8729432"
  })
  void matchesScikitImage(
      int width,
      int height,
      int channels,
      int bins,
      int cell,
      int block,
      Hog.Norm norm,
      int count,
      double second,
      double lastButOne,
      double checksum) {
    ImageShape shape = new ImageShape(width, height, channels);
    double[] image =
        IntStream.range(0, shape.size()).mapToDouble(i -> (7 * i * i + 13 * i) % 251).toArray();
    Hog hog =
        Hog.defaults()
            .withOrientations(bins)
            .withCellSize(cell)
            .withBlockSize(block)
            .withNorm(norm);
    double[] f = TestImages.extract(hog, shape, image);
    assertThat(f).hasSize(count);
    double sum = IntStream.range(0, count).mapToDouble(k -> f[k] * Math.cos(k)).sum();
    assertThat(new double[] {f[1], f[count - 2], sum})
        .containsExactly(new double[] {second, lastButOne, checksum}, within(2e-6));
  }

  /** A 3 × 3 image in which only the middle pixel has a gradient. */
  private static double[] histogramOf(double dx, double dy, int bins) {
    double[] image = {0, 0, 0, 0, 0, dx, 0, dy, 0};
    return TestImages.extract(new Hog(bins, 3, 1, Hog.Norm.L1), ImageShape.grey(3, 3), image);
  }

  @Test
  void anEdgeAt179DegreesLandsInTheLastOfSevenBins() {
    double angle = Math.toRadians(179);
    assertThat(histogramOf(100 * Math.cos(angle), 100 * Math.sin(angle), 7))
        .containsExactly(new double[] {0, 0, 0, 0, 0, 0, 1}, within(1e-5));
  }

  @Test
  void everyDirectionLandsWhereTheArcTangentPutsIt() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 2000; trial++) {
      int bins = random.nextInt(1, trial % 4 == 0 ? 361 : 13);
      int limit = trial % 2 == 0 ? 256 : 3; // small gradients often lie on the edge of a bin
      int dx = random.nextInt(1 - limit, limit);
      int dy = random.nextInt(1 - limit, limit);
      double degrees = (Math.toDegrees(Math.atan2(dy, dx)) + 180) % 180;
      assertThat(histogramOf(dx, dy, bins)[(int) (degrees * bins / 180 + 1e-9)])
          .as("(%d, %d) in %d bins", dx, dy, bins)
          .isCloseTo(dx == 0 && dy == 0 ? 0 : 1, within(1e-3));
    }
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.EnumSource
  void aFlatImageGivesZerosAndNegativePixelsChangeNothing(Hog.Norm norm) {
    ImageShape shape = ImageShape.rgb(16, 17);
    Hog hog = Hog.defaults().withNorm(norm);
    assertThat(TestImages.extract(hog, shape, Vectors.filled(shape.size(), -7))).containsOnly(0);
    double[] image = TestImages.noise(shape, 1, 1).rows().row(0);
    double[] lowered = Arrays.stream(image).map(value -> value - 300).toArray();
    assertThat(TestImages.extract(hog, shape, lowered))
        .doesNotContain(Double.NaN)
        .isEqualTo(TestImages.extract(hog, shape, image));
  }

  @Test
  void smallImagesAreGivenARemedyThatWorks() {
    Split<Integer> digits = Samples.digits().range(0, 500).holdOut(0.2, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(digits.train(), Hog.defaults()))
        .withMessageContainingAll("8 x 8 grey", "withCellSize(2)");
    Trainer trainer =
        Trainer.softmax()
            .withOptimizer(Optimizer.sgd().withEpochs(30))
            .withFeatures(Hog.defaults().withCellSize(2));
    assertThat(trainer.fit(digits.train()).evaluate(digits.test()).accuracy()).isGreaterThan(0.9);
  }

  @Test
  void refusesNonsense() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Hog.defaults().withOrientations(0))
        .withMessageContaining("orientations");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Hog.defaults().withCellSize(-1))
        .withMessageContaining("-1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(Samples.iris(), Hog.defaults()))
        .withMessageContaining("asImages");
  }
}
