package io.halfspace.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class ImageTest {
  @Test
  void resizesAsPillowDoes() {
    // Pillow 12.3: Image.fromarray(float32 pixels).resize(size, BILINEAR)
    double[] pixels = IntStream.range(0, 35).mapToDouble(i -> (7 * i * i + 13 * i) % 251).toArray();
    ImageShape from = ImageShape.grey(7, 5);
    assertThat(new Resizer(from, ImageShape.grey(3, 2)).resize(pixels))
        .containsExactly(
            new double[] {81.864, 147.813, 138.601, 138.601, 147.813, 81.864}, within(1e-3));
    assertThat(new Resizer(from, ImageShape.grey(9, 2)).resize(pixels))
        .startsWith(
            new double[] {
              90.182, 54.758, 90.641, 149.515, 121.091, 192.293, 176.197, 126.045, 84.045
            },
            within(1e-3));
  }

  @Test
  void convertsChannels() {
    Image colours = Image.of(ImageShape.rgb(3, 1), new byte[] {-1, 0, 0, 0, -1, 0, 0, 0, -1});
    Image grey = colours.resized(ImageShape.grey(3, 1));
    assertThat(grey.asRows().row(0)).containsExactly(76, 150, 29);
    assertThat(grey.resized(ImageShape.rgb(3, 1)).asRows().row(0))
        .containsExactly(76, 150, 29, 76, 150, 29, 76, 150, 29);
  }

  @Test
  void aFlatImageStaysFlatAtAnyShape() {
    SplittableRandom random = new SplittableRandom(1);
    Supplier<ImageShape> shapes =
        () ->
            new ImageShape(
                random.nextInt(1, 30), random.nextInt(1, 30), random.nextBoolean() ? 1 : 3);
    for (int trial = 0; trial < 100; trial++) {
      ImageShape from = shapes.get();
      ImageShape to = shapes.get();
      byte[] pixels = new byte[from.size()];
      Arrays.fill(pixels, (byte) random.nextInt(256));
      assertThat(Image.of(from, pixels).resized(to).pixels())
          .hasSize(to.size())
          .containsOnly(pixels[0]);
    }
  }

  @Test
  void isAValue() {
    byte[] pixels = {1, 2};
    Image image = Image.of(ImageShape.grey(2, 1), pixels);
    pixels[0] = 9;
    image.pixels()[1] = 9;
    Image same = Image.of(ImageShape.grey(2, 1), new byte[] {1, 2});
    assertThat(image)
        .isEqualTo(same)
        .hasSameHashCodeAs(same)
        .isNotEqualTo(Image.of(ImageShape.grey(1, 2), same.pixels()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Image.of(ImageShape.rgb(2, 1), pixels))
        .withMessageContaining("6 values");
  }
}
