package io.halfspace.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Dataset;
import io.halfspace.data.Split;
import io.halfspace.internal.Text;
import io.halfspace.io.Csv;
import io.halfspace.io.CsvOptions;
import io.halfspace.storage.SparseStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a table's columns teach a model under default settings. */
@Tag("once")
class ColumnDefaultsTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @TempDir Path folder;

  private Dataset<String> table(
      String header, int rows, IntFunction<String> line, CsvOptions options) throws IOException {
    List<String> lines =
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line)).toList();
    return Csv.read(Files.write(folder.resolve("table.csv"), lines), "y", options);
  }

  private Dataset<String> table(String header, int rows, IntFunction<String> line)
      throws IOException {
    return table(header, rows, line, CsvOptions.defaults());
  }

  private static double heldOutAccuracy(Dataset<String> data) {
    Split<String> split = data.holdOut(0.25, 1);
    return Trainer.softmax().fit(split.train()).evaluate(split.test()).accuracy();
  }

  @Test
  void aGapCanBeTheSignal() throws IOException {
    assertThat(
            heldOutAccuracy(
                table("y,income", 400, i -> i % 4 == 0 ? "yes," : "no," + random.nextInt(90_000))))
        .isEqualTo(1);
    assertThat(
            heldOutAccuracy(
                table("y,job", 400, i -> i % 4 == 0 ? "yes,NA" : "no,job" + random.nextInt(3))))
        .isEqualTo(1);
  }

  static Stream<Predicate<LocalDateTime>> rules() {
    return Stream.of(
        time -> time.getYear() >= 2022,
        time -> time.getMonthValue() % 3 == 0,
        time -> time.getDayOfWeek().getValue() >= 6,
        time -> time.getHour() < 6 || time.getHour() >= 22);
  }

  @ParameterizedTest
  @MethodSource("rules")
  void aTimestampGivesTheTrendTheMonthTheWeekdayAndTheHour(Predicate<LocalDateTime> rule)
      throws IOException {
    Dataset<String> data =
        table(
            "y,at",
            1200,
            i -> {
              LocalDateTime time =
                  LocalDateTime.of(2020, 1, 1, 0, 0).plusMinutes(random.nextInt(2_000_000));
              return rule.test(time) + "," + time;
            });
    assertThat(heldOutAccuracy(data)).isGreaterThan(0.96);
  }

  @Test
  void aDateHasOnlyThePartsThatVaryAndItsTrendStopsWithTraining() throws IOException {
    Features features = Features.fit(table("y,d", 3, i -> "a,2024-01-0" + (1 + 2 * i)));
    assertThat(features.describeColumns()).containsExactly("d: dates, as a trend, the weekday");
    assertThat(features.names()).startsWith("d", "d weekday=monday");
    assertThat(features.apply(Map.of("d", "2024-01-02")).row(0))
        .containsExactly(-1, 0, 1, 0, 0, 0, 0, 0);
    assertThat(features.apply(Map.of("d", "2030-01-06")).row(0))
        .containsExactly(2, 0, 0, 0, 0, 0, 0, 1);
  }

  static Stream<Arguments> counters() {
    return Stream.of(
        counter("", i -> i % 250),
        counter("Unnamed: 0", i -> i * 7 % 250),
        counter("id", i -> i + 1),
        counter("index", i -> i % 250),
        counter("customerId", i -> 1000 + i / 2 * 14 - i % 2 * 3),
        counter("seq", i -> 900 - i * 4 / 3),
        counter("code", i -> "C" + (1000 + i)),
        counter("user_id", i -> (i < 200 ? "old" : "new") + i));
  }

  private static Arguments counter(String name, IntFunction<Object> cell) {
    return Arguments.of(name, cell);
  }

  @ParameterizedTest
  @MethodSource("counters")
  void aRowCounterIsLeftOut(String name, IntFunction<Object> cell) throws IOException {
    Dataset<String> sorted =
        table(
            name + ",noise,y", 400, i -> cell.apply(i) + "," + random.nextDouble() + "," + i / 200);
    assertThat(Features.fit(sorted.holdOut(0.5, 1).train()).names()).containsExactly("noise");
  }

  @Test
  void wholeNumbersThatMeasureOrAreDeclaredAreKept() throws IOException {
    IntFunction<String> line =
        i -> Text.format("%d,%d,%d,%d,%d,a", i, i % 24, i / 3, i * i, i % 10);
    CsvOptions declared = CsvOptions.defaults().withNumbers("id");
    assertThat(Features.fit(table("id,hour,age,price,store_id,y", 400, line, declared)).names())
        .containsExactly("id", "hour", "age", "price", "store_id");
    assertThat(Features.fit(table("x,y", 400, i -> i + ",a")).names()).containsExactly("x");
  }

  @Test
  void aCategoryOrAGapSeenOncePredictsNearTheBaseRate() throws IOException {
    Dataset<String> data =
        table(
            "y,shop,x",
            1000,
            i -> (i % 20 == 0) + "," + (i == 0 ? "once," : "shop" + i % 7 + "," + i % 3));
    Classifier<String> model = Trainer.softmax().fit(data);
    assertThat(model.probability(data.rows().record(0), "true")).isCloseTo(0.05, within(0.03));
  }

  @Test
  void aRowsWeightCountsAsCopies() throws IOException {
    Dataset<String> products =
        table("y,product,x", 60, i -> i % 2 + ",p" + i + "," + (i == 7 ? "" : i % 5));
    double[] weights =
        IntStream.range(0, 60).mapToDouble(i -> i % 10 == 0 ? 0 : i % 10 == 1 ? 1 : 100).toArray();
    int[] copies =
        IntStream.range(0, 60)
            .flatMap(i -> IntStream.range(0, (int) weights[i]).map(copy -> i))
            .toArray();
    Features weighted = Features.fit(products.withRowWeights(weights));
    Features copied = Features.fit(products.subset(copies));
    assertThat(weighted.names()).hasSize(48 + 2).isEqualTo(copied.names());
    assertThat(weighted.describeColumns()).isEqualTo(copied.describeColumns());
  }

  /** As dense rows, 200,000 of these would take over a gigabyte. */
  @Test
  void manySmallCategoriesAreHeldSparse() throws IOException {
    String header =
        IntStream.range(0, 50).mapToObj(j -> "c" + j + ",").collect(Collectors.joining()) + "y";
    Dataset<String> data = table(header, 60, i -> ("v" + i % 15 + ",").repeat(50) + "a");
    assertThat(Features.fit(data).apply(data.rows()).storage()).isInstanceOf(SparseStorage.class);
  }
}
