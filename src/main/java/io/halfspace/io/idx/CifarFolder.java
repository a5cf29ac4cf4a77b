package io.halfspace.io.idx;

import io.halfspace.data.Dataset;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.internal.Text;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The files of the binary version of CIFAR-10. */
public final class CifarFolder {
  private static final ImageShape SHAPE = ImageShape.rgb(32, 32);
  private static final int CLASSES = 10;

  private static final int BATCH_SIZE = 10_000;
  private static final int MAX_NAMES_BYTES = 4096;
  private static final String ARCHIVE_FOLDER = "cifar-10-batches-bin";
  private static final String NAMES = "batches.meta.txt";

  private CifarFolder() {}

  /** The images of the named batch files, one after another. */
  public static Dataset<String> read(Path given, List<String> batches, Limits limits)
      throws IOException {
    Path unpacked = given.resolve(ARCHIVE_FOLDER);
    Path folder =
        !Files.exists(given.resolve(NAMES)) && Files.isDirectory(unpacked) ? unpacked : given;
    List<String> names = classNames(folder.resolve(NAMES), limits.beside(folder.resolve(NAMES)));
    List<byte[]> images = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    int expected = 0;
    for (String batch : batches) {
      Limits ofBatch = limits.beside(folder.resolve(batch));
      int count = readBatch(folder.resolve(batch), names, images, labels, ofBatch);
      if (expected != 0 && count != expected) {
        throw ofBatch.error(
            "it has %d images, but %s has %d, so one of them is truncated; unpack the archive again",
            count, batches.get(0), expected);
      }
      expected = count;
    }
    return Dataset.of(Rows.ofImages(images.toArray(byte[][]::new), SHAPE), labels);
  }

  private static int readBatch(
      Path file, List<String> names, List<byte[]> images, List<String> labels, Limits limits)
      throws IOException {
    int count = 0;
    try (InputStream in = open(file, limits)) {
      for (int label = in.read(); label >= 0; label = in.read()) {
        byte[] pixels = new byte[SHAPE.size()];
        int length = in.readNBytes(pixels, 0, pixels.length);
        if (label >= CLASSES) {
          throw limits.error(
              "it has the label %d in record %d, where CIFAR-10 has 0 to 9; it is damaged or another format",
              label, count);
        } else if (length < pixels.length) {
          throw limits.error(
              "it is truncated: record %d has %d of its %d bytes; unpack the archive again",
              count, length + 1, pixels.length + 1);
        } else if (++count > BATCH_SIZE) {
          throw limits.error(
              "it has more than the %d images of a CIFAR-10 batch; unpack the archive again",
              BATCH_SIZE);
        }
        images.add(pixels);
        labels.add(names.get(label));
      }
    }
    if (count == 0) {
      throw limits.error("it is empty; unpack the archive again");
    }
    return count;
  }

  private static List<String> classNames(Path file, Limits limits) throws IOException {
    try (InputStream in = open(file, limits)) {
      String text = new String(in.readNBytes(MAX_NAMES_BYTES), StandardCharsets.UTF_8);
      List<String> names =
          text.replace("\uFEFF", "")
              .lines()
              .map(String::strip)
              .filter(name -> !name.isEmpty())
              .toList();
      if (text.indexOf('\0') >= 0) {
        throw limits.error("it is not UTF-8 text; save it as UTF-8, or unpack the archive again");
      } else if (names.size() != CLASSES || Set.copyOf(names).size() != CLASSES) {
        throw limits.error(
            "it must name %d different classes, one to a line, but has %s",
            CLASSES, Text.list(names));
      }
      return names;
    }
  }

  private static InputStream open(Path file, Limits limits) throws IOException {
    if (!Files.exists(file)) {
      throw new NoSuchFileException(
          file.toString(),
          null,
          "not found; give the folder unpacked from cifar-10-binary.tar.gz (not the Python or Matlab version)");
    }
    return Streams.open(file, limits);
  }
}
