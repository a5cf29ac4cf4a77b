package io.halfspace.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("once")
class MomentTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy-MM-dd'T'HH:mm:ss",
        "yyyy-MM-dd HH:mm:ss'.000'",
        "yyyy-MM-dd'T'HH:mm:ss'+05:30[Asia/Kolkata]'",
        "yyyy-MM-dd HH:mm:ss 'UTC'",
        "yyyy-MM-dd'T'HH:mm'Z'",
        "yyyy/M/d H:mm",
        "yyyy.MM.dd",
        "yyyyMMdd",
        "yyyy'年'M'月'd'日'",
        "d/M/yyyy",
        "dd-MM-yyyy HH:mm",
        "d/M/yy",
        "d.M.yyyy",
        "dd.MM.yy, HH:mm",
        "M/d/yyyy h:mm:ss a",
        "MM/dd/yy",
        "d-MMM-yy",
        "d MMMM yyyy",
        "ddMMMyyyy",
        "MMM d, yyyy",
        "EEEE, MMMM d, yyyy 'at' h:mm a",
        "EEE, d MMM yyyy HH:mm:ss 'GMT'",
        "MMM-yyyy",
        "yyyy-MM"
      })
  void readsWhatTheJdkFormats(String pattern) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
    DateOrder order = pattern.matches("M+/.*") ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST;
    SplittableRandom random = new SplittableRandom(1);
    for (int k = 0; k < 200; k++) {
      LocalDateTime time =
          LocalDateTime.of(1950, 1, 1, 0, 0).plusSeconds(random.nextLong(3_150_000_000L));
      time = pattern.contains("ss") ? time : time.withSecond(0);
      time = pattern.contains("mm") ? time : time.with(LocalTime.MIDNIGHT);
      time = pattern.contains("d") ? time : time.withDayOfMonth(1);
      String cell = format.format(time);
      assertThat(Moment.of(cell).seconds(order))
          .as(cell)
          .isEqualTo(time.toEpochSecond(ZoneOffset.UTC));
    }
  }

  @Test
  void aTimeAloneIsOnTheFirstDay() {
    assertThat(Moment.of("12:30 am").dayFirst()).isEqualTo(1800);
    assertThat(Moment.of("13:00:01.5").dayFirst()).isEqualTo(13 * 3600 + 1.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2023-02-29",
        "31/31/2024",
        "1.2.10",
        "10-12-14",
        "1 2 2024",
        "2024-01-01 25:00",
        "13:00 pm",
        "16:9",
        "5 Mars 2024",
        "1234-05",
        "May"
      })
  void knowsWhatIsNoDate(String cell) {
    assertThat(Moment.of(cell).isDate()).isFalse();
  }
}
