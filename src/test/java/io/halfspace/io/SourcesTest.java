package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Samples;
import io.halfspace.storage.SparseStorage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data that comes in something other than a plain file with a plain name. */
@Tag("once")
class SourcesTest {
  @TempDir Path folder;

  /** Prints what it reads from a pipe, or from a folder of classes. */
  public static void main(String[] path) throws IOException {
    try {
      Path given = Path.of(path[0]);
      Dataset<String> data =
          Files.isDirectory(given) ? Texts.readFolder(given) : Csv.read(given, "y");
      System.out.print(data.size() + " rows, " + data.classes().size() + " classes");
    } catch (FileFormatException e) {
      System.out.print(e.getMessage());
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void readsEveryGzipMemberOfAPipe() throws IOException {
    Process child = ChildJvm.of(getClass(), List.of("/dev/stdin")).start();
    try (OutputStream pipe = child.getOutputStream()) {
      pipe.write(gzip("y,x\na,1\n"));
      pipe.write(gzip("b,2\n"));
    }
    assertThat(child.getInputStream()).hasContent("2 rows, 2 classes");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void classNamesThatTheLocaleCannotSpellAreNeverMerged() throws IOException {
    // A URI gives the bytes of 猫 and 犬 whatever the locale of this JVM is.
    for (String name : List.of("%E7%8C%AB", "%E7%8A%AC")) {
      Files.writeString(
          Files.createDirectory(Path.of(URI.create(folder.toUri() + name))).resolve("1.txt"), "a");
    }
    ProcessBuilder child = ChildJvm.of(getClass(), List.of(folder.toString()));
    child.environment().put("LC_ALL", "C");
    assertThat(child.start().getInputStream())
        .asString(StandardCharsets.UTF_8)
        .contains("LANG=C.UTF-8");
  }

  /** The first bytes of what each program writes. */
  @ParameterizedTest
  @CsvSource({
    "425a6839314159265359,bzip2",
    "fd377a585a000004,xz",
    "28b52ffd2400,zstd",
    "504b030414000000,a zip archive",
    "d0cf11e0a1b11ae1,Excel",
    "504152311504,Parquet"
  })
  void namesFormatsThatItCannotOpen(String start, String name) throws IOException {
    Path file = Files.write(folder.resolve("data"), HexFormat.of().parseHex(start));
    List<ThrowingCallable> readers =
        List.of(
            () -> Csv.read(file, "y"),
            () -> LibSvm.read(file),
            () -> Texts.readFastText(file),
            () -> Idx.read(file, file));
    for (ThrowingCallable reader : readers) {
      assertThatThrownBy(reader).isInstanceOf(FileFormatException.class).hasMessageContaining(name);
    }
  }

  @Test
  void namesATarArchiveInsideGzip() throws IOException {
    Path file =
        Files.write(folder.resolve("data.tgz"), gzip("a.csv" + "\0".repeat(252) + "ustar\0"));
    assertThatThrownBy(() -> Csv.read(file, "y")).hasMessageContaining("a tar archive; unpack it");
  }

  @Test
  void readsTextInAZipFileSystemAndSaysWhyNotArrays() throws IOException {
    Npy.write(Samples.blobs(6, 2, 2, 1), folder.resolve("x.npy"), folder.resolve("y.npy"));
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("data.zip"), Map.of("create", "true"))) {
      assertThat(LibSvm.read(Files.writeString(zip.getPath("a.svm"), "a 1:2\n")).size())
          .isEqualTo(1);
      Path inside = Files.copy(folder.resolve("x.npy"), zip.getPath("x.npy"));
      assertThatThrownBy(() -> Npy.readRows(inside))
          .isInstanceOf(FileFormatException.class)
          .hasMessageContaining("copy it to a plain file");
    }
  }

  @Test
  void readsLibSvmFromAStreamAndWritesIndicesInOrder() throws IOException {
    assertThat(LibSvm.read(new ByteArrayInputStream(gzip("a 1:2\n"))).rows().row(0))
        .containsExactly(0, 2);
    Rows unsorted = Rows.of(new SparseStorage(new int[][] {{5, 2}}, new float[][] {{1, 3}}, 6));
    LibSvm.write(Dataset.of(unsorted, List.of("a")), folder.resolve("a.svm"));
    assertThat(folder.resolve("a.svm")).hasContent("a 2:3 5:1");
  }

  @Test
  void aPrimitiveTypeStandsForItsLabels() throws IOException {
    Dataset<Boolean> data = Samples.blobs(6, 2, 2, 1).mapLabels(label -> label == 1);
    Npy.write(data, folder.resolve("x.npy"), folder.resolve("y.npy"));
    assertThat(Npy.read(folder.resolve("x.npy"), folder.resolve("y.npy"), boolean.class).labels())
        .isEqualTo(data.labels());
    ModelFile.save(Trainer.softmax().fit(data), folder.resolve("model.npz"));
    assertThat(ModelFile.load(folder.resolve("model.npz"), boolean.class).classes())
        .containsExactly(false, true);
  }
}
