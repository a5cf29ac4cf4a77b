package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.data.Dataset;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class TextsTest {
  @TempDir Path folder;

  private Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  private Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  @Test
  void readsAFolderOfClasses() throws IOException {
    write("spam/2.txt", "\uFEFFWin\r\nnow\r\n");
    write("spam/old/17", "NA");
    write("ham/1.txt", "");
    write("ham/.DS_Store", "\0");
    Dataset<String> data = Texts.readFolder(folder);
    assertThat(data.labels()).containsExactly("ham", "spam", "spam");
    assertThat(Tables.column(data.rows(), "text")).containsExactly("", "Win\nnow", "NA");

    write("ham/1.txt", "café".getBytes(StandardCharsets.ISO_8859_1));
    assertThatThrownBy(() -> Texts.readFolder(folder))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("1.txt", "not UTF-8");
    assertThat(Texts.readFolder(folder, StandardCharsets.ISO_8859_1).rows().record(0))
        .containsEntry("text", "café");
  }

  @Test
  void partsOfADataSetAreNoClassesButATrainIs() throws IOException {
    write("train/steam/1.txt", "a");
    write("car/diesel/1.txt", "b");
    assertThat(Texts.readFolder(folder).classes()).containsExactly("car", "train");
    write("Test_set/steam/1.txt", "c");
    assertThatThrownBy(() -> Texts.readFolder(folder))
        .hasMessageContainingAll("give one of the folders", "Test_set", "train");
  }

  @Test
  void readsFastTextLinesWhereverTheLabelStands() throws IOException {
    Dataset<String> data =
        Texts.readFastText(
            write(
                "a.txt",
                "\uFEFF__label__spam Win 12\r\n\n see x__label__y\t__label__häm \n__label__1"));
    assertThat(data.labels()).containsExactly("spam", "häm", "1");
    assertThat(Tables.column(data.rows(), "text")).containsExactly("Win 12", "see x__label__y", "");
  }

  @ParameterizedTest
  @CsvSource({
    "no label here,line 2 has no label",
    "__label__ text,line 2 has no label",
    "__label__a __label__b text,line 2 has more than one label"
  })
  void refusesALineWithoutExactlyOneLabel(String line, String message) {
    assertThatThrownBy(() -> Texts.readFastText(write("a.txt", "__label__a text\n" + line)))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining(message);
  }
}
