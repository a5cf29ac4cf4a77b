package io.halfspace.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.internal.Decimals;
import io.halfspace.metrics.Evaluation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("once")
class CsvTest {
  private static final CsvOptions DEFAULTS = CsvOptions.defaults();
  private static final String CLEAN =
      """
      kind,city,size,count
      cat,Zürich,1.5,1200
      dog,Oslo,NA,7
      cat,,-0.25,30
      """;

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("table.csv"), text);
  }

  private static void assertIsClean(Rows rows) {
    assertThat(Tables.column(rows, "city")).containsExactly("Zürich", "Oslo", null);
    assertThat(Tables.column(rows, "size")).containsExactly(1.5, null, -0.25);
    assertThat(Tables.column(rows, "count")).containsExactly(1200.0, 7.0, 30.0);
  }

  static Stream<String> waysToSave() {
    String german = CLEAN.replace(',', ';').replace('.', ',');
    return Stream.of(
        CLEAN,
        CLEAN.strip(),
        "\uFEFF" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", " ,\u00A0"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\n\n \n"),
        CLEAN.replace("count", "count,,,").replace(",7", ",7,a note,"),
        "\"kind\",\"city\",\"size\",\"count\"\n\"a\",cat,Zürich,1.5,1200\n\"b\",dog,Oslo,NA,7\n\"c\",cat,,-0.25,30\n",
        "\"kind\" \"city\" \"size\" \"count\"\n\"1\" \"cat\" \"Zürich\" 1.5 1200\n\"2\" \"dog\" \"Oslo\" NA 7\n\"3\" \"cat\" NA -0.25 30\n",
        "kind\tcity\tsize\tcount\n1\tcat\tZürich\t1.5\t1200\n2\tdog\tOslo\tNA\t7\n3\tcat\tNA\t-0.25\t30\n",
        ",kind,city,size,count\n0,cat,Zürich,1.5,1200\n1,dog,Oslo,,7\n0,cat,,-0.25,30\n",
        CLEAN.replace("1.5", " $1.50 ").replace("-0.25", " $(0.25)"),
        CLEAN.replaceAll("[^,\n]+", " \"$0\" "),
        "\uFEFF" + german.replaceAll("[^;\n]+", "\"$0\""),
        german,
        german.replace("1200", "1.200"),
        "sep=;\n" + german,
        "Pets, by kind\n\n" + german,
        "Pets,,,\n,,,\n" + CLEAN,
        "Exported,today\nLabel,kind\n" + CLEAN,
        "Animal,Place,,\n" + CLEAN,
        CLEAN.replace("dog", "kind,city,size,count\ndog"),
        CLEAN.replace("kind", "KIND "),
        CLEAN.replace("1200", "\"1,200\""),
        CLEAN.replace("1200", "\"$1,200.00\"").replace(",7", ",$7").replace(",30", ",$30"),
        CLEAN.replace("1200", "1\u202F200"),
        CLEAN.replace("1200", "1.2E+03"),
        CLEAN.replace("1.5", "150%").replace("-0.25", "-25%"),
        CLEAN.replace("-0.25", "\u22120.25"),
        CLEAN.replace("-0.25", "(0.25)"),
        CLEAN.replace("-0.25", "0.25-"),
        "# " + CLEAN + "# end\n",
        "```csv\n" + CLEAN + "```\n",
        "Unnamed: 0,kind,city,size,count\n0,cat,Zürich,1.5,1200\n1,dog,Oslo,,7\n2,cat,,-0.25,30\n",
        CLEAN.replace("NA", "?"),
        CLEAN.replace("NA", "na"),
        CLEAN.replace("ü", "u\u0308"),
        ",kind,city,size,count\n0,cat,Zürich,1.5,1200\n1,dog,Oslo,,7\n2,cat,,-0.25,30\n");
  }

  @ParameterizedTest
  @MethodSource("waysToSave")
  void readsLikeTheCleanFile(String text) throws IOException {
    Dataset<String> data = Csv.read(file(text), "Kind");
    assertThat(data.labels()).containsExactly("cat", "dog", "cat");
    assertThat(data.rows().schema().width()).isEqualTo(3);
    assertIsClean(data.rows());
    assertIsClean(Csv.readRows(file(text)));
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of(CLEAN.replace("30", "3O"), "line 4, column \"count\": \"3O\" is not a number"),
        Arguments.of(CLEAN.replace("1.5", "inf"), "line 2, column \"size\""),
        Arguments.of(CLEAN.replace("1.5", "1e999"), "line 2, column \"size\""),
        Arguments.of(
            CLEAN.replace("-0.25", "\"-0,25\""), "line 4, column \"size\": \"-0,25\" does not fit"),
        Arguments.of(
            CLEAN.replace("30", "30%"), "line 4, column \"count\": \"30%\" has another unit"),
        Arguments.of(
            "kind;x\na;1,234\nb;7\n", "line 2, column \"x\": \"1,234\" may be 1234 or 1.234"),
        Arguments.of(CLEAN.replace("1.5", "1,5"), "line 2 has 5 cells, but the table has 4"),
        Arguments.of(CLEAN.replace(",NA", ""), "line 3 has 3 cells"),
        Arguments.of(CLEAN.replace("NA,7", "2,5,"), "line 3 has 5 cells"),
        Arguments.of(CLEAN + "Source: a survey\n", "line 5 has 1 cells"),
        Arguments.of(CLEAN.replace("dog", ""), "line 3, column \"kind\": the label is missing"),
        Arguments.of(CLEAN.replace("dog", "Cat"), "\"Cat\" is nearly the label \"cat\" of line 2"),
        Arguments.of(CLEAN.replace("dog", "cat."), "\"cat.\" is nearly the label"),
        Arguments.of("kind,x\n" + "1,1\n2,1\n".repeat(6) + "l,1\n", "line 14, column \"kind\""),
        Arguments.of(CLEAN.replace("Oslo", "\"Oslo"), "line 3 opens a quote that never closes"),
        Arguments.of(CLEAN.replace("Oslo", "\"Os\"lo"), "line 3 has text after a closing quote"),
        Arguments.of("kind,x\na,\"one\nb,two\"\nb,three\n", "line 2 opens a quote that swallows"),
        Arguments.of("x,kind\n\"one,a\ntwo\",b\nthree,a\n", "line 2 opens a quote that swallows"),
        Arguments.of(CLEAN.replace("city", "size"), "columns 2 and 3 are both named \"size\""),
        Arguments.of(
            CLEAN.replace("kind", "sort"),
            "no header with the label column \"kind\"; line 1 holds [\"sort\""),
        Arguments.of("mean,hello\nkind,thanks\nmean,bye\n", "withColumnNames"),
        Arguments.of(CLEAN.replace(',', ' '), "withSeparator"),
        Arguments.of("kind,x\n", "no rows"),
        Arguments.of("id,kind,x\n1,a,1,5\n2,b,2,5\n", "line 2 has 4 cells"),
        Arguments.of(
            "kind,d\na,03/04/2024\nb,05/06/2024\n",
            "may be 2024-04-03 or 2024-03-04; write it so, or for a file say which with CsvOptions.withDayFirst()"),
        Arguments.of(
            "kind,d\na,13/04/2024\nb,04/13/2024\n",
            "line 3, column \"d\": \"04/13/2024\" does not have the day first"),
        Arguments.of(
            "kind,d\n" + "a,2024-02-29\n".repeat(20) + "b,2023-02-29\n",
            "line 22, column \"d\": \"2023-02-29\" is not a date"),
        Arguments.of("kind,x\n" + "yes,1\nYes,2\n".repeat(90), "\"Yes\" is nearly the label"),
        Arguments.of("kind,x\n" + "hod,1\n".repeat(90) + "hOd,2\n", "\"hOd\" is nearly the label"),
        Arguments.of(
            CLEAN + "Total,,1.25,1237\n", "line 5, column \"kind\": \"Total\" is the label of"),
        Arguments.of("n,kind,x\na,1,2\nb,1,3\nc,0,4\nSumme,2,9\n", "a row of totals"),
        Arguments.of(
            "kind,x\nclass,text\n" + "a,u\nb,v\n".repeat(6),
            "line 2, column \"kind\": \"class\" is the label of what looks like a title"),
        Arguments.of("kind,x\n" + lines(30, i -> i + ".5,1"), "30 rows have 30 different labels"),
        Arguments.of(
            "kind,x\n" + lines(30, i -> "this is message number " + i + ",ham"),
            "a measurement or a message"),
        Arguments.of(
            "kind;x\na;950\nb;1.200\n", "line 3, column \"x\": \"1.200\" may be 1.2 or 1200"),
        Arguments.of(CLEAN.replace("NA", "None"), "withGaps(\"None\")"),
        Arguments.of("\n \n", "it is empty"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void namesThePlaceAndTheCause(String text, String message) {
    assertThatThrownBy(() -> Csv.read(file(text), "kind"))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContainingAll("table.csv", message);
  }

  @Test
  void readsGzipAndOtherCharsetsOnlyWhenNamed() throws IOException {
    Path file = folder.resolve("table.csv.gz");
    for (Charset charset :
        List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16, StandardCharsets.UTF_16LE)) {
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
        out.write(CLEAN.getBytes(charset));
      }
      assertThatThrownBy(() -> Csv.read(file, "kind"))
          .hasMessageContainingAll("not UTF-8", "withCharset");
      assertIsClean(Csv.read(file, "kind", DEFAULTS.withCharset(charset)).rows());
    }
    Files.writeString(
        file, "kind,x\n" + "a,b\n".repeat(500) + "a,é\n", StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> Csv.read(file, "kind")).hasMessageContaining("line 502 is not UTF-8");
  }

  @Test
  void takesNamesKindsAndGapsFromOptions() throws IOException {
    CsvOptions options =
        DEFAULTS
            .withColumnNames("id", "zip", "land", "age", "note", "y")
            .without("ID")
            .withCategories("zip")
            .withText("note")
            .withGaps("-999")
            .withLiteralQuotes();
    Path file = file("|a comment\n7, 01234, NA, -999, \"hi, 1.0\n8, 1234, DE, 30, ho, +1\n");
    Dataset<String> data = Csv.read(file, "y", options);
    assertThat(data.labels()).containsExactly("1", "1");
    assertThat(data.rows().record(0).toString())
        .isEqualTo("{zip=01234, land=NA, age=null, note=\"hi}");
    assertThat(data.rows().schema().columns())
        .extracting(Column::kind)
        .containsExactly(
            Column.Kind.CATEGORY, Column.Kind.CATEGORY, Column.Kind.NUMBER, Column.Kind.TEXT);
    assertThatThrownBy(() -> Csv.read(file, "y", options.without("nmae")))
        .hasMessageContaining("\"nmae\"");
    assertThatThrownBy(() -> Csv.read(file, "y", options.withNumbers("land")))
        .hasMessageContaining("line 3, column \"land\"");
    assertThatThrownBy(
            () -> Csv.read(file("y,x\n\"a\",1\n\"b\",2\n"), "y", DEFAULTS.withLiteralQuotes()))
        .hasMessageContaining("leave out CsvOptions.withLiteralQuotes()");
  }

  @Test
  void optionsSettleWhatIsAmbiguous() throws IOException {
    Path file = file("y;x\na;1,234\nA;7\n");
    CsvOptions asWritten = DEFAULTS.withCategories("y");
    assertThat(Csv.read(file, "y", asWritten.withDecimalComma()).rows().row(0))
        .containsExactly(1.234);
    assertThat(Csv.read(file, "y", asWritten.withDecimalPoint()).rows().row(0))
        .containsExactly(1234);
    assertThat(Csv.read(file, "y", asWritten.withDecimalPoint()).classes())
        .containsExactly("A", "a");
    CsvOptions spaced = DEFAULTS.withLinesSkipped(1).withSeparator(' ');
    assertThat(Csv.read(file("\"A\"title\ny x\na 1.234\n"), "y", spaced).rows().row(0))
        .containsExactly(1.234);
  }

  @Test
  void keepsSeparatorsAndLineBreaksInsideQuotes() throws IOException {
    Rows rows = Csv.read(file("y,note\na,\"Hi, Jo\nyes, \"\"now\"\"\"\nb,x\n"), "y").rows();
    assertThat(Tables.column(rows, "note")).containsExactly("Hi, Jo\nyes, \"now\"", "x");
  }

  @Test
  void keepsARowThatEqualsAHeaderOfNumbers() throws IOException {
    assertThat(Csv.read(file("0,1\n0,1\n5,0\n0,1\n"), "1").labels()).containsExactly("1", "0", "1");
  }

  @Test
  void rowsOfGapsAreSkippedWithLabelsButAreRowsToPredict() throws IOException {
    assertIsClean(Csv.read(file(CLEAN.replace("\n", "\n , ,,\n")), "kind").rows());
    for (String text :
        List.of(
            "x,z\n1,2\n,\n3,4\n",
            "x,z\n1,2\n\n\"\"\n\n3,4\n",
            "x\n1\n\"\"\n3\n",
            "x\r\n1\r\n\r\n3\r\n\r\n")) {
      assertThat(Tables.column(Csv.readRows(file(text)), "x"))
          .as(text)
          .containsExactly(1.0, null, 3.0);
    }
    assertThat(Tables.column(Csv.readRows(file("x,z\n,\n1,2\n,")), "x"))
        .containsExactly(null, 1.0, null);
  }

  @Test
  void cellsUnderNoHeadingAreReadWhenDeclaredAndNeverShiftALabel() throws IOException {
    Path spam = file("v1,v2,,,\nham,Hi,,,\nspam,Win,now,,\n");
    assertThat(Tables.column(Csv.read(spam, "v1").rows(), "v2")).containsExactly("Hi", "Win");
    assertThat(
            Tables.column(Csv.read(spam, "v1", DEFAULTS.withText("column 3")).rows(), "column 3"))
        .containsExactly(null, "now");
    assertThatThrownBy(() -> Csv.read(spam, "v2"))
        .hasMessageContaining("CsvOptions.without(\"column 3\")");
    assertThat(Csv.read(spam, "v2", DEFAULTS.without("column 3")).labels())
        .containsExactly("Hi", "Win");
  }

  @Test
  void predictsAFileWithTheHeaderThatPandasGivesToAnArray() throws IOException {
    Classifier<String> model =
        Trainer.softmax().fit(Csv.read(file("0,1,y\n0,1,a\n1,2,a\n8,1,b\n9,2,b\n"), "y"));
    assertThat(model.predict(Csv.readRows(file("0,1\n9,1\n0,1\n")))).containsExactly("b", "a");
    assertThat(model.predict(Csv.readRows(file(",0,1\n0,9,1\n1,0,1\n")))).containsExactly("b", "a");
  }

  @Test
  void commonLabelsMayDifferInLetterCaseAlone() throws IOException {
    assertThat(Csv.read(file("y,x\n" + "hod,1\nhOd,2\na,3\nA,4\n".repeat(90)), "y").classes())
        .containsExactly("A", "a", "hOd", "hod");
  }

  @Test
  void aLateCellOrAnotherColumnSettlesTheMarkAndTheOrderOfDates() throws IOException {
    Rows rows =
        Csv.read(
                file(
                    "y;a;b;c;d\nu;1.200;1,250 €;03/04/2024;03/04/2024\nv;0,5;2,000 €;13/04/2024;05/06/24\n"),
                "y")
            .rows();
    assertThat(rows.record(0).values())
        .containsExactly(
            1200.0, 1.25, LocalDateTime.of(2024, 4, 3, 0, 0), LocalDateTime.of(2024, 4, 3, 0, 0));
    Path file = file("y,d,e\nu,03/04/2024,20240331\n");
    assertThat(
            Csv.read(file, "y", DEFAULTS.withMonthFirst().withDates("e")).rows().record(0).values())
        .containsExactly(LocalDateTime.of(2024, 3, 4, 0, 0), LocalDateTime.of(2024, 3, 31, 0, 0));
  }

  @Test
  void readsAStreamAndLeavesItOpen() throws IOException {
    Path file = file(CLEAN);
    try (InputStream labelled = Files.newInputStream(file);
        InputStream bare = Files.newInputStream(file)) {
      assertIsClean(Csv.read(labelled, "kind").rows());
      assertIsClean(Csv.readRows(bare));
      assertThat(labelled.read()).isEqualTo(-1);
      assertThat(bare.read()).isEqualTo(-1);
    }
  }

  @Test
  void shortVariedTextIsTextButSerialNumbersAreNot() throws IOException {
    List<String> shops = List.of("FRESHMART", "FUELCO", "BOOKS4U");
    assertThat(kindOf(i -> "CARD " + shops.get(i % 3) + " " + (48211 + 7 * i)))
        .isEqualTo(Column.Kind.TEXT);
    assertThat(kindOf(i -> "CARD " + shops.get(i % 3))).isEqualTo(Column.Kind.CATEGORY);
    assertThat(kindOf(i -> new UUID(i * 0x9E3779B97F4A7C15L, -i).toString()))
        .isEqualTo(Column.Kind.CATEGORY);
    assertThat(kindOf(i -> "order " + i)).isEqualTo(Column.Kind.CATEGORY);
  }

  @Test
  void readsOneColumnWithoutLabels() throws IOException {
    Rows messages = Csv.readRows(file("message\nHi, you\nCall now\nOne; two, three, four\n"));
    assertThat(Tables.column(messages, "message"))
        .containsExactly("Hi, you", "Call now", "One; two, three, four");
    assertThat(Tables.column(Csv.readRows(file("x\n1,5\n2,5\n")), "x")).containsExactly(1.5, 2.5);
    assertThat(Tables.column(Csv.readRows(file("m\nHi, you\n")), "m")).containsExactly("Hi, you");
    assertThatThrownBy(() -> Csv.readRows(file("1,2\n3,4\n")))
        .hasMessageContaining("withColumnNames");
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
  }

  private Column.Kind kindOf(IntFunction<String> cell) throws IOException {
    return Csv.read(file("y,x\n" + lines(60, i -> "a," + cell.apply(i))), "y")
        .rows()
        .schema()
        .columns()
        .get(0)
        .kind();
  }

  @Test
  void numbersThatTurnOutToBeCodesKeepTheirSpelling() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    for (String mark : List.of(".", ",")) {
      List<String> cells = new ArrayList<>();
      while (cells.size() < 2000) {
        String cell =
            random
                    .ints(random.nextInt(1, 20), 0, 14)
                    .mapToObj(k -> k < 10 ? "" + k : List.of("0", "-", "+", mark).get(k - 10))
                    .collect(Collectors.joining())
                + (random.nextInt(9) == 0 ? "e1" : "");
        cells.add(Double.isNaN(Decimals.parse(cell.replace(',', '.'))) ? null : cell);
      }
      IntStream.range(0, 200).forEach(i -> cells.add("code" + i));
      Path file =
          file("y;x\n" + lines(cells.size(), i -> "a;" + Objects.toString(cells.get(i), "NA")));
      assertThat(Tables.column(Csv.read(file, "y").rows(), "x")).isEqualTo(cells);
    }
  }

  @Test
  void aLongFileKeepsItsRowsInOrderAndItsLineNumbers() throws IOException {
    String text = "y,x,c\n" + lines(40_000, i -> i % 3 + "," + i + ".5,\"c" + i % 7 + "\"");
    Dataset<String> data = Csv.read(file(text), "y");
    for (int i = 0; i < 40_000; i += 97) {
      assertThat(data.labels().get(i)).isEqualTo("" + i % 3);
      assertThat(data.rows().record(i)).isEqualTo(Map.of("x", i + 0.5, "c", "c" + i % 7));
    }
    assertThatThrownBy(() -> Csv.read(file(text + "1,2\n"), "y"))
        .hasMessageContaining("line 40002 has 2 cells");
    assertThatThrownBy(() -> Csv.read(file(text + "1,2x,c\n"), "y"))
        .hasMessageContaining("line 40002, column \"x\"");
  }

  @Test
  void tellsCodesAndTextFromNumbersWithFaults() throws IOException {
    assertThat(kindOf(i -> i % 4 == 3 ? "5more" : "" + i % 4)).isEqualTo(Column.Kind.CATEGORY);
    assertThat(kindOf(i -> i % 4 == 3 ? "PC " + i : "" + i)).isEqualTo(Column.Kind.CATEGORY);
    assertThat(kindOf(i -> "this is message number " + i)).isEqualTo(Column.Kind.TEXT);
    assertThat(kindOf(i -> "I agree with this one " + i % 2)).isEqualTo(Column.Kind.CATEGORY);
    assertThat(kindOf(i -> i / 2 + (i % 2 == 0 ? "A" : "B"))).isEqualTo(Column.Kind.CATEGORY);
    assertThat(kindOf(i -> "这部电影非常好看" + i)).isEqualTo(Column.Kind.TEXT);
    List<IntFunction<String>> faulty =
        List.of(
            i -> i == 9 ? "l" : "" + i % 2,
            i -> i % 5 < 3 ? "unknown" : i + ".5",
            i -> i + " kg",
            i -> i + (i % 2 == 0 ? " kg" : " g"),
            i -> "USD " + i + ".50",
            i -> i % 3 == 0 ? "<" + i : "" + i,
            i -> i % 4 == 0 ? "#DIV/0!" : "" + i % 9,
            i -> i % 4 == 0 ? "-" : "" + i % 9,
            i -> i % 4 == 0 ? "later" : "" + i % 9 * 0.25);
    for (IntFunction<String> cell : faulty) {
      assertThatThrownBy(() -> kindOf(cell)).hasMessageContaining("is not a number");
    }
  }

  @Test
  void matchesLabelsByValue() throws IOException {
    Classifier<String> model =
        Trainer.softmax().fit(Csv.read(file("y,x\ncat,0\ncat,1\ndog,8\ndog,9\n"), "y"));
    Evaluation<String> result =
        model.evaluate(Csv.read(file("x,y\n9,dog\n0,cat\n9,fox\n1,cat\n"), "y"));
    assertThat(result.accuracy()).isEqualTo(0.75);
    assertThat(result.toString()).contains("fox");
  }
}
