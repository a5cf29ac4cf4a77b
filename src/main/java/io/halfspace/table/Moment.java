package io.halfspace.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import io.halfspace.internal.Unicode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The grammar of a date or time in a table, and what a cell means in each {@link DateOrder}: the
 * seconds since 1970 on the clock that the cell shows, whatever its zone. NaN where it means none.
 *
 * @param dayFirst the meaning if the day comes before the month
 * @param monthFirst the meaning if it comes after
 */
public record Moment(double dayFirst, double monthFirst) {
  /** The length of a day. */
  public static final int SECONDS_IN_A_DAY = 86_400;

  private static final Moment NONE = new Moment(Double.NaN, Double.NaN);
  private static final int LONGEST = 80;

  /** A year of two digits is one from 1950 to 2049, as spreadsheets take it. */
  private static final int FIRST_SHORT_YEAR = 1950;

  private static final Pattern TIME =
      Pattern.compile(
          "(?:^|t|,? | at )(\\d\\d?):([0-5]\\d)(?::([0-5]\\d(?:\\.\\d+)?))?(?: ?([ap])\\.?m\\.?)?"
              + " ?(?:z|utc|gmt)?(?:[-+]\\d\\d(?::?\\d\\d)?)?(?:\\[.+])?$");

  private static final Pattern WEEKDAY =
      Pattern.compile("^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ");

  /** The ways to write a day, as groups for the year, the month and the day of the month. */
  private static final List<Pattern> DAYS =
      Stream.of(
              "(?<y>\\d{4})([-/.])(?<m>\\d\\d?|[a-z]{3})\\2(?<d>\\d\\d?)",
              "(?<d>\\d\\d?)([-/]|\\. ?)(?<m>\\d\\d?)\\2(?<y>\\d{4})",
              "(?<d>\\d\\d?)/(?<m>\\d\\d?)/(?<y>\\d\\d)",
              "(?<d>\\d\\d)\\.(?<m>\\d\\d)\\.(?<y>\\d\\d)",
              "(?<d>\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<m>[a-z]{3,9})[.,]?[-/ ]?(?<y>\\d{4}|\\d\\d)",
              "(?<m>[a-z]{3,9})\\.?[- ](?:(?<d>\\d\\d?)(?:st|nd|rd|th)?,?[- ])?(?<y>\\d{4})",
              "(?<y>\\d{4})[年년] ?(?<m>\\d\\d?)[月월] ?(?<d>\\d\\d?)[日일]",
              "(?<y>(?:19|20)\\d\\d)(?:-|(?=\\d{4}))(?<m>\\d\\d)(?<d>\\d\\d)?")
          .map(Pattern::compile)
          .toList();

  /** Reads a cell. A time with no date is on the first day of 1970. */
  static Moment of(String cell) {
    if (cell.length() > LONGEST) {
      return NONE;
    }
    String text = Unicode.fold(cell);
    int colon = text.indexOf(':');
    Matcher time = TIME.matcher(text);
    boolean timed = colon >= 0 && time.find(Math.max(0, colon - " at 12".length()));
    double seconds = timed ? secondOfDay(time) : 0;
    int end = timed ? time.start() : text.length();
    if (end == 0) {
      return new Moment(seconds, seconds);
    }

    String day = text.substring(0, end);
    day = Character.isLetter(day.charAt(0)) ? WEEKDAY.matcher(day).replaceFirst("") : day;
    for (Pattern spelling : DAYS) {
      Matcher parts = spelling.matcher(day);
      if (parts.matches()) {
        return of(parts, seconds);
      }
    }
    return NONE;
  }

  private static Moment of(Matcher parts, double seconds) {
    String yearText = parts.group("y");
    String monthText = parts.group("m");
    String dayText = parts.group("d");
    int year = Integer.parseInt(yearText);
    if (yearText.length() == 2) {
      year = FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
    }
    boolean named = Character.isLetter(monthText.charAt(0));
    int month = named ? month(monthText) : Integer.parseInt(monthText);
    int day = dayText == null ? 1 : Integer.parseInt(dayText);
    double asWritten = midnight(year, month, day) + seconds;
    // Where dots stand between the numbers, the day always comes first.
    boolean eitherWay = !named && parts.start("d") == 0 && !parts.group().contains(".");
    return new Moment(asWritten, eitherWay ? midnight(year, day, month) + seconds : asWritten);
  }

  /** The number of a month from the start of its English name, or 0. */
  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, name, 0, name.length())) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static double midnight(int year, int month, int day) {
    return month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day)
        ? LocalDate.of(year, month, day).toEpochDay() * SECONDS_IN_A_DAY
        : Double.NaN;
  }

  private static double secondOfDay(Matcher time) {
    int hour = Integer.parseInt(time.group(1));
    String half = time.group(4);
    if (hour > (half == null ? 23 : 12)) {
      return Double.NaN;
    } else if (half != null) {
      hour = hour % 12 + (half.equals("p") ? 12 : 0);
    }
    double second = time.group(3) == null ? 0 : Decimals.parse(time.group(3));
    return 60 * (60 * hour + Integer.parseInt(time.group(2))) + second;
  }

  /** The date and time, to the second, that a meaning stands for. */
  public static LocalDateTime toDateTime(double seconds) {
    return LocalDateTime.ofEpochSecond((long) Math.floor(seconds), 0, ZoneOffset.UTC);
  }

  boolean isDate() {
    return !Double.isNaN(dayFirst) || !Double.isNaN(monthFirst);
  }

  /** The order without which this is no date. */
  Optional<DateOrder> order() {
    return Double.isNaN(dayFirst) == Double.isNaN(monthFirst)
        ? Optional.empty()
        : Optional.of(Double.isNaN(dayFirst) ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST);
  }

  /** Whether it is one date in one order, and another in the other. */
  boolean isInDoubt() {
    return Math.abs(dayFirst - monthFirst) > 0;
  }

  double seconds(DateOrder order) {
    return order == DateOrder.DAY_FIRST ? dayFirst : monthFirst;
  }

  /** What to say of a cell that is in doubt. */
  String doubt(String cell) {
    return Text.format(
        "%s may be %s or %s; write it so, or for a file say which with CsvOptions.withDayFirst() or withMonthFirst()",
        Text.quote(cell), toDateTime(dayFirst).toLocalDate(), toDateTime(monthFirst).toLocalDate());
  }
}
