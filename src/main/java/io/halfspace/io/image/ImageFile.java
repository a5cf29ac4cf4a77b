package io.halfspace.io.image;

import io.halfspace.data.Image;
import io.halfspace.internal.Require;
import io.halfspace.io.file.Limits;
import io.halfspace.io.file.Streams;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes one image file, whose format is known by its content. */
public final class ImageFile {
  private static final long MAX_PIXELS = 120_000_000;

  /** Four in the decoded picture, and three in each of two copies. */
  private static final int BYTES_PER_PIXEL = 10;

  /** After these warnings the JPEG decoder fills the rest of the image with grey. */
  private static final Pattern MISSING_DATA = Pattern.compile("(?i)premature end");

  private ImageFile() {}

  /** The image as a viewer shows it. */
  public static Image read(Path file, Limits limits) throws IOException {
    try (InputStream bytes = Streams.open(file, limits);
        ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
      Tags tags = new Tags(in);
      if (tags.misreadPart().isPresent()) {
        throw limits.error(
            "it is a TIFF with %s; convert it to an RGB or grey PNG, or remove it",
            tags.misreadPart().get());
      }
      Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
      if (!readers.hasNext()) {
        throw limits.error(
            "it is not a PNG, JPEG, GIF, BMP or TIFF image (BigTIFF is none), whatever its name; convert it or remove it");
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(in, true, true);
        return Exif.upright(decode(reader, limits), tags.orientation());
      } finally {
        reader.dispose();
      }
    }
  }

  private static Image decode(ImageReader reader, Limits limits) throws IOException {
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    try {
      checkSize(reader.getWidth(0), reader.getHeight(0));
      BufferedImage picture = reader.read(0);
      for (String warning : warnings) {
        if (MISSING_DATA.matcher(warning).find()) {
          throw new IOException("it is truncated: " + warning);
        }
      }
      return Pixels.toImage(picture);
    } catch (IOException | RuntimeException e) { // the JDK's decoders throw both for damaged files
      throw limits.error(
          "it cannot be decoded (%s); replace it with a sound RGB or grey image, or remove it",
          Objects.requireNonNullElse(e.getMessage(), "it is truncated or damaged"));
    }
  }

  private static void checkSize(int width, int height) {
    long limit = Math.min(MAX_PIXELS, Runtime.getRuntime().maxMemory() / BYTES_PER_PIXEL);
    if (width < 1 || height < 1 || (long) width * height > limit) {
      throw Require.failure(
          "it declares %d x %d pixels, but an image must have from 1 to %d%s",
          width, height, limit, limit < MAX_PIXELS ? " with this heap (-Xmx)" : "");
    }
  }
}
