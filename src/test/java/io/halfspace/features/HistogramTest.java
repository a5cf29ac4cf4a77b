package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.matrix.kernel.Vectors;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class HistogramTest {
  @Test
  void primariesAndGreyLandInTheirBins() {
    // Red, yellow, green, blue, magenta, almost red, grey, black.
    double[] image = {
      255, 255, 0, 0, 255, 255, 9, 0, 0, 255, 255, 0, 0, 0, 9, 0, 0, 0, 0, 255, 255, 1, 9, 0
    };
    assertThat(TestImages.extract(HueHistogram.of(6), ImageShape.rgb(8, 1), image))
        .containsExactly(3 / 8.0, 1 / 8.0, 1 / 8.0, 0, 1 / 8.0, 2 / 8.0);
  }

  @Test
  void huesAreThoseOfJavaAwtColor() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 500; trial++) {
      int[] rgb = random.ints(3, 0, 256).toArray();
      double[] histogram =
          TestImages.extract(
              HueHistogram.of(10), ImageShape.rgb(1, 1), new double[] {rgb[0], rgb[1], rgb[2]});
      float hue = java.awt.Color.RGBtoHSB(rgb[0], rgb[1], rgb[2], null)[0];
      assertThat(histogram[(int) (10 * hue + 1e-5)]).isEqualTo(1);
    }
  }

  @Test
  void flatAndNegativeImagesGiveSharesThatSumToOne() {
    ImageShape shape = ImageShape.rgb(4, 3);
    for (double[] image :
        List.of(
            new double[36], Vectors.filled(36, -3), new Random(1).doubles(36, -9, 9).toArray())) {
      assertThat(Vectors.sum(TestImages.extract(HueHistogram.of(7), shape, image)))
          .isCloseTo(1, within(1e-12));
      assertThat(Vectors.sum(TestImages.extract(ChannelHistogram.of(7), shape, image)))
          .isCloseTo(3, within(1e-12));
    }
  }

  @Test
  void channelsAreCountedApart() {
    assertThat(
            TestImages.extract(
                ChannelHistogram.of(4),
                ImageShape.rgb(2, 1),
                new double[] {0, 63, 64, 191, 192, 255}))
        .containsExactly(1, 0, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 0, 1);
  }

  @Test
  void theRangeComesFromTrainingRowsThatCount() {
    ImageShape shape = ImageShape.grey(2, 1);
    Dataset<Integer> training =
        TestImages.dataset(shape, new double[] {3, 16}, new double[] {0, 1e6})
            .withRowWeights(new double[] {1, 0});
    Rows rows =
        Features.fit(training, ChannelHistogram.of(2))
            .apply(Rows.of(new double[][] {{7, 9}, {-5, -1}, {8, 99}}));
    assertThat(new double[][] {rows.row(0), rows.row(1), rows.row(2)})
        .isDeepEqualTo(new double[][] {{0.5, 0.5}, {1, 0}, {0, 1}});
  }

  @Test
  void greyImagesHaveNoHue() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(Samples.digits(), HueHistogram.of(10)))
        .withMessageContainingAll("8 x 8 grey", "ChannelHistogram");
  }
}
