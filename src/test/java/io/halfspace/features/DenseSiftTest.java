package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.ImageShape;
import io.halfspace.data.Samples;
import io.halfspace.matrix.kernel.Vectors;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class DenseSiftTest {
  /** The definition, with one term for each pixel, cell and direction. */
  private static double[] describe(double[] image, int side, int left, int top, int cell) {
    double[] d = new double[128];
    for (int i = 0; i < image.length; i++) {
      int x = i % side;
      int y = i / side;
      double dx = x > 0 && x < side - 1 ? image[i + 1] - image[i - 1] : 0;
      double dy = y > 0 && y < side - 1 ? image[i + side] - image[i - side] : 0;
      for (int j = 0; j < d.length; j++) {
        int column = j / 8 % 4;
        int line = j / 32;
        double turn = Math.IEEEremainder(Math.atan2(dy, dx) * 4 / Math.PI - j % 8, 8);
        double gaussian =
            Math.exp(-(Math.pow(column - 1.5, 2) + Math.pow(line - 1.5, 2)) / (2 * 2 * 2));
        d[j] +=
            Math.hypot(dx, dy)
                * gaussian
                * tent(turn)
                * tent((x + 0.5 - left) / cell - column - 0.5)
                * tent((y + 0.5 - top) / cell - line - 0.5);
      }
    }
    return unit(Arrays.stream(unit(d)).map(value -> Math.min(value, 0.2)).toArray());
  }

  private static double tent(double x) {
    return Math.max(0, 1 - Math.abs(x));
  }

  private static double[] unit(double[] v) {
    double length = Math.sqrt(Vectors.dot(v, v));
    return Arrays.stream(v).map(value -> value / length).toArray();
  }

  @ParameterizedTest
  @CsvSource({"5, 4, 1", "11, 8, 2", "17, 12, 5", "24, 16, 8"})
  void matchesTheDefinition(int side, int window, int stride) {
    ImageShape shape = ImageShape.grey(side, side);
    double[] image = new Random(side).doubles(shape.size(), -100, 100).toArray();
    double[] features =
        TestImages.extract(
            DenseSift.defaults().withWindowSize(window).withStride(stride), shape, image);
    assertThat(features).hasSize(4 * 128);
    for (int w = 0; w < 4; w++) {
      assertThat(Arrays.copyOfRange(features, 128 * w, 128 * w + 128))
          .containsExactly(
              describe(image, side, w % 2 * stride, w / 2 * stride, window / 4), within(1e-9));
    }
  }

  @Test
  void aDownwardRampHasOnlyDirectionTwoAndAFlatImageNone() {
    ImageShape shape = ImageShape.grey(16, 16);
    double[] ramp =
        TestImages.extract(DenseSift.defaults(), shape, TestImages.grey(16, (x, y) -> y));
    assertThat(IntStream.range(0, 128).filter(j -> ramp[j] > 1e-9))
        .hasSize(16)
        .allMatch(j -> j % 8 == 2);
    assertThat(TestImages.extract(DenseSift.defaults(), shape, TestImages.grey(16, (x, y) -> -5)))
        .containsOnly(0);
  }

  @Test
  void refusesWindowsThatDoNotFit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DenseSift.defaults().withWindowSize(10))
        .withMessageContaining("10");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Features.fit(Samples.digits(), DenseSift.defaults()))
        .withMessageContainingAll("8 x 8 grey", "withWindowSize");
  }
}
