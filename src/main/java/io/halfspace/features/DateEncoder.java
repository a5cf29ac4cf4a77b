package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.table.Moment;
import io.halfspace.table.TableStorage;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A column of dates and times. The first feature is the trend: the days from the mean of the
 * training rows, held within their range. Indicators follow for the month, the weekday and the
 * hour, as far as those vary in training, and for a gap.
 */
final class DateEncoder extends ColumnEncoder {
  static final String KIND = "date";

  /** Something that comes round again. */
  private enum Cycle {
    MONTH(ChronoField.MONTH_OF_YEAR, place -> Month.of(place + 1).name()),
    WEEKDAY(ChronoField.DAY_OF_WEEK, place -> DayOfWeek.of(place + 1).name()),
    HOUR(ChronoField.HOUR_OF_DAY, String::valueOf);

    private final ChronoField field;
    private final IntFunction<String> names;

    Cycle(ChronoField field, IntFunction<String> names) {
      this.field = field;
      this.names = names;
    }

    int length() {
      return (int) (field.range().getMaximum() - field.range().getMinimum() + 1);
    }

    int place(LocalDateTime time) {
      return (int) (time.get(field) - field.range().getMinimum());
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final double first;
  private final double mean;
  private final double last;
  private final List<Cycle> cycles;
  private final boolean marksGaps;
  private final List<String> names = new ArrayList<>();

  private DateEncoder(
      Schema input,
      int column,
      double first,
      double mean,
      double last,
      List<Cycle> cycles,
      boolean marksGaps) {
    super(input, column);
    Require.that(
        first <= last && Double.isFinite(last - first + mean),
        "the column %s has no range of dates",
        Text.quote(name()));
    this.first = first;
    this.mean = mean;
    this.last = last;
    this.cycles = cycles;
    this.marksGaps = marksGaps;
    names.add(name());
    for (Cycle cycle : cycles) {
      for (int place = 0; place < cycle.length(); place++) {
        names.add(name() + " " + cycle + "=" + cycle.names.apply(place).toLowerCase(Locale.ROOT));
      }
    }
    if (marksGaps) {
      names.add(name() + MISSING);
    }
  }

  static Encoder fit(
      Schema input, TableStorage table, int j, ColumnSummary summary, Copies copies) {
    double[] seconds =
        IntStream.range(0, table.size())
            .filter(i -> copies.of(i) > 0)
            .mapToDouble(i -> table.cells(i)[j])
            .filter(Double::isFinite)
            .toArray();
    if (seconds.length == 0) {
      return new LeftOut(input, j, LeftOut.NO_VALUES);
    }
    DoubleSummaryStatistics range = Arrays.stream(seconds).summaryStatistics();
    List<Cycle> varying =
        Arrays.stream(Cycle.values()).filter(cycle -> varies(cycle, seconds)).toList();
    return new DateEncoder(
        input, j, range.getMin(), summary.mean(), range.getMax(), varying, summary.marksGaps());
  }

  /** For a stream: every cycle, and no trend, which the bias follows by itself. */
  static Encoder open(Schema input, int j, double seconds) {
    return new DateEncoder(input, j, seconds, seconds, seconds, List.of(Cycle.values()), true);
  }

  private static boolean varies(Cycle cycle, double[] seconds) {
    int place = cycle.place(Moment.toDateTime(seconds[0]));
    return Arrays.stream(seconds).anyMatch(other -> cycle.place(Moment.toDateTime(other)) != place);
  }

  static Encoder restore(State saved, Schema input) {
    return new DateEncoder(
        input,
        column(saved, input, Column.Kind.DATE),
        saved.number("first"),
        saved.number("mean"),
        saved.number("last"),
        Arrays.stream(Cycle.values()).filter(cycle -> saved.flag(cycle.toString())).toList(),
        saved.flag("marksGaps"));
  }

  @Override
  State state() {
    State state = state(KIND).put("first", first).put("mean", mean).put("last", last);
    for (Cycle cycle : Cycle.values()) {
      state.put(cycle.toString(), cycles.contains(cycle));
    }
    return state.put("marksGaps", marksGaps);
  }

  @Override
  public int width() {
    return names.size();
  }

  @Override
  String featureName(int feature) {
    return names.get(feature);
  }

  @Override
  String describe(int unused) {
    return "dates, as a trend"
        + cycles.stream().map(cycle -> ", the " + cycle).collect(Collectors.joining())
        + (marksGaps ? "; gaps are marked" : "");
  }

  @Override
  int unscaled() {
    return 1;
  }

  @Override
  double nonZeros() {
    return 1 + cycles.size();
  }

  @Override
  void write(Cells cells, FeatureRow row) {
    double seconds = cells.number(column);
    if (Double.isNaN(seconds)) {
      if (marksGaps) {
        row.set(width() - 1, 1);
      }
      return;
    }
    // Rows to predict are mostly later than all of training, and no trend goes on for ever.
    row.set(0, (Math.max(first, Math.min(last, seconds)) - mean) / Moment.SECONDS_IN_A_DAY);
    LocalDateTime time = Moment.toDateTime(seconds);
    int start = 1;
    for (Cycle cycle : cycles) {
      row.set(start + cycle.place(time), 1);
      start += cycle.length();
    }
  }
}
