package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.io.file.Limits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files past a limit are refused in a JVM whose heap is far too small to hold them. */
@Tag("once")
class LimitsTest {
  private static final int MEBIBYTES = 6;

  @TempDir Path folder;

  /** Reads each file by its name, and prints the refusal. */
  public static void main(String[] files) throws IOException {
    for (String name : files) {
      try {
        Path file = Path.of(name);
        System.out.println(
            name.endsWith(".csv")
                ? Csv.read(file, "y")
                : name.endsWith(".txt")
                    ? Texts.readFastText(file)
                    : name.endsWith(".svm") ? LibSvm.read(file) : ModelFile.load(file));
      } catch (FileFormatException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  private static void repeat(String start, String piece, OutputStream out) throws IOException {
    out.write(start.getBytes(StandardCharsets.UTF_8));
    out.write(piece.repeat((MEBIBYTES << 20) / piece.length()).getBytes(StandardCharsets.UTF_8));
  }

  private String file(String name, String start, String piece) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      repeat(start, piece, out);
    }
    return folder.resolve(name).toString();
  }

  @Test
  void refusesInASmallHeap() throws Exception {
    Path model = folder.resolve("model.npz");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(model))) {
      zip.putNextEntry(new ZipEntry("manifest.txt"));
      repeat("", "a", zip);
    }
    Map<String, String> causes = new LinkedHashMap<>();
    causes.put(file("line.svm", "1 1:", "1"), "raise -Xmx");
    causes.put(file("rows.svm", "", "1 1:1\n"), "raise -Xmx");
    causes.put(file("line.csv", "y,x\na,", "b"), "line 2 is longer than the limit");
    causes.put(file("quote.csv", "y,x\na,\"", "a,b\n"), "line 2 is longer than the limit");
    causes.put(file("columns.csv", "y" + ",x".repeat(50_000) + "\n", "a,b\n"), "columns");
    causes.put(file("rows.csv", "y,x\n", "a,1\n"), "raise -Xmx");
    causes.put(file("blank.svm", "1 1:1", "\n"), "lines with no data");
    causes.put(file("blank.csv", "y,x\n" + "a,1\n".repeat(300), "\n"), "lines with no data");
    causes.put(file("line.txt", "__label__a ", "b"), "raise -Xmx");
    causes.put(model.toString(), "raise -Xmx");

    Process child = ChildJvm.of(getClass(), causes.keySet()).start();
    String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
    causes.forEach((file, cause) ->
        assertThat(output.lines().filter(line -> line.contains(file)))
            .singleElement()
            .asString()
            .contains(cause));
  }

  @Test
  void refusesALabelForEveryRow() throws IOException {
    String rows =
        IntStream.rangeClosed(0, Limits.CLASSES)
            .mapToObj(i -> i + ",1\n")
            .collect(Collectors.joining());
    Path file = Files.writeString(folder.resolve("ids.csv"), "y,x\n" + rows);
    assertThatThrownBy(() -> Csv.read(file, "y"))
        .hasMessageContaining("limit of 100000 different labels");
  }
}
