package io.halfspace.io;

import io.halfspace.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The image files of a folder that has one subfolder per class.
 *
 * @param files the files, class by class and in the order of their names
 * @param labels for each file, the name of its class's folder
 */
record ImageFolder(List<Path> files, List<String> labels) {
  /** With formats that the JDK cannot decode: an error is better than losing those images. */
  private static final Pattern IMAGE_NAME =
      Pattern.compile(
          "(?is).*\\.(png|jpe?g|jpe|jfif|gif|bmp|tiff?|webp|heic|heif|avif|jxl|jp2|p[bgpn]m)");

  private static final Pattern CLUTTER =
      Pattern.compile("(?is)\\..*|(eh)?thumbs\\.db|desktop\\.ini|__MACOSX|@eaDir|Icon\r");

  static ImageFolder list(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    List<Path> others = new ArrayList<>();
    for (Path entry : visibleEntries(folder)) {
      if (!Files.isDirectory(entry)) {
        others.add(entry);
        continue;
      }
      collect(entry, Set.of(folder.toRealPath()), files, others);
      if (files.size() == labels.size()) {
        throw new FileFormatException(
            entry
                + " stands for a class, but has no PNG, JPEG, GIF, BMP or TIFF files; add some, or remove the folder");
      }
      labels.addAll(
          Collections.nCopies(files.size() - labels.size(), entry.getFileName().toString()));
    }
    if (files.isEmpty()) {
      throw new FileFormatException(
          folder
              + " has no subfolders; put the images of each class in a subfolder named after it");
    } else if (!others.isEmpty()) {
      System.getLogger(Images.class.getName())
          .log(
              System.Logger.Level.WARNING,
              "Passed over files that are not images in a class folder: " + Text.list(others));
    }
    return new ImageFolder(files, labels);
  }

  private static void collect(Path folder, Set<Path> above, List<Path> files, List<Path> others)
      throws IOException {
    Set<Path> path = new HashSet<>(above);
    if (!path.add(folder.toRealPath())) {
      throw new FileFormatException(
          folder + " is a link to a folder that holds it; remove the link");
    }
    for (Path entry : visibleEntries(folder)) {
      if (Files.isDirectory(entry)) {
        collect(entry, path, files, others);
      } else {
        (IMAGE_NAME.matcher(entry.getFileName().toString()).matches() ? files : others).add(entry);
      }
    }
  }

  /** Sorted as text, which is the same on every system. */
  private static List<Path> visibleEntries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !CLUTTER.matcher(entry.getFileName().toString()).matches())
          .sorted(Comparator.comparing(entry -> entry.getFileName().toString()))
          .toList();
    }
  }
}
