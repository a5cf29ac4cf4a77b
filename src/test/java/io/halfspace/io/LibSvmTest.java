package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.optim.Optimizer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
class LibSvmTest {
  @TempDir Path folder;

  private Dataset<String> read(String text) throws IOException {
    return LibSvm.read(Files.writeString(folder.resolve("rows.txt"), text));
  }

  @Test
  void readsQueryIdsCommentsBlankLinesAndEverySpellingOfALabel() throws IOException {
    Dataset<String> data =
        read("\uFEFF# top\r\n+1 qid:3 2:0.5 # note\r\n\r\n1\r\n1.0\t1:-2e1 \r-1 3:0#x");
    assertThat(data.labels()).containsExactly("1", "1", "1", "-1");
    assertThat(Tables.numbers(data.rows()))
        .isDeepEqualTo(new double[][] {{0, 0, 0.5, 0}, {0, 0, 0, 0}, {0, -20, 0, 0}, {0, 0, 0, 0}});
  }

  @Test
  void sortsIndices() throws IOException {
    assertThat(read("1 8:1 2:4").rows().row(0)).containsExactly(0, 0, 4, 0, 0, 0, 0, 0, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 2:1 2:4        | appears twice
          1 2:0 2:4        | appears twice
          1 2:             | "2:" is not index:value
          1 2:1f           | "2:1f" is not
          1 2:0,5          | "2:0,5" is not
          1 2:nan          | "2:nan" is not
          1 2:1e999        | "2:1e999" is not
          1 -2:1           | "-2:1" is not
          1 0.5            | "0.5" is not
          1 99999999999:1  | above the limit of 134217727
          2:1 3:1          | not one label
          1,2 3:1          | not one label
          l 3:1            | all numbers or all words
          """)
  void namesTheLineOfAFault(String line, String cause) {
    assertThatThrownBy(() -> read("1 1:1\r\n\r\n" + line + "\r\n"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("rows.txt", "line 3", cause);
  }

  @Test
  void refusesWhatIsNotLibSvmText() throws IOException {
    assertThatThrownBy(() -> read(" \n")).hasMessageContaining("no rows");
    assertThatThrownBy(() -> read("1\n2\n")).hasMessageContaining("not LIBSVM text");
    Path wide = Files.writeString(folder.resolve("wide"), "1 1:1", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> LibSvm.read(wide)).hasMessageContaining("not UTF-8");
  }

  @Test
  void countsLinesWhereverTheBufferEnds() {
    for (int padding = 0; padding < 8; padding++) {
      String text = " ".repeat(padding) + "1 1:1\r\n".repeat(10_000) + "1 x";
      assertThatThrownBy(() -> read(text)).hasMessageContaining("line 10001:");
    }
  }

  @Test
  void anIndexIsTheSameColumnInEveryFile() throws IOException {
    Classifier<String> model = Trainer.svm().fit(read("a 0:1\na 0:1 1:1\nb 2:1\nb 2:1 4:1\n"));
    Dataset<String> narrow = read("b 2:1\n");
    assertThat(model.scores(narrow.rows())[0])
        .containsExactly(model.scores(new double[] {0, 0, 1, 0, 0}), within(1e-12));
    assertThat(model.evaluate(narrow).accuracy()).isEqualTo(1);
    assertThat(model.scores(read("b 2:1 5:1000\n").rows()))
        .isDeepEqualTo(model.scores(narrow.rows()));
  }

  @Test
  void sparseAndDenseRowsGiveTheSameWeights() throws IOException {
    double[][] rows = {{1, 0, 2}, {0, 0, 3}, {4, 1, 0}, {0, 5, 0}, {2, 2, 2}, {0, 1, 1}};
    Dataset<String> dense = Dataset.of(rows, new String[] {"a", "a", "b", "b", "c", "c"});
    Path file = folder.resolve("six");
    LibSvm.write(dense, file);
    Trainer trainer = Trainer.softmax().withOptimizer(Optimizer.sgd(0.1).withSteps(50));
    double[][] expected = trainer.fit(dense).weights();
    double[][] actual = trainer.fit(LibSvm.read(file)).weights();
    for (int c = 0; c < 3; c++) {
      assertThat(actual[c]).containsExactly(expected[c], within(1e-5));
    }
  }

  @Test
  void writesEveryBitOfLongLines() throws IOException {
    SplittableRandom random = new SplittableRandom(3);
    double[][] rows = new double[3][6000];
    for (double[] row : rows) {
      Arrays.setAll(
          row, j -> j % 5 == 1 ? 0 : random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30)));
    }
    Path file = folder.resolve("rows.gz");
    LibSvm.write(Dataset.of(rows, new int[] {7, -1, 7}), file);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      assertThat(in.readNBytes(4)).asString().isEqualTo("7 0:");
    }
    Dataset<String> again = LibSvm.read(file);
    assertThat(again.labels()).containsExactly("7", "-1", "7");
    assertThat(Arrays.deepEquals(Tables.numbers(again.rows()), rows)).isTrue();
  }

  @Test
  void countsFromOneOnRequest() throws IOException {
    Path file = folder.resolve("one");
    LibSvm.write(Dataset.of(new double[][] {{2, 0, 0.25}}, new int[] {1}), file, 1);
    assertThat(file).hasContent("1 1:2 3:0.25\n");
  }

  @Test
  void refusesToWriteWhatWouldNotReadBack() {
    double[][] rows = {{1}, {2}};
    Path file = folder.resolve("never");
    for (String[] labels : new String[][] {{"a b", "c"}, {"1", "1.0"}, {"1", "x"}, {"", "x"}}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> LibSvm.write(Dataset.of(rows, labels), file))
          .withMessageContaining("mapLabels");
    }
    Dataset<Integer> weighted =
        Dataset.of(rows, new int[] {0, 1}).withRowWeights(new double[] {1, 2});
    assertThatThrownBy(() -> LibSvm.write(weighted, file)).hasMessageContaining("row weights");
    assertThat(folder).isEmptyDirectory();
  }
}
