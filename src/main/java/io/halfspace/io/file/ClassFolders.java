package io.halfspace.io.file;

import io.halfspace.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of a folder that has one subfolder per class.
 *
 * @param files the files, class by class and in the order of their names
 * @param labels for each file, the name of its class's folder
 */
public record ClassFolders(List<Path> files, List<String> labels) {
  private static final Pattern CLUTTER =
      Pattern.compile("(?is)\\..*|(eh)?thumbs\\.db|desktop\\.ini|__MACOSX|@eaDir|Icon\r");

  private static final Pattern SPLIT =
      Pattern.compile(
          "(?i)(.*[-_ ])?(train(ing)?|test(ing)?|val(id(ation)?)?|dev|eval)(set|\\d+|[-_ ].*)?");

  /**
   * Lists the files at any depth below each subfolder.
   *
   * @param wanted the names of the files to read; others are passed over with a warning
   * @param kind what those files are called in messages
   */
  public static ClassFolders list(Path folder, Pattern wanted, String kind, Limits limits)
      throws IOException {
    List<Path> classes = subfolders(folder);
    if (classes.isEmpty()) {
      throw limits.error(
          "it has no subfolders; put the %s of each class in a subfolder named after it", kind);
    }
    checkNoSplits(classes, limits);
    List<Path> others = new ArrayList<>(visibleEntries(folder));
    others.removeIf(Files::isDirectory);
    List<Path> files = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (Path entry : classes) {
      for (Path file : filesBelow(entry, Set.of(folder.toRealPath()), limits)) {
        (wanted.matcher(name(file)).matches() ? files : others).add(file);
      }
      if (files.size() == labels.size()) {
        throw limits.error(
            "%s stands for a class, but has no %s; add some, or remove the folder", entry, kind);
      } else if (name(entry).contains("\uFFFD")) {
        throw limits.error(
            "the name of %s is not in the charset of this JVM's locale; start Java with LANG=C.UTF-8, or rename the folder",
            entry.toUri());
      }
      // macOS stores an accent apart from its letter, and other systems do not.
      String label = Normalizer.normalize(name(entry), Normalizer.Form.NFC);
      labels.addAll(Collections.nCopies(files.size() - labels.size(), label));
    }
    if (!others.isEmpty()) {
      Text.warn("Passed over files that are not %s in a class folder: %s", kind, Text.list(others));
    }
    return new ClassFolders(files, labels);
  }

  /** One folder named "train" among others is a class, as of vehicles. */
  private static void checkNoSplits(List<Path> classes, Limits limits) throws IOException {
    List<Path> splits =
        classes.stream().filter(entry -> SPLIT.matcher(name(entry)).matches()).toList();
    List<Path> nested = new ArrayList<>();
    for (Path split : splits) {
      if (!subfolders(split).isEmpty()) {
        nested.add(split);
      }
    }
    if (!nested.isEmpty() && splits.size() >= Math.min(2, classes.size())) {
      throw limits.error(
          "its subfolders are parts of a data set, not classes; give one of the folders %s",
          Text.list(nested));
    }
  }

  private static List<Path> filesBelow(Path folder, Set<Path> above, Limits limits)
      throws IOException {
    Set<Path> path = new HashSet<>(above);
    if (!path.add(folder.toRealPath())) {
      throw limits.error("%s is a link to a folder that holds it; remove the link", folder);
    }
    List<Path> files = new ArrayList<>();
    for (Path entry : visibleEntries(folder)) {
      files.addAll(Files.isDirectory(entry) ? filesBelow(entry, path, limits) : List.of(entry));
    }
    return files;
  }

  private static List<Path> subfolders(Path folder) throws IOException {
    return visibleEntries(folder).stream().filter(Files::isDirectory).toList();
  }

  /** Sorted as text, which is the same on every system. */
  private static List<Path> visibleEntries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !CLUTTER.matcher(name(entry)).matches())
          .sorted(Comparator.comparing(ClassFolders::name).thenComparing(Comparator.naturalOrder()))
          .toList();
    }
  }

  private static String name(Path entry) {
    return entry.getFileName().toString();
  }
}
