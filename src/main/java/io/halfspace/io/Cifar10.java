package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.io.idx.CifarFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads the binary version of CIFAR-10 (Krizhevsky, Nair and Hinton): 32 × 32 RGB images, kept as
 * bytes and labelled with the names in {@code batches.meta.txt}.
 */
public final class Cifar10 {
  private static final int TRAINING_BATCHES = 5;

  private Cifar10() {}

  /**
   * The 50,000 training images, from {@code data_batch_1.bin} to {@code data_batch_5.bin}.
   *
   * @param folder the folder with the files, or the one in which their archive was unpacked
   * @throws FileFormatException if a file is damaged, or the batches differ in length
   */
  public static Dataset<String> train(Path folder) throws IOException {
    return CifarFolder.read(
        folder,
        IntStream.rangeClosed(1, TRAINING_BATCHES)
            .mapToObj(b -> "data_batch_" + b + ".bin")
            .toList(),
        FileFormatException.limits(folder));
  }

  /**
   * The 10,000 test images, from {@code test_batch.bin}.
   *
   * @param folder the folder with the files, or the one in which their archive was unpacked
   * @throws FileFormatException if a file is damaged
   */
  public static Dataset<String> test(Path folder) throws IOException {
    return CifarFolder.read(folder, List.of("test_batch.bin"), FileFormatException.limits(folder));
  }
}
