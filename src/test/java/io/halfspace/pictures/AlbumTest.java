package io.halfspace.pictures;

import static io.halfspace.Fixtures.assertRefused;
import static io.halfspace.pictures.PicturesTest.centre;
import static io.halfspace.pictures.PicturesTest.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.features.Hog;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class AlbumTest {
  /** Three images of two pixels, of which the second is white. */
  private static final Dataset<String> PETS =
      Dataset.of(
          Rows.ofImages(new byte[][] {{30, -1}, {60, -1}, {120, -1}}, ImageShape.grey(2, 1)),
          List.of("cat", "dog", "cat"));

  private static Dataset<String> image(IntBinaryOperator pixelAt) {
    byte[] pixels = new byte[16 * 16];
    for (int k = 0; k < pixels.length; k++) {
      pixels[k] = (byte) pixelAt.applyAsInt(k % 16, k / 16);
    }
    return Dataset.of(Rows.ofImages(new byte[][] {pixels}, ImageShape.grey(16, 16)), List.of("a"));
  }

  /** Whether the stars under one image of 128 pixels a side are bright at this place. */
  private static boolean isLit(BufferedImage picture, int x, int y) {
    return (picture.getRGB(Canvas.MARGIN + x, Canvas.TOP + 128 + 4 + y) >> 16 & 0xff) > 100;
  }

  @Test
  void samplesStandInAColumnForEachClass() {
    BufferedImage picture = Pictures.samples(PETS.withClasses(List.of("cat", "dog", "eel")), 80);
    double[] firstCat = centre(picture, 0x1e1e1e);
    assertThat(centre(picture, 0x787878))
        .containsExactly(new double[] {firstCat[0], firstCat[1] + 42}, within(1.0));
    assertThat(centre(picture, 0x3c3c3c))
        .containsExactly(new double[] {firstCat[0] + 92, firstCat[1]}, within(1.0));
  }

  @Test
  void theMeanImageCountsRowWeights() {
    assertThat(count(Pictures.meanImage(PETS, 100), 70 * 0x010101)).isBetween(2500L, 2520L);
    Dataset<String> weighted = PETS.withRowWeights(new double[] {2, 1, 0});
    assertThat(count(Pictures.meanImage(weighted), 40 * 0x010101))
        .isGreaterThanOrEqualTo(128 * 128);
  }

  @Test
  void hogDrawsAStrokeAlongAnEdgeInItsCell() {
    // A level edge through the second line of cells, whose middles are at y = 48.
    BufferedImage level =
        Pictures.hog(image((x, y) -> y < 6 ? 0 : 200), Hog.defaults().withCellSize(4));
    assertThat(isLit(level, 112 + 9, 48)).isTrue();
    assertThat(isLit(level, 112, 48 + 9)).isFalse();
    assertThat(isLit(level, 48, 112)).isFalse();

    BufferedImage rising =
        Pictures.hog(image((x, y) -> 8 * (x + y)), Hog.defaults().withCellSize(4));
    assertThat(isLit(rising, 48 + 5, 48 - 5)).isTrue();
    assertThat(isLit(rising, 48 + 5, 48 + 5)).isFalse();
  }

  @Test
  void siftDrawsARayTowardsTheLight() {
    BufferedImage brighterBelow = Pictures.sift(image((x, y) -> 16 * y));
    assertThat(isLit(brighterBelow, 48, 48 + 8)).isTrue();
    assertThat(isLit(brighterBelow, 48, 48 - 8)).isFalse();
    assertThat(isLit(brighterBelow, 48 + 8, 48)).isFalse();
  }

  @Test
  void whatCannotBeDrawnIsRefused() {
    assertRefused(() -> Pictures.samples(Samples.iris()), "not images", "asImages");
    assertRefused(() -> Pictures.meanImage(PETS, 513), "512", "513");
    assertRefused(() -> Pictures.hog(PETS, Hog.defaults()), "does not fit");
  }
}
