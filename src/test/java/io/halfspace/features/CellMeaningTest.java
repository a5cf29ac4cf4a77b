package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.io.Csv;
import io.halfspace.io.CsvOptions;
import io.halfspace.io.ModelFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A cell means the same in training and in prediction, by every route and after saving. */
@Tag("once")
class CellMeaningTest {
  private static final CsvOptions DEFAULTS = CsvOptions.defaults();

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  /** A table whose one column x has these cells, each in a class of its own, and ten times over. */
  private static Dataset<String> table(CsvOptions options, String... cells) throws IOException {
    String rows =
        IntStream.range(0, cells.length)
            .mapToObj(i -> cells[i] + "\tc" + i + "\n")
            .collect(Collectors.joining());
    return Csv.read(stream("x\ty\n" + rows.repeat(10)), "y", options);
  }

  /** Each cell, alone or with the others, must score as the training row in the same place. */
  private static void assertMeans(Dataset<String> training, String... cells) throws IOException {
    Classifier<String> trained = Trainer.softmax().fit(training);
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    ModelFile.save(trained, saved);
    Classifier<String> model =
        ModelFile.load(new ByteArrayInputStream(saved.toByteArray()), String.class);
    double[][] expected =
        trained.scores(training.rows().subset(IntStream.range(0, cells.length).toArray()));
    assertThat(Arrays.stream(expected).map(Arrays::toString)).doesNotHaveDuplicates();
    List<Map<String, String>> maps = Arrays.stream(cells).map(cell -> Map.of("x", cell)).toList();
    assertThat(model.scores(Rows.ofRecords(maps))).isDeepEqualTo(expected);
    assertThat(model.scores(Csv.readRows(stream("x\n" + String.join("\n", cells)))))
        .isDeepEqualTo(expected);
    for (int i = 0; i < cells.length; i++) {
      assertThat(model.scores(maps.get(i))).as(cells[i]).containsExactly(expected[i], within(1e-4));
      assertThat(model.scores(Csv.readRows(stream("x\n" + cells[i])))[0])
          .as(cells[i])
          .containsExactly(expected[i], within(1e-4));
    }
  }

  @Test
  void codesKeepTheirSpelling() throws IOException {
    assertMeans(table(DEFAULTS, "0117", "117", "V10"), "0117", "117");
    assertMeans(table(DEFAULTS, "0117", "117", "V10"), "0117", "117", "V10");
    assertMeans(table(DEFAULTS.withCategories("x"), "1.10", "1.1", "1e3"), "1.10", "1.1", "1e3");
    assertMeans(
        table(DEFAULTS.withCategories("x"), "2024-01-05", "01/02/2024"),
        "2024-01-05",
        "01/02/2024");
    Dataset<String> codes =
        table(DEFAULTS.withCategories("x"), "12345678901234567", "12345678901234568");
    assertMeans(codes, "12345678901234567", "12345678901234568");
    assertThat(
            Features.fit(codes)
                .apply(Rows.ofRecords(List.of(Map.of("x", 12345678901234567L))))
                .row(0))
        .containsExactly(1, 0);
  }

  @Test
  void theModelKnowsItsGaps() throws IOException {
    Dataset<String> sentinel = table(DEFAULTS.withGaps("-999", "none"), "1", "-999", "5");
    assertMeans(sentinel, "1", "-999", "5");
    assertMeans(sentinel, "1", "-999.0", "5");
    assertMeans(sentinel, "1", "none", "5");
    Features features = Features.fit(sentinel);
    assertThat(features.apply(Map.of("x", -999)).row(0)).containsExactly(3, 1);
    assertThat(features.apply(new double[] {-999})).containsExactly(3, 1);
    assertMeans(table(DEFAULTS.withGaps("?"), "NA", "EU", "?"), "NA", "EU", "?");
    assertMeans(
        table(DEFAULTS.withGaps("9999-12-31"), "2024-01-05", "9999-12-31", "2024-03-09"),
        "2024-01-05",
        "9999-12-31");
  }

  @Test
  void aDeclaredGapCountsEvenIfTrainingHadNone() throws IOException {
    Features features = Features.fit(table(DEFAULTS.withGaps("-999"), "1", "5"));
    assertThat(features.apply(Csv.readRows(stream("x\n-999"))).row(0)).containsExactly(3);
    assertThat(features.apply(Csv.readRows(stream("x\n-1"), DEFAULTS.withGaps("-1"))).row(0))
        .containsExactly(3);
  }

  @Test
  void theModelKnowsItsDecimalMarkAndOrderOfDates() throws IOException {
    assertMeans(table(DEFAULTS, "1.200", "1,200", "0,5"), "1.200", "1,200");
    assertMeans(table(DEFAULTS, "1.200", "0,5"), "1.200");
    assertMeans(table(DEFAULTS, "1,200", "1.200", "0.5"), "1,200", "1.200");
    assertMeans(
        table(DEFAULTS, "03/04/2024", "04/03/2024", "13/04/2024"), "03/04/2024", "04/03/2024");
    assertMeans(
        table(DEFAULTS, "03/04/2024", "04/03/2024", "04/13/2024"), "2024-03-04", "04/03/2024");
    Features iso = Features.fit(table(DEFAULTS, "2024-03-04", "2024-04-03"));
    assertThatThrownBy(() -> iso.apply(Map.of("x", "03/04/2024")))
        .hasMessageContaining("withDayFirst");
    assertThat(iso.apply(Csv.readRows(stream("x\n03/04/2024"), DEFAULTS.withDayFirst())).row(0))
        .isEqualTo(iso.apply(Map.of("x", LocalDate.of(2024, 4, 3))).row(0));
  }

  @Test
  void aWordAmongNumbersIsRefusedByTheModelWithItsRow() throws IOException {
    Features features = Features.fit(table(DEFAULTS, "1", "5"));
    assertThatThrownBy(() -> features.apply(Csv.readRows(stream("x\n1\n2\n3O\n"))))
        .hasMessageContainingAll("Row 2", "\"x\"", "\"3O\"");
  }

  @Test
  void inAMapOnlyNullIsAGapAmongCategories() {
    List<Map<String, ?>> records =
        Stream.of("NA", "EU", null)
            .<Map<String, ?>>map(region -> Collections.singletonMap("region", region))
            .toList();
    Features features =
        Features.fit(
            Dataset.of(
                Rows.ofRecords(records, new Column("region", Column.Kind.CATEGORY)),
                new int[] {0, 1, 2}));
    assertThat(features.names()).containsExactly("region=EU", "region=NA", "region is missing");
    assertThat(features.apply(records.get(0)).row(0)).containsExactly(0, 1, 0);
    assertThat(features.apply(records.get(2)).row(0)).containsExactly(0, 0, 1);
  }

  @Test
  void categoriesMatchInAnyLetterCase() throws IOException {
    assertMeans(
        table(DEFAULTS, "iyi", "İzmir", "straße", "ılık", "οδός"),
        "İYİ",
        "İZMİR",
        "STRASSE",
        "ILIK",
        "ΟΔΌΣ");
  }

  @Test
  void categoriesThatLookAlikeAreOne() throws IOException {
    Dataset<String> cities =
        table(DEFAULTS, "New York", "New\u00A0York", "Ｎｅｗ Ｙｏｒｋ", "New  York", "NEW YORK");
    Features features = Features.fit(cities);
    assertThat(features.names()).containsExactly("x=NEW YORK", "x=New York");
    for (int i = 0; i < 4; i++) {
      assertThat(features.apply(cities.rows()).row(i)).containsExactly(0, 1);
    }
  }
}
