package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.io.file.Streams;
import io.halfspace.storage.ByteStorage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class IdxTest {
  private static final byte[] IMAGES =
      idx(0x08, new int[] {2, 2, 3}, 0, 1, 2, 3, 4, 255, 9, 8, 7, 6, 5, 128);
  private static final byte[] LABELS = idx(0x08, new int[] {2}, 200, 3);

  @TempDir Path folder;

  private static byte[] idx(int type, int[] sizes, double... values) {
    ByteBuffer out = ByteBuffer.allocate(4 + 4 * sizes.length + 8 * values.length);
    out.putInt(type << 8 | sizes.length);
    Arrays.stream(sizes).forEach(out::putInt);
    for (double value : values) {
      switch (type) {
        case 0x0B -> out.putShort((short) value);
        case 0x0C -> out.putInt((int) value);
        case 0x0D -> out.putFloat((float) value);
        case 0x0E -> out.putDouble(value);
        default -> out.put((byte) value);
      }
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private Dataset<Integer> read(byte[] images, byte[] labels) throws IOException {
    return Idx.read(
        Files.write(folder.resolve("x.idx"), images), Files.write(folder.resolve("y.idx"), labels));
  }

  private void assertRefused(byte[] images, byte[] labels, String... words) {
    assertThatThrownBy(() -> read(images, labels))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void readsPlainAndGzippedImagesAsBytes() throws IOException {
    for (Dataset<Integer> data : List.of(read(IMAGES, LABELS), read(gzip(IMAGES), gzip(LABELS)))) {
      assertThat(data.labels()).containsExactly(200, 3);
      assertThat(data.rows().storage()).isInstanceOf(ByteStorage.class);
      assertThat(data.rows().schema().image()).contains(ImageShape.grey(3, 2));
      assertThat(data.rows().row(1)).containsExactly(9, 8, 7, 6, 5, 128);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0x09, 0x0B, 0x0C, 0x0D, 0x0E})
  void readsEverySignedType(int type) throws IOException {
    Dataset<Integer> data =
        read(idx(type, new int[] {2, 2}, -128, 127, -1, 5), idx(type, new int[] {2}, -1, 1));
    assertThat(data.labels()).containsExactly(-1, 1);
    assertThat(data.rows().schema().image()).isEmpty();
    assertThat(data.rows().row(0)).containsExactly(-128, 127);
  }

  @ParameterizedTest
  @ValueSource(ints = {0x08, 0x0D})
  void readsColourWithChannelsLastOrFirst(int type) throws IOException {
    byte[] label = idx(0x08, new int[] {1}, 0);
    Rows last = read(idx(type, new int[] {1, 1, 2, 3}, 1, 3, 5, 2, 4, 6), label).rows();
    Rows first = read(idx(type, new int[] {1, 3, 1, 2}, 1, 2, 3, 4, 5, 6), label).rows();
    for (Rows rows : List.of(last, first)) {
      assertThat(rows.schema().image()).contains(ImageShape.rgb(2, 1));
      assertThat(rows.row(0)).containsExactly(1, 2, 3, 4, 5, 6);
    }
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    assertRefused(LABELS, IMAGES, "y.idx", "swapped");
    assertRefused(LABELS, LABELS, "x.idx", "one dimension");
    assertRefused(IMAGES, idx(0x08, new int[] {3}, 1, 2, 3), "2 images", "3 labels");
    assertRefused(
        Arrays.copyOf(IMAGES, IMAGES.length - 1), LABELS, "x.idx", "truncated", "1 of the 2");
    assertRefused(Arrays.copyOf(IMAGES, IMAGES.length + 1), LABELS, "x.idx", "goes on");
    assertRefused(Arrays.copyOf(gzip(IMAGES), 20), LABELS, "x.idx", "gzip", "truncated");
    assertRefused("<html>".getBytes(StandardCharsets.UTF_8), LABELS, "x.idx", "not an IDX file");
    assertRefused(IMAGES, idx(0x0D, new int[] {2}, 1, 2.5), "y.idx", "2.5", "row 1");
    assertRefused(idx(0x0E, new int[] {2, 1}, 0, Double.NaN), LABELS, "NaN", "row 1, column 0");
    assertRefused(
        idx(0x08, new int[] {Integer.MAX_VALUE, 65_536, 65_536}), LABELS, "x.idx", "too large");
    assertThatThrownBy(() -> Idx.read(folder, folder)).hasMessageContaining("is a folder");
  }

  @Test
  void everyCutIsRefused() throws IOException {
    for (byte[] whole : List.of(IMAGES, gzip(IMAGES))) {
      for (int length = 0; length < whole.length; length++) {
        assertRefused(Arrays.copyOf(whole, length), LABELS, "x.idx");
      }
    }
  }

  @Test
  void aFlippedBitIsRefusedOrChangesAtMostOnePixel() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Rows sound = read(IMAGES, LABELS).rows();
    int refused = 0;
    for (int trial = 0; trial < 200; trial++) {
      boolean zipped = trial % 2 == 0;
      byte[] bytes = zipped ? gzip(IMAGES) : IMAGES.clone();
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      try {
        Rows rows = read(bytes, LABELS).rows();
        long changed =
            IntStream.range(0, 12)
                .filter(v -> (byte) rows.row(v / 6)[v % 6] != (byte) sound.row(v / 6)[v % 6])
                .count();
        assertThat(changed).isLessThanOrEqualTo(zipped ? 0 : 1);
      } catch (FileFormatException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  @Test
  void refusesGzipThatExpandsPastTheLimit() throws IOException {
    byte[] member = gzip(new byte[1 << 22]);
    Path file = folder.resolve("zeros.gz");
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < 65; i++) {
        out.write(member);
      }
    }
    try (InputStream in = Streams.open(file, FileFormatException.limits(file))) {
      assertThatThrownBy(() -> in.transferTo(OutputStream.nullOutputStream()))
          .isInstanceOf(FileFormatException.class)
          .hasMessageContainingAll("zeros.gz", "256 MiB");
    }
  }
}
