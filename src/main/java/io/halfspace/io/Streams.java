package io.halfspace.io;

import io.halfspace.internal.Text;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens data files that may be gzipped. */
final class Streams {
  private static final int BUFFER = 1 << 16;
  private static final int MAX_EXPANSION = 200;
  private static final long ALWAYS_ALLOWED = 256L << 20;

  private Streams() {}

  /**
   * The file's content, buffered, and decompressed if it starts as gzip does, whatever its name.
   * Compressed content may reach 256 MiB or 200 times the file's size, whichever is more. Reading
   * past that, or reading damaged gzip data, throws a {@link FileFormatException}.
   */
  static InputStream open(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new FileFormatException(file + " is a folder; give the path of a file");
    }
    InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    try {
      raw.mark(2);
      boolean gzipped = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      raw.reset();
      return gzipped ? new BufferedInputStream(new Unzipped(file, raw), BUFFER) : raw;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  private static final class Unzipped extends InputStream {
    private final Path file;
    private final InputStream gzip;
    private final long limit;
    private long delivered;

    Unzipped(Path file, InputStream raw) throws IOException {
      this.file = file;
      limit = Math.max(ALWAYS_ALLOWED, MAX_EXPANSION * Files.size(file));
      try {
        gzip = new GZIPInputStream(raw, BUFFER);
      } catch (ZipException | EOFException e) {
        throw damaged(e);
      }
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int from, int length) throws IOException {
      int count;
      try {
        count = gzip.read(buffer, from, length);
      } catch (ZipException | EOFException e) {
        throw damaged(e);
      }
      delivered += Math.max(count, 0);
      if (delivered > limit) {
        throw new FileFormatException(
            Text.format(
                "%s expands past the limit of %d MiB for a gzip file of its size; if it is sound, decompress it first",
                file, limit >> 20));
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      gzip.close();
    }

    private FileFormatException damaged(IOException cause) {
      String fault =
          cause instanceof EOFException ? "truncated" : "damaged (" + cause.getMessage() + ")";
      return new FileFormatException(
          Text.format("The gzip data of %s is %s; get a new copy of the file", file, fault), cause);
    }
  }
}
