package io.halfspace.io;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.io.file.Limits;
import io.halfspace.io.npy.LabelType;
import io.halfspace.io.npy.NpyArrays;
import io.halfspace.io.npy.NpyHeader;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The zip that a model file is: a manifest first, then text and arrays by name. */
final class ModelArchive {
  static final int VERSION = 1;
  static final String FORMAT = "halfspace-model";
  static final String MANIFEST = "manifest.txt";
  static final String COLUMNS = "columns.txt";
  static final String CLASSES = "classes.npy";

  private static final int BUFFER = 1 << 16;
  private static final int BYTES_PER_ENTRY = 1 << 12;

  /** A fixed time, so that one model always gives the same bytes. */
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final Map<String, Manifest> texts = new HashMap<>();
  private final Map<String, double[][]> arrays = new HashMap<>();
  private List<Object> classes;

  private ModelArchive() {}

  /**
   * What to write under one name.
   *
   * @param content its bytes, which may be asked for twice
   * @param deflated whether compressing them is worth the time
   */
  record Entry(AtomicFile.Content content, boolean deflated) {}

  /** Writes the entries in order, and leaves the stream open. */
  static void write(Map<String, Entry> entries, OutputStream out) throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(new KeptOpen(out), BUFFER))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, Entry> named : entries.entrySet()) {
        ZipEntry entry = new ZipEntry(named.getKey());
        entry.setTimeLocal(TIME);
        if (!named.getValue().deflated()) {
          Measure measure = new Measure();
          named.getValue().content().writeTo(measure);
          entry.setMethod(ZipEntry.STORED);
          entry.setSize(measure.size);
          entry.setCrc(measure.checksum.getValue());
        }
        zip.putNextEntry(entry);
        named.getValue().content().writeTo(zip);
      }
    }
  }

  /** Reads to the end of the stream, and leaves it open. Every entry's checksum is verified. */
  static ModelArchive read(InputStream in, Limits limits) throws IOException {
    ModelArchive archive = new ModelArchive();
    Tail tail = new Tail(in);
    try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(tail, BUFFER))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        archive.readEntry(entry.getName(), zip, limits);
      }
      if (archive.texts.isEmpty() && archive.arrays.isEmpty()) {
        throw limits.error("it is not a Halfspace model file, or its start is damaged");
      }
      tail.checkEndOfZip();
    } catch (EOFException | ZipException | IllegalArgumentException e) {
      // ZipInputStream tells the end of a stored entry's input only by its message.
      boolean cut = e instanceof EOFException || "unexpected EOF".equals(e.getMessage());
      throw limits.error(
          "it is %s; get a new copy of the file",
          cut ? "truncated" : "damaged (" + e.getMessage() + ")");
    }
    if (!archive.texts.containsKey(MANIFEST)) {
      throw limits.error(
          "it has no %s, so it is not a Halfspace model file, or is damaged", MANIFEST);
    }
    return archive;
  }

  private void readEntry(String name, InputStream in, Limits limits) throws IOException {
    limits.claim(BYTES_PER_ENTRY + 2L * name.length());
    if (name.equals(MANIFEST) || name.equals(COLUMNS)) {
      texts.put(name, Manifest.read(in, limits));
      if (name.equals(MANIFEST)) {
        checkVersion(texts.get(name), limits);
      }
    } else if (!name.endsWith(".npy")) {
      throw limits.error(
          "it holds %s, so it is not a Halfspace model file, or is damaged", Text.quote(name));
    } else {
      Limits entry = limits.part("its entry " + name + " is damaged or too large");
      NpyHeader header = NpyHeader.read(in, entry);
      if (name.equals(CLASSES)) {
        classes = LabelType.readValues(header, in, entry);
      } else {
        arrays.put(name, NpyArrays.readValues(header, in, entry));
      }
    }
  }

  private static void checkVersion(Manifest manifest, Limits limits) throws IOException {
    if (!manifest.has("format") || !manifest.text("format").equals(FORMAT)) {
      throw limits.error("it is not a Halfspace model file");
    } else if (manifest.integer("version") != VERSION) {
      throw limits.error(
          "it has format version %s, but this library reads version %d; use a newer Halfspace",
          manifest.text("version"), VERSION);
    }
  }

  Manifest text(String name) {
    return present(texts.get(name), name);
  }

  double[][] matrix(String name) {
    return present(arrays.get(name + ".npy"), name + ".npy");
  }

  double[] vector(String name) {
    Require.that(matrix(name).length == 1, "%s.npy is not a vector", name);
    return matrix(name)[0];
  }

  List<Object> classes() {
    return present(classes, CLASSES);
  }

  private static <T> T present(T entry, String name) {
    Require.that(entry != null, "%s is missing", name);
    return entry;
  }

  /** A stored entry must state its size and checksum ahead of its bytes. */
  private static final class Measure extends OutputStream {
    final CRC32 checksum = new CRC32();
    long size;

    @Override
    public void write(int value) {
      checksum.update(value);
      size++;
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      checksum.update(bytes, from, length);
      size += length;
    }
  }

  private static final class KeptOpen extends FilterOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }

  /** Remembers the last bytes, because ZipInputStream takes a cut between entries for the end. */
  private static final class Tail extends FilterInputStream {
    private static final byte[] END_RECORD = {'P', 'K', 5, 6};
    private static final int MOST_AFTER_ENTRIES = 1 << 24;

    private final byte[] last = new byte[22];

    Tail(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int count = in.read(bytes, from, length);
      int kept = Math.max(0, Math.min(count, last.length));
      System.arraycopy(last, kept, last, 0, last.length - kept);
      System.arraycopy(bytes, from + Math.max(count, 0) - kept, last, last.length - kept, kept);
      return count;
    }

    void checkEndOfZip() throws IOException {
      readNBytes(MOST_AFTER_ENTRIES);
      if (!Arrays.equals(last, 0, END_RECORD.length, END_RECORD, 0, END_RECORD.length)) {
        throw new EOFException();
      }
    }

    @Override
    public void close() {
      // The stream belongs to the caller.
    }
  }
}
