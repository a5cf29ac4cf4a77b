package io.halfspace.io.file;

import io.halfspace.internal.Require;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Writes files so that a crash or a full disk leaves the old ones whole. */
public final class AtomicFile {
  /** As on Linux. */
  private static final int MOST_LINKS = 40;

  /** Writes a file's bytes. */
  @FunctionalInterface
  public interface Content {
    /** Writes them all, and leaves the stream open. */
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes beside the file, waits for the disk, then renames. Keeps links, owner and mode. */
  public static void write(Path file, Content content) throws IOException {
    write(List.of(file), List.of(content));
  }

  /** The same for files that belong together: none is replaced until all are written. */
  public static void write(List<Path> files, List<Content> contents) throws IOException {
    List<Path> targets = new ArrayList<>();
    for (Path file : files) {
      Path target = target(file);
      Require.that(
          !targets.contains(target), "%s is named twice; give each file its own path", file);
      targets.add(target);
    }
    List<Path> drafts = new ArrayList<>();
    try {
      for (int f = 0; f < targets.size(); f++) {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        drafts.add(targets.get(f).resolveSibling(".halfspace-" + unique + ".tmp"));
        writeDraft(drafts.get(f), targets.get(f), contents.get(f));
      }
      for (int f = 0; f < targets.size(); f++) {
        Files.move(drafts.get(f), targets.get(f), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      for (Path draft : drafts) {
        Files.deleteIfExists(draft);
      }
    }
  }

  /** Where the bytes belong: at the end of any links, even if no file is there yet. */
  private static Path target(Path file) throws IOException {
    Path target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(file.toString(), null, "its links form a loop; remove it");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new FileSystemException(
          file.toString(), null, "it is a folder or a device; name a file");
    } else if (!Files.isDirectory(target.getParent())) {
      throw new NoSuchFileException(
          file.toString(), null, "its folder is missing; create it first");
    }
    return target.getParent().toRealPath().resolve(target.getFileName());
  }

  private static void writeDraft(Path draft, Path target, Content content) throws IOException {
    try (FileChannel channel =
        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (view != null && Files.exists(target)) {
        copyAccess(Files.readAttributes(target, PosixFileAttributes.class), view);
      }
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 20);
      content.writeTo(out);
      out.flush();
      channel.force(true);
    }
  }

  private static void copyAccess(PosixFileAttributes old, PosixFileAttributeView draft)
      throws IOException {
    draft.setPermissions(old.permissions());
    try {
      draft.setGroup(old.group());
      draft.setOwner(old.owner());
    } catch (FileSystemException e) {
      // Only root may give a file away. Anyone else who may replace it becomes its owner.
    }
  }
}
