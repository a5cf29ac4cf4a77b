package io.halfspace.io.image;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.imageio.plugins.tiff.TIFFTag;
import javax.imageio.stream.ImageInputStream;

/**
 * The first directory of a TIFF file. JPEG and PNG files hold one too, as their Exif data. Of each
 * tag that holds whole numbers, the first is kept.
 */
final class Tags {
  private static final int BITS = 258;
  private static final int COMPRESSION = 259;
  private static final int COLOUR_MODEL = 262;
  private static final int ORIENTATION = 274;
  private static final int BANDS = 277;
  private static final int EXTRA_BANDS = 338;
  private static final int SAMPLE_FORMAT = 339;

  private static final int RGB = 2;
  private static final int CMYK = 5;
  private static final int YCBCR = 6;

  /** How many bands the colour takes in each model: two greys, RGB, a palette, CMYK and YCbCr. */
  private static final Map<Integer, Integer> COLOUR_BANDS =
      Map.of(0, 1, 1, 1, RGB, 3, 3, 1, CMYK, 4, YCBCR, 3);

  private static final int EXIF_SEGMENT = 0xE1;
  private static final int START_OF_SCAN = 0xDA;

  private final ImageInputStream in;
  private final Map<Integer, Integer> values = new HashMap<>();
  private boolean tiff;

  /** Reads the tags of an image file, if it has any, and goes back to its start. */
  Tags(ImageInputStream in) throws IOException {
    this.in = in;
    try {
      String start = text(4);
      tiff = start.equals("II*\0") || start.equals("MM\0*");
      if (tiff) {
        readDirectory(0);
      } else if (start.equals("\u0089PNG")) {
        searchPng();
      } else if (start.startsWith("\u00FF\u00D8")) {
        searchJpeg();
      }
    } catch (EOFException e) {
      // The decoder will say what is wrong with the file.
    }
    in.setByteOrder(ByteOrder.BIG_ENDIAN);
    in.seek(0);
  }

  /** Segments come in any order before the scan, and any number of FF bytes may precede each. */
  private void searchJpeg() throws IOException {
    in.seek(2);
    for (int marker = in.readUnsignedByte();
        marker != START_OF_SCAN;
        marker = in.readUnsignedByte()) {
      if (marker != 0xFF) {
        long end = in.getStreamPosition() + Math.max(2, in.readUnsignedShort());
        if (marker == EXIF_SEGMENT && text(4).equals("Exif")) {
          readDirectory(in.getStreamPosition() + 2);
          return;
        }
        in.seek(end);
      }
    }
  }

  /** A chunk is its length, its name, its content and a checksum. */
  private void searchPng() throws IOException {
    for (long chunk = 8; ; ) {
      in.seek(chunk);
      long length = in.readUnsignedInt();
      String name = text(4);
      if (name.equals("eXIf")) {
        readDirectory(chunk + 8);
      }
      if (name.equals("eXIf") || name.equals("IEND")) {
        return;
      }
      chunk += length + 12;
    }
  }

  /** An entry is a tag, a type, a count, and four bytes: the values if they fit, or their place. */
  private void readDirectory(long start) throws IOException {
    in.seek(start);
    in.setByteOrder(in.read() == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    in.seek(start + 4);
    long directory = start + in.readUnsignedInt();
    in.seek(directory);
    for (int entry = 0, entries = in.readUnsignedShort(); entry < entries; entry++) {
      in.seek(directory + 2 + 12L * entry);
      int tag = in.readUnsignedShort();
      int type = in.readUnsignedShort();
      int size = type == TIFFTag.TIFF_SHORT ? Short.BYTES : Integer.BYTES;
      if (tag <= SAMPLE_FORMAT && (type == TIFFTag.TIFF_SHORT || type == TIFFTag.TIFF_LONG)) {
        if (in.readUnsignedInt() * size > Integer.BYTES) {
          in.seek(start + in.readUnsignedInt());
        }
        values.put(tag, size == Short.BYTES ? in.readUnsignedShort() : in.readInt());
      }
    }
  }

  private String text(int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** Which way is up, from 1 to 8. */
  int orientation() {
    int value = values.getOrDefault(ORIENTATION, 1);
    return value >= 1 && value <= 8 ? value : 1;
  }

  /** What in a TIFF file the JDK would decode to wrong pixels without a word. */
  Optional<String> misreadPart() {
    int bands = values.getOrDefault(BANDS, 1);
    int model = values.getOrDefault(COLOUR_MODEL, bands < 3 ? 1 : RGB);
    int extra = bands - COLOUR_BANDS.getOrDefault(model, 0);
    boolean jpeg = List.of(6, 7).contains(values.getOrDefault(COMPRESSION, 1));
    if (!tiff) {
      return Optional.empty();
    } else if (values.getOrDefault(SAMPLE_FORMAT, 1) != 1 || values.getOrDefault(BITS, 1) > 16) {
      return Optional.of("signed, 32-bit or floating-point samples, whose range is not known");
    } else if (!COLOUR_BANDS.containsKey(model)) {
      return Optional.of("Lab or other rare colours");
    } else if (model == YCBCR && !jpeg) {
      return Optional.of("YCbCr colours");
    } else if (jpeg && (model == CMYK || extra > 0)) {
      return Optional.of("CMYK or transparency in JPEG compression");
    } else if (extra > 1
        || (extra == 1 && (model == CMYK || values.getOrDefault(EXTRA_BANDS, 1) == 0))) {
      return Optional.of("a band beyond grey or RGB and their transparency");
    }
    return Optional.empty();
  }
}
