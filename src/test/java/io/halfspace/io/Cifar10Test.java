package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class Cifar10Test {
  private static final int RECORD = 3073;

  @TempDir Path parent;
  private Path folder;

  /** Two records: label 9 with one bright green pixel, then the given label. */
  private static byte[] batch(int label) {
    byte[] bytes = new byte[2 * RECORD];
    bytes[0] = 9;
    bytes[1 + 1024 + 33] = (byte) 250;
    bytes[RECORD] = (byte) label;
    return bytes;
  }

  @BeforeEach
  void writeFiles() throws IOException {
    folder = Files.createDirectory(parent.resolve("cifar-10-batches-bin"));
    Files.writeString(
        folder.resolve("batches.meta.txt"), "\uFEFFj\r\ni\r\nh\ng\nf\ne\nd\nc\nb\na \n\n\n");
    for (int b = 1; b <= 5; b++) {
      Files.write(folder.resolve("data_batch_" + b + ".bin"), batch(b));
    }
    Files.write(folder.resolve("test_batch.bin"), batch(0));
  }

  private void assertRefused(String file, byte[] content, String... words) throws IOException {
    byte[] sound = Files.readAllBytes(folder.resolve(file));
    Files.write(folder.resolve(file), content);
    assertThatThrownBy(() -> Cifar10.train(folder))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(file)
        .hasMessageContainingAll(words);
    Files.write(folder.resolve(file), sound);
  }

  @Test
  void readsBatchesInOrderWithTheirNames() throws IOException {
    Dataset<String> train = Cifar10.train(folder);
    assertThat(String.join("", train.labels())).isEqualTo("aiahagafae");
    assertThat(train.rows().schema().image()).contains(ImageShape.rgb(32, 32));
    assertThat(train.rows().row(2)[1024 + 33]).isEqualTo(250);
    assertThat(Cifar10.test(parent).labels()).containsExactly("a", "j");
  }

  @Test
  void namesWhatIsWrong() throws IOException {
    assertRefused("data_batch_3.bin", batch(10), "label 10", "record 1");
    assertRefused("data_batch_3.bin", new byte[0], "empty");
    assertRefused("data_batch_1.bin", new byte[RECORD], "2 images", "has 1", "truncated");
    assertRefused("batches.meta.txt", "a\nb\n".getBytes(StandardCharsets.UTF_8), "10 different");
    assertRefused("batches.meta.txt", "a\nb\n".getBytes(StandardCharsets.UTF_16), "UTF-8");
    Files.delete(folder.resolve("test_batch.bin"));
    assertThatThrownBy(() -> Cifar10.test(folder))
        .isInstanceOf(NoSuchFileException.class)
        .hasMessageContainingAll("test_batch.bin", "cifar-10-binary");
  }

  @Test
  void anyCutOfATrainingBatchIsRefused() throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    for (int trial = 0; trial < 30; trial++) {
      byte[] cut = Arrays.copyOf(batch(1), random.nextInt(1, 2 * RECORD));
      assertRefused("data_batch_" + random.nextInt(1, 6) + ".bin", cut, "truncated");
    }
  }
}
