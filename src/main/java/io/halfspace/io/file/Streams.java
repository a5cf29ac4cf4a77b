package io.halfspace.io.file;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Opens data files that may be gzipped. */
public final class Streams {
  /** What a {@link #reader} gives for bytes that are no text. Unicode keeps it out of texts. */
  public static final char UNDECODABLE = '\uFDD2';

  private static final int BUFFER = 1 << 16;
  private static final int MAX_EXPANSION = 200;
  private static final long ALWAYS_ALLOWED = 256L << 20;

  /** Enough of a file to hold the name of its format; a tar archive has it at byte 257. */
  private static final int HEAD = 263;

  /** How the formats start that are taken for data files, but that the library cannot read. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          "BZh[1-9]1AY&SY", "compressed with bzip2; unpack it, or compress it with gzip",
          "\u00FD7zXZ\0", "compressed with xz; unpack it, or compress it with gzip",
          "\\(\u00B5/\u00FD", "compressed with zstd; unpack it, or compress it with gzip",
          "7z\u00BC\u00AF", "a 7z archive; unpack it",
          ".{256}\0ustar", "a tar archive; unpack it",
          "PK\3\4", "a zip archive; unpack it, or if it is a spreadsheet, save it as CSV",
          "\u00D0\u00CF\u0011\u00E0", "an Excel workbook; save it as CSV",
          "PAR1\u0015", "a Parquet file; save it as CSV");

  private Streams() {}

  /** The {@link #content} of a file or a pipe. */
  public static InputStream open(Path file, Limits limits) throws IOException {
    checkNoFolder(file, limits);
    InputStream raw = Files.newInputStream(file);
    try {
      return content(raw, limits);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** Refuses a folder, for which the system's own message names no path. */
  public static void checkNoFolder(Path file, Limits limits) throws IOException {
    if (Files.isDirectory(file)) {
      throw limits.error("it is a folder; give the path of a file");
    }
  }

  /**
   * The stream's content, buffered, and decompressed if it starts as gzip does. Compressed content
   * may reach 256 MiB or 200 times its compressed size, whichever is more.
   */
  public static InputStream content(InputStream in, Limits limits) throws IOException {
    Objects.requireNonNull(in, "The stream is null; if it is a resource, check its name");
    Counted source = new Counted(in);
    InputStream raw = new BufferedInputStream(source, BUFFER);
    return head(raw).startsWith("\u001F\u008B")
        ? new BufferedInputStream(new Unzipped(source, raw, limits), BUFFER)
        : raw;
  }

  /** Refuses by name a {@link #content} that is an archive or a spreadsheet. */
  public static void checkNotForeign(InputStream content, Limits limits) throws IOException {
    String head = head(content);
    for (Map.Entry<String, String> format : FOREIGN.entrySet()) {
      if (Pattern.compile(format.getKey(), Pattern.DOTALL).matcher(head).lookingAt()) {
        throw limits.error("it is %s", format.getValue());
      }
    }
  }

  /** The text of a stream, in which {@link #UNDECODABLE} shows the place of bad bytes. */
  public static BufferedReader reader(InputStream in, Charset charset) {
    return new BufferedReader(
        new InputStreamReader(
            in,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE))));
  }

  private static String head(InputStream in) throws IOException {
    in.mark(HEAD);
    byte[] head = in.readNBytes(HEAD);
    in.reset();
    return new String(head, StandardCharsets.ISO_8859_1);
  }

  private static final class Counted extends FilterInputStream {
    private long count;

    Counted(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int from, int length) throws IOException {
      int read = in.read(buffer, from, length);
      count += Math.max(read, 0);
      return read;
    }

    /** A pipe may have nothing ready, and given 0 a gzip stream may skip any further members. */
    @Override
    public int available() {
      return 1;
    }
  }

  private static final class Unzipped extends InputStream {
    private final Counted source;
    private final Limits limits;
    private final InputStream gzip;
    private long delivered;

    Unzipped(Counted source, InputStream raw, Limits limits) throws IOException {
      this.source = source;
      this.limits = limits;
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
      long limit = Math.max(ALWAYS_ALLOWED, MAX_EXPANSION * source.count);
      if (delivered > limit) {
        throw limits.error(
            "it expands past the limit of %d MiB for a gzip file of its size; if it is sound, decompress it first",
            limit >> 20);
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      gzip.close();
    }

    private IOException damaged(IOException cause) {
      return limits.error(
          "its gzip data is %s; get a new copy of the file",
          cause instanceof EOFException ? "truncated" : "damaged (" + cause.getMessage() + ")");
    }
  }
}
