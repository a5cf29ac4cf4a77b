package io.halfspace.io;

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
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file so that a crash or a full disk leaves the old one whole. */
final class AtomicFile {
  /** Writes a file's bytes. */
  @FunctionalInterface
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** Writes beside the file, waits for the disk, then renames. Keeps links and permissions. */
  static void write(Path file, Content content) throws IOException {
    boolean replacing = Files.exists(file);
    Path target = replacing ? file.toRealPath() : file.toAbsolutePath();
    if (replacing && !Files.isRegularFile(target)) {
      throw new FileSystemException(
          file.toString(), null, "it is a folder or a device; name a file");
    } else if (!Files.isDirectory(target.getParent())) {
      throw new NoSuchFileException(
          file.toString(), null, "its folder is missing; create it first");
    }
    Path draft =
        target.resolveSibling(
            ".halfspace-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    try {
      try (FileChannel channel =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        PosixFileAttributeView permissions =
            Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (replacing && permissions != null) {
          permissions.setPermissions(Files.getPosixFilePermissions(target));
        }
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), 1 << 16);
        content.writeTo(out);
        out.flush();
        channel.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
