package io.halfspace.io.image;

import io.halfspace.data.Image;
import io.halfspace.data.ImageShape;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import javax.imageio.stream.ImageInputStream;

/** Cameras store a photograph as the sensor saw it, with a tag that says which way is up. */
final class Exif {
  private static final int UPRIGHT = 1;
  private static final int START_OF_IMAGE = 0xFFD8;
  private static final int FIRST_APPLICATION_SEGMENT = 0xFFE0;
  private static final int EXIF_SEGMENT = 0xFFE1;
  private static final int EXIF_NAME = 0x45786966;
  private static final int ORIENTATION_TAG = 0x0112;

  private Exif() {}

  /** A JPEG file's orientation, from 1 to 8; 1 for other files. Leaves the stream anywhere. */
  static int orientation(ImageInputStream in) throws IOException {
    try {
      if (in.readUnsignedShort() != START_OF_IMAGE) {
        return UPRIGHT;
      }
      for (int marker = in.readUnsignedShort();
          marker >= FIRST_APPLICATION_SEGMENT;
          marker = in.readUnsignedShort()) {
        long end = in.getStreamPosition() + in.readUnsignedShort();
        if (marker == EXIF_SEGMENT && in.readInt() == EXIF_NAME) {
          return findTag(in, in.getStreamPosition() + 2, end);
        }
        in.seek(end);
      }
      return UPRIGHT;
    } catch (EOFException e) {
      return UPRIGHT; // the decoder will say what is wrong with the file
    } finally {
      in.setByteOrder(ByteOrder.BIG_ENDIAN);
    }
  }

  /** The segment holds a TIFF header and a directory of 12-byte entries. */
  private static int findTag(ImageInputStream in, long start, long end) throws IOException {
    in.seek(start);
    in.setByteOrder(in.read() == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    in.seek(start + 4);
    long directory = Math.min(end, start + in.readUnsignedInt());
    in.seek(directory);
    long stop = Math.min(end, directory + 2 + 12L * in.readUnsignedShort());
    for (long entry = directory + 2; entry + 12 <= stop; entry += 12) {
      in.seek(entry);
      if (in.readUnsignedShort() == ORIENTATION_TAG) {
        in.seek(entry + 8);
        int value = in.readUnsignedShort();
        return value >= 1 && value <= 8 ? value : UPRIGHT;
      }
    }
    return UPRIGHT;
  }

  /** The image as a viewer shows it. */
  static Image upright(Image stored, int orientation) {
    if (orientation == UPRIGHT) {
      return stored;
    }
    int width = stored.shape().width();
    int height = stored.shape().height();
    boolean transposed = orientation >= 5;
    boolean fromRight = List.of(2, 3, 7, 8).contains(orientation);
    boolean fromBottom = List.of(3, 4, 6, 7).contains(orientation);
    byte[] pixels = stored.pixels();
    byte[] turned = new byte[pixels.length];
    for (int start = 0; start < pixels.length; start += width * height) {
      for (int y = 0; y < height; y++) {
        int v = fromBottom ? height - 1 - y : y;
        for (int x = 0; x < width; x++) {
          int u = fromRight ? width - 1 - x : x;
          turned[start + (transposed ? u * height + v : v * width + u)] =
              pixels[start + y * width + x];
        }
      }
    }
    return Image.of(
        transposed ? new ImageShape(height, width, stored.shape().channels()) : stored.shape(),
        turned);
  }
}
