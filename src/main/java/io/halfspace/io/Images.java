package io.halfspace.io;

import io.halfspace.data.Dataset;
import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.internal.Require;
import io.halfspace.io.file.ClassFolders;
import io.halfspace.io.image.ImageFile;
import io.halfspace.io.image.Pixels;
import io.halfspace.matrix.kernel.Team;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * Reads PNG, JPEG, GIF, BMP and TIFF files, and takes {@link BufferedImage}s. Transparent parts are
 * laid over white, and a photograph is turned upright as its Exif data says.
 */
public final class Images {
  /** What one thread may need to decode a large photograph. */
  private static final long HEAP_PER_THREAD = 512L << 20;

  /** With formats that the JDK cannot decode: an error is better than losing those images. */
  private static final Pattern IMAGE_NAME =
      Pattern.compile(
          "(?is).*\\.(png|jpe?g|jpe|jfif|gif|bmp|tiff?|webp|heic|heif|avif|jxl|jp2|p[bgpn]m)");

  private Images() {}

  /**
   * One image file at its own size; a classifier brings it to the shape it was trained on.
   *
   * @throws FileFormatException if the file is damaged, is not an image, or has more than 120
   *     million pixels or than the heap can hold
   */
  public static Image read(Path file) throws IOException {
    return ImageFile.read(file, FileFormatException.limits(file));
  }

  /** A copy of a picture at its own size: grey if its colour model is, otherwise RGB. */
  public static Image of(BufferedImage picture) {
    return Pixels.toImage(picture);
  }

  /** A copy of an image, to show or to write with {@link javax.imageio.ImageIO}. */
  public static BufferedImage toBufferedImage(Image image) {
    return Pixels.toPicture(image);
  }

  /**
   * A folder with one subfolder per class, whose name is the label. Images at any depth below it
   * are read in the order of their paths, and {@linkplain Image#resized resized} to the shape.
   * Hidden files and {@code Thumbs.db} are passed over; so are files of other kinds, with a logged
   * warning.
   *
   * @throws FileFormatException if an image cannot be read, or a class has no images
   */
  public static Dataset<String> readFolder(Path folder, ImageShape shape) throws IOException {
    ClassFolders listing =
        ClassFolders.list(
            folder,
            IMAGE_NAME,
            "PNG, JPEG, GIF, BMP or TIFF files",
            FileFormatException.limits(folder));
    return Dataset.of(read(listing.files(), shape), listing.labels());
  }

  /**
   * Image files as rows, each {@linkplain Image#resized resized} to the shape.
   *
   * @throws FileFormatException for the first file that cannot be read
   */
  public static Rows read(List<Path> files, ImageShape shape) throws IOException {
    List<Path> paths = List.copyOf(files);
    long heap = Runtime.getRuntime().maxMemory();
    Require.that(
        (double) paths.size() * shape.size() <= heap,
        "%d images of %s do not fit a heap of %d MiB; raise -Xmx, or read them at a smaller shape",
        paths.size(),
        shape,
        heap >> 20);
    Image[] images = new Image[paths.size()];
    IOException[] failures = new IOException[paths.size()];
    AtomicInteger firstFailure = new AtomicInteger(paths.size());
    new Team((int) Math.min(Short.MAX_VALUE, Math.max(1, heap / HEAP_PER_THREAD)))
        .run(
            paths.size(),
            (i, _) -> {
              try {
                images[i] = i < firstFailure.get() ? read(paths.get(i)).resized(shape) : null;
              } catch (IOException e) {
                failures[i] = e;
                firstFailure.accumulateAndGet(i, Math::min);
              }
            });
    if (firstFailure.get() < paths.size()) {
      throw failures[firstFailure.get()];
    }
    return Image.rows(Arrays.asList(images), shape);
  }

  /** Pictures as rows, each {@linkplain Image#resized resized} to the shape. */
  public static Rows rows(List<BufferedImage> pictures, ImageShape shape) {
    List<Image> images = new ArrayList<>();
    for (BufferedImage picture : pictures) {
      Require.that(
          picture != null,
          "Picture %d is null, as ImageIO.read gives for a file it does not know; leave it out",
          images.size());
      images.add(of(picture).resized(shape));
    }
    return Image.rows(images, shape);
  }

  /** Pictures with a label each, {@linkplain Image#resized resized} to the shape. */
  public static <L> Dataset<L> dataset(
      List<BufferedImage> pictures, List<L> labels, ImageShape shape) {
    return Dataset.of(rows(pictures, shape), labels);
  }
}
