package io.halfspace.io.model;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.io.file.AtomicFile;
import io.halfspace.io.file.Limits;
import io.halfspace.io.npy.LabelType;
import io.halfspace.io.npy.NpyHeader;
import io.halfspace.state.State;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * The zip that a model file is: the texts of a state as a manifest, the classes, then its arrays.
 */
public final class ModelArchive {
  private static final int VERSION = 2;
  private static final String FORMAT = "halfspace-model";
  private static final String MANIFEST = "manifest.txt";
  private static final String CLASSES = "classes.npy";
  private static final String ARRAY = ".npy";

  private static final int BUFFER = 1 << 16;
  private static final int BYTES_PER_ENTRY = 1 << 12;

  /** A fixed time, so that one model always gives the same bytes. */
  private static final LocalDateTime TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final State state = new State();
  private List<Object> classes;

  private ModelArchive() {}

  /**
   * What to write under one name.
   *
   * @param content its bytes, which may be asked for twice
   * @param deflated whether compressing them is worth the time
   */
  private record Entry(AtomicFile.Content content, boolean deflated) {}

  /** The bytes of a file. Labels that cannot be saved are refused before any is written. */
  public static AtomicFile.Content content(State state, List<?> classes) {
    Require.that(
        classes.size() <= Limits.CLASSES,
        "The model has %d classes, but a file holds at most %d",
        classes.size(),
        Limits.CLASSES);
    LabelType labels = LabelType.of(classes);
    Properties texts = new Properties();
    Map<String, Entry> entries = new LinkedHashMap<>();
    entries.put(MANIFEST, new Entry(out -> out.write(Manifest.toBytes(texts)), true));
    entries.put(CLASSES, new Entry(out -> labels.write(classes, out), true));
    state.put("format", FORMAT).put("version", VERSION).put("labels", labels);
    for (Map.Entry<String, Object> leaf : state.leaves().entrySet()) {
      if (leaf.getValue() instanceof String text) {
        texts.setProperty(leaf.getKey(), text);
      } else {
        SavedArray array = new SavedArray(leaf.getValue());
        entries.put(leaf.getKey() + ARRAY, new Entry(array::write, array.shrinks()));
      }
    }
    return out -> write(entries, out);
  }

  /** Writes the entries in order, and leaves the stream open. */
  private static void write(Map<String, Entry> entries, OutputStream out) throws IOException {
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
  public static ModelArchive read(InputStream in, Limits limits) throws IOException {
    ModelArchive archive = new ModelArchive();
    Tail tail = new Tail(in);
    try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(tail, BUFFER))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        archive.readEntry(entry.getName(), zip, limits);
      }
      if (archive.classes == null && archive.state.leaves().isEmpty()) {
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
    if (!archive.state.has("format")) {
      throw limits.error(
          "it has no %s, so it is not a Halfspace model file, or is damaged", MANIFEST);
    }
    return archive;
  }

  private void readEntry(String name, InputStream in, Limits limits) throws IOException {
    limits.claim(BYTES_PER_ENTRY + 2L * name.length());
    if (name.equals(MANIFEST)) {
      Manifest.read(in, state, limits);
      checkVersion(limits);
    } else if (name.equals(VersionOne.COLUMNS)) {
      Manifest.read(in, state.part(VersionOne.COLUMNS), limits);
    } else if (!name.endsWith(ARRAY)) {
      throw limits.error(
          "it holds %s, so it is not a Halfspace model file, or is damaged", Text.quote(name));
    } else {
      Limits entry = limits.part("its entry " + name + " is damaged or too large");
      NpyHeader header = NpyHeader.read(in, entry);
      if (name.equals(CLASSES)) {
        classes = LabelType.readValues(header, in, entry);
      } else {
        state.put(
            name.substring(0, name.length() - ARRAY.length()), SavedArray.read(header, in, entry));
      }
    }
  }

  private void checkVersion(Limits limits) throws IOException {
    if (!state.has("format") || !state.text("format").equals(FORMAT)) {
      throw limits.error("it is not a Halfspace model file");
    } else if (Require.atLeast("version", state.integer("version"), 1) > VERSION) {
      throw limits.error(
          "it has format version %s, but this library reads up to version %d; use a newer Halfspace",
          state.text("version"), VERSION);
    }
  }

  /** What was saved, in the layout of the present version. */
  public State state() {
    return state.integer("version") == 1 ? VersionOne.migrate(state) : state;
  }

  /** The type that the labels had. */
  public LabelType labelType() {
    return state.constant("labels", LabelType.class);
  }

  /** The labels, as text or as longs. */
  public List<Object> classes() {
    Require.that(classes != null, "%s is missing", CLASSES);
    return classes;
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
