package io.halfspace.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.features.Features;
import io.halfspace.internal.Text;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tables given as maps, Java records and the rows of a query. */
@Tag("once")
class RecordsTest {
  private enum Plan {
    FREE,
    PAID
  }

  private record Customer(
      int age, Optional<Double> income, Plan plan, LocalDate joined, boolean left) {}

  private record Prospect(LocalDate joined, long age, OptionalDouble income, String plan) {}

  private static final List<Customer> CUSTOMERS =
      IntStream.range(0, 40)
          .mapToObj(i ->
              new Customer(
                  20 + i * 7 % 40,
                  i % 5 == 0 ? Optional.empty() : Optional.of(i * 10.5),
                  Plan.values()[i % 2],
                  LocalDate.of(2024, 1, 1).plusDays(9L * i),
                  i >= 20))
          .toList();

  private static Dataset<Boolean> customers() {
    return Dataset.ofRecords(CUSTOMERS, "left", boolean.class);
  }

  @Test
  void theComponentsOfARecordAreColumns() {
    Dataset<Boolean> data = customers();
    assertThat(data.labels()).startsWith(false).endsWith(true);
    assertThat(data.rows().schema().columns())
        .extracting(Column::kind)
        .containsExactly(
            Column.Kind.NUMBER, Column.Kind.NUMBER, Column.Kind.CATEGORY, Column.Kind.DATE);
    assertThat(data.rows().record(0).toString())
        .isEqualTo("{age=20.0, income=null, plan=FREE, joined=2024-01-01T00:00}");

    Classifier<Boolean> model = Trainer.softmax().fit(data);
    Prospect first = new Prospect(LocalDate.of(2024, 1, 1), 20, OptionalDouble.empty(), "free");
    assertThat(model.scores(Row.of(first)))
        .containsExactly(model.scores(data.rows())[0], within(1e-4));
    assertThat(model.predict(Rows.ofRecords(CUSTOMERS))).isEqualTo(model.predict(data.rows()));
    assertThatThrownBy(() -> Rows.ofRecords(List.of(CUSTOMERS.get(0), first)))
        .hasMessageContaining("Record 1 is a Prospect");
  }

  @Test
  void aQueryGivesTheSameTableAsItsRecords() throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = database.createStatement()) {
      sql.execute(
          "create table c (age int, income decimal(8, 2), plan clob, joined date, gone boolean)");
      for (Customer c : CUSTOMERS) {
        sql.execute(
            Text.format(
                "insert into c values (%d, %s, '%s', '%s', %s)",
                c.age, c.income.orElse(null), c.plan, c.joined, c.left));
      }
      Dataset<Boolean> data =
          Dataset.ofResultSet(sql.executeQuery("select * from c"), "gone", Boolean.class);
      assertThat(data.labels()).isEqualTo(customers().labels());
      Classifier<Boolean> model = Trainer.softmax().fit(data);
      assertThat(model.weights()).isDeepEqualTo(Trainer.softmax().fit(customers()).weights());

      double[][] expected = model.scores(customers().rows());
      String query = "select plan, cast(joined as timestamp) as joined, income, age from c";
      assertThat(model.scores(Rows.ofResultSet(sql.executeQuery(query)))).isDeepEqualTo(expected);
      ResultSet cursor = sql.executeQuery(query);
      for (int i = 0; cursor.next(); i++) {
        assertThat(model.scores(Row.of(cursor))).containsExactly(expected[i], within(1e-4));
      }
      assertThatThrownBy(() -> Rows.ofResultSet(cursor)).hasMessageContaining("0 rows");
      assertThatThrownBy(() -> Rows.ofResultSet(sql.executeQuery("select age, age from c")))
          .hasMessageContaining("Two columns are named \"AGE\"");
    }
  }

  @Test
  void everyTypeOfDateIsADate() {
    LocalDateTime time = LocalDateTime.of(2024, 3, 5, 14, 30);
    Instant instant = time.toInstant(ZoneOffset.UTC);
    Map<Object, LocalDateTime> meanings =
        Map.of(
            time,
            time,
            instant,
            time,
            java.util.Date.from(instant.plusSeconds(60)),
            time.plusMinutes(1),
            time.atZone(ZoneId.of("Asia/Tokyo")),
            time,
            time.atOffset(ZoneOffset.ofHours(-3)),
            time,
            Timestamp.valueOf(time),
            time,
            java.sql.Date.valueOf("2024-03-05"),
            time.with(LocalTime.MIDNIGHT),
            YearMonth.of(2024, 3),
            LocalDateTime.of(2024, 3, 1, 0, 0),
            Time.valueOf("14:30:00"),
            time.with(LocalDate.EPOCH),
            time.toLocalTime(),
            time.with(LocalDate.EPOCH));
    meanings.forEach((value, meaning) ->
        assertThat(Rows.ofRecords(List.of(Map.of("at", value))).record(0))
            .as("%s", value.getClass())
            .containsEntry("at", meaning));
  }

  @Test
  void anObjectOfAnotherTypeIsRefusedByEveryRoute() {
    Features features =
        Features.fit(
            Dataset.ofRecords(
                List.of(Map.of("c", "u", "y", "a"), Map.of("c", "v", "y", "b")), "y"));
    assertThat(features.apply(Map.of("c", Optional.of("v"))).row(0)).containsExactly(0, 1);
    for (Object value :
        List.of(new float[] {1}, List.of("u"), new Object(), Optional.of(new int[0]))) {
      assertThatThrownBy(() -> features.apply(Map.of("c", value)))
          .hasMessageContaining("The column \"c\" has a value of the type");
      assertThatThrownBy(() -> Rows.ofRecords(List.of(Map.of("c", value))))
          .hasMessageContaining("The column \"c\" has a value of the type");
    }
  }

  @Test
  void textsAreTakenAsTheyAre() {
    Dataset<Integer> data = Dataset.ofTexts(List.of("NA", "12", " 2024-01-01 "), List.of(1, 2, 1));
    assertThat(data.rows().schema().columns())
        .containsExactly(new Column("text", Column.Kind.TEXT));
    assertThat(data.rows().record(0)).containsEntry("text", "NA");
    assertThat(data.rows().subset(new int[] {2, 1}).subset(new int[] {1}).record(0))
        .containsEntry("text", "12");
    assertThatThrownBy(() -> Rows.ofTexts(Arrays.asList("a", null)))
        .hasMessageContaining("Text 1 is null");
  }
}
