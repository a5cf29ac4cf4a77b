package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.features.ChannelHistogram;
import io.halfspace.optim.Optimizer;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class ImagesTest {
  private static final ImageShape SHAPE = ImageShape.rgb(4, 3);

  @TempDir Path folder;

  private static BufferedImage filled(int type, int width, int height, int argb) {
    BufferedImage picture = new BufferedImage(width, height, type);
    for (int i = 0; i < width * height; i++) {
      picture.setRGB(i % width, i / width, argb);
    }
    return picture;
  }

  private static Image noise(ImageShape shape, long seed) {
    byte[] pixels = new byte[shape.size()];
    new Random(seed).nextBytes(pixels);
    return Image.of(shape, pixels);
  }

  private static byte[] encode(BufferedImage picture, String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      assertThat(ImageIO.write(picture, format, out)).isTrue();
    }
    return bytes.toByteArray();
  }

  private Path write(String name, byte[] content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), content);
  }

  private double[] throughPng(BufferedImage picture) throws IOException {
    return Images.read(write("x.png", encode(picture, "png"))).asRows().row(0);
  }

  @Test
  void readsAFolderOfMixedFormatsSizesAndClutter() throws IOException {
    write("red/b.JPG", encode(filled(BufferedImage.TYPE_INT_RGB, 40, 9, 0xFFFF0000), "jpeg"));
    write("red/a.Png", encode(filled(BufferedImage.TYPE_INT_ARGB, 1, 1, 0xFFFF0000), "png"));
    write("red/more/c.tif", encode(filled(BufferedImage.TYPE_INT_RGB, 2, 2, 0xFFFF0000), "tiff"));
    write("blue/a.gif", encode(filled(BufferedImage.TYPE_BYTE_INDEXED, 5, 7, 0xFF0000FF), "gif"));
    write(
        "blue/named wrongly.jpeg",
        encode(filled(BufferedImage.TYPE_3BYTE_BGR, 4, 3, 0xFF0000FF), "bmp"));
    for (String clutter :
        List.of("red/._a.png", "red/Thumbs.db", ".DS_Store", ".git/x.png", "__MACOSX/red/a.png")) {
      write(clutter, new byte[] {1});
    }
    Dataset<String> data = Images.readFolder(folder, SHAPE);
    assertThat(data.labels()).containsExactly("blue", "blue", "red", "red", "red");
    for (int i = 0; i < data.size(); i++) {
      double[] expected = new double[SHAPE.size()];
      Arrays.fill(expected, i < 2 ? 24 : 0, i < 2 ? 36 : 12, 255);
      assertThat(data.rows().row(i)).containsExactly(expected, within(2.0));
    }
  }

  @Test
  void losslessFormatsKeepEveryPixel() throws IOException {
    for (Image image : List.of(noise(SHAPE, 1), noise(ImageShape.grey(16, 17), 2))) {
      for (String format : List.of("png", "bmp", "tiff")) {
        assertThat(Images.read(write("x." + format, encode(Images.toBufferedImage(image), format))))
            .isEqualTo(image);
      }
    }
  }

  @Test
  void deepGreyIsScaledAndTransparencyIsWhite() throws IOException {
    BufferedImage deep = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
    deep.getRaster().setSample(0, 0, 0, 128 * 257);
    assertThat(throughPng(deep)).containsExactly(128);
    ColorModel model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_GRAY),
            true,
            false,
            Transparency.TRANSLUCENT,
            DataBuffer.TYPE_BYTE);
    BufferedImage veiled =
        new BufferedImage(model, model.createCompatibleWritableRaster(3, 1), false, null);
    veiled.getRaster().setPixels(0, 0, 3, 1, new int[] {100, 255, 100, 0, 0, 51});
    assertThat(throughPng(veiled)).containsExactly(100, 255, 204);
    assertThat(throughPng(filled(BufferedImage.TYPE_INT_ARGB, 1, 1, 0x33FF0000)))
        .containsExactly(255, 204, 204);
  }

  /** Pillow 12.3 gives the same for these inks. */
  @Test
  void inksWithNoProfileAreSubtractedFromWhite() throws IOException {

    assertThat(Images.read(tiff(1, new int[] {0, 255, 128, 51}, 262, 5, 277, 4)).pixels())
        .containsExactly(204, 0, 102);
  }

  /** A TIFF of one line, of 8-bit grey unless the further pairs of tag and value say otherwise. */
  private Path tiff(int width, int[] bytes, int... pairs) throws IOException {
    // Width, height, bits, colour model, offset, bands, lines and bytes of the strip.
    Map<Integer, Integer> tags =
        new TreeMap<>(
            Map.of(256, width, 257, 1, 258, 8, 262, 1, 273, 8, 277, 1, 278, 1, 279, bytes.length));
    for (int k = 0; k < pairs.length; k += 2) {
      tags.put(pairs[k], pairs[k + 1]);
    }
    ByteBuffer file =
        ByteBuffer.allocate(200).put(new byte[] {'M', 'M', 0, 42}).putInt(8 + bytes.length);
    Arrays.stream(bytes).forEach(value -> file.put((byte) value));
    file.putShort((short) tags.size());
    tags.forEach((tag, value) ->
        file.putShort(tag.shortValue()).putShort((short) 3).putInt(1).putInt(value << 16));
    return write("x.tif", file.array());
  }

  @ParameterizedTest
  @CsvSource({
    "262 2 277 4 338 0,a band beyond",
    "277 2 338 0,a band beyond",
    "277 3,a band beyond",
    "262 6 277 3,YCbCr",
    "262 8 277 3,Lab",
    "262 5 277 4 259 7,CMYK or transparency in JPEG",
    "258 32,32-bit",
    "258 16 339 3,floating-point",
    "339 2,signed"
  })
  void aTiffThatWouldBeMisreadIsRefusedByName(String tags, String cause) throws IOException {
    Path file =
        tiff(1, new int[4], Stream.of(tags.split(" ")).mapToInt(Integer::parseInt).toArray());
    assertThatThrownBy(() -> Images.read(file))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("x.tif", cause);
  }

  @Test
  void findsTheOrientationWhereverItIs() throws IOException {
    Path tiff = tiff(2, new int[] {10, 20}, 274, 8);
    Image upright = Image.of(ImageShape.grey(1, 2), new byte[] {20, 10});
    assertThat(Images.read(tiff)).isEqualTo(upright);

    byte[] exif = Files.readAllBytes(tiff);
    BufferedImage stored =
        Images.toBufferedImage(Image.of(ImageShape.grey(2, 1), new byte[] {10, 20}));
    ByteBuffer chunk =
        ByteBuffer.allocate(exif.length + 12)
            .putInt(exif.length)
            .put("eXIf".getBytes(StandardCharsets.US_ASCII))
            .put(exif);
    CRC32 checksum = new CRC32();
    checksum.update(chunk.array(), 4, exif.length + 4);
    chunk.putInt((int) checksum.getValue());
    byte[] png = encode(stored, "png");
    for (int place : new int[] {33, png.length - 12}) { // before and after the pixels
      assertThat(Images.read(write("x.png", insert(chunk, png, place)))).isEqualTo(upright);
    }

    ByteBuffer segment =
        ByteBuffer.allocate(exif.length + 12)
            .putInt(0xFFFFFFE1)
            .putShort((short) (exif.length + 8));
    segment.put("Exif\0\0".getBytes(StandardCharsets.US_ASCII)).put(exif);
    for (int place :
        new int[] {20, 20 + 69}) { // with fill bytes, before and after the quantisation table
      assertThat(
              Images.read(write("x.jpg", insert(segment, encode(stored, "jpeg"), place))).shape())
          .isEqualTo(upright.shape());
    }
  }

  private static byte[] insert(ByteBuffer part, byte[] file, int place) {
    return ByteBuffer.allocate(file.length + part.capacity())
        .put(file, 0, place)
        .put(part.array())
        .put(file, place, file.length - place)
        .array();
  }

  @Test
  void aFolderOfTrainingAndValidationImagesIsRefused() throws IOException {
    byte[] png = encode(filled(BufferedImage.TYPE_INT_RGB, 1, 1, 0), "png");
    for (String name :
        List.of("train/cat/1.png", "train/dog/1.png", "val/cat/1.png", "val/dog/1.png")) {
      write(name, png);
    }
    assertThatThrownBy(() -> Images.readFolder(folder, SHAPE))
        .hasMessageContainingAll("give one of the folders", folder.resolve("train").toString());
    assertThat(Images.readFolder(folder.resolve("train"), SHAPE).classes())
        .containsExactly("cat", "dog");
  }

  /** The expected order of the six blocks is that of Pillow 12.3's ImageOps.exif_transpose. */
  @ParameterizedTest
  @CsvSource({
    "1, 123456",
    "2, 321654",
    "3, 654321",
    "4, 456123",
    "5, 142536",
    "6, 415263",
    "7, 635241",
    "8, 362514"
  })
  void turnsPhotographsUpright(short orientation, String expected) throws IOException {
    byte[] pixels = new byte[24 * 16];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) (20 * (1 + i % 24 / 8 + i / 24 / 8 * 3));
    }
    byte[] jpeg = encode(Images.toBufferedImage(Image.of(ImageShape.grey(24, 16), pixels)), "jpeg");
    boolean little = orientation % 2 == 0;
    ByteBuffer file = ByteBuffer.allocate(jpeg.length + 36).put(jpeg, 0, 20).putInt(0xFFE10022);
    file.put((little ? "Exif\0\0II" : "Exif\0\0MM").getBytes(StandardCharsets.US_ASCII));
    file.order(little ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN)
        .putShort((short) 42)
        .putInt(8)
        .putShort((short) 1);
    file.putShort((short) 0x112)
        .putShort((short) 3)
        .putInt(1)
        .putShort(orientation)
        .put(new byte[6])
        .put(jpeg, 20, jpeg.length - 20);
    Image image = Images.read(write("x.jpg", file.array()));
    int width = orientation < 5 ? 24 : 16;
    assertThat(image.shape().width()).isEqualTo(width);
    assertThat(
            IntStream.range(0, 6)
                .mapToObj(b ->
                    ""
                        + (image.pixels()[b / (width / 8) * 8 * width + b % (width / 8) * 8] + 10)
                            / 20))
        .containsExactly(expected.split(""));
  }

  @Test
  void aFileOrPictureIsScoredAsItsRowOfTheFolderIs() throws IOException {
    List<BufferedImage> pictures = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      pictures.add(Images.toBufferedImage(noise(new ImageShape(3 + 5 * i, 9, i % 2 * 2 + 1), i)));
      write(i / 2 + "/" + i + ".png", encode(pictures.get(i), "png"));
    }
    Dataset<String> data = Images.readFolder(folder, SHAPE);
    Classifier<String> model =
        Trainer.softmax()
            .withOptimizer(Optimizer.sgd().withEpochs(2))
            .withFeatures(ChannelHistogram.of(9))
            .fit(data);
    double[] expected = model.scores(data.rows())[2];
    assertThat(model.scores(Images.read(folder.resolve("1/2.png"))))
        .containsExactly(expected, within(1e-5));
    assertThat(model.scores(Images.of(pictures.get(2)))).containsExactly(expected, within(1e-5));
    assertThat(Images.dataset(pictures, data.labels(), SHAPE).rows().row(3))
        .isEqualTo(data.rows().row(3));
  }

  @Test
  void absurdDimensionsAreRefusedBeforeDecoding() throws IOException {
    byte[] png = encode(filled(BufferedImage.TYPE_INT_RGB, 1, 1, 0), "png");
    ByteBuffer.wrap(png).putInt(16, 20_000).putInt(20, 30_000);
    CRC32 checksum = new CRC32();
    checksum.update(png, 12, 17);
    ByteBuffer.wrap(png).putInt(29, (int) checksum.getValue());
    assertThatThrownBy(() -> Images.read(write("vast.png", png)))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("vast.png", "20000 x 30000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "gif", "bmp"})
  void aTruncatedFileIsRefusedByName(String format) throws IOException {
    byte[] whole = encode(Images.toBufferedImage(noise(ImageShape.rgb(24, 24), 1)), format);
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 15; trial++) {
      Path file =
          write(
              "cut." + format,
              Arrays.copyOf(whole, trial == 0 ? 0 : random.nextInt(whole.length - 30)));
      assertThatThrownBy(() -> Images.read(file))
          .isInstanceOf(FileFormatException.class)
          .hasMessageContaining("cut." + format);
    }
  }

  @Test
  void aFolderThatWouldLoseDataIsRefused() throws IOException {
    byte[] png = encode(filled(BufferedImage.TYPE_INT_RGB, 1, 1, 0), "png");
    write("loose.png", png);
    assertThatThrownBy(() -> Images.readFolder(folder, SHAPE))
        .hasMessageContaining("no subfolders");
    Files.delete(folder.resolve("loose.png"));
    write("a/1.png", png);
    write("b/Thumbs.db", png);
    assertThatThrownBy(() -> Images.readFolder(folder, SHAPE))
        .hasMessageContaining("b stands for a class");
    write("b/1.webp", new byte[] {'R', 'I', 'F', 'F'});
    write("b/2.png", new byte[0]);
    assertThatThrownBy(() -> Images.readFolder(folder, SHAPE))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining("1.webp");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Images.rows(Collections.singletonList(null), SHAPE))
        .withMessageContaining("Picture 0");
  }
}
