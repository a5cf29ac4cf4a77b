package io.halfspace.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** The distinct cells of a column, read as dates. */
final class DateColumn {
  /** With more other cells than this, the dates are some categories among others. */
  private static final double MOST_STRAYS = 0.1;

  private final Source source;

  /** By place in the survey; null for a gap. */
  private final Moment[] moments;

  private DateColumn(Source source, Moment[] moments) {
    this.source = source;
    this.moments = moments;
  }

  /** The dates of a column; null if it is not declared to hold dates, and does not look so. */
  static DateColumn of(Survey survey, Source source, boolean declared) {
    Moment[] moments = new Moment[survey.places()];
    long dates = 0;
    long strays = 0;
    for (Survey.Value value : survey.values()) {
      if (!source.rules().isGapAmongNumbers(value.text)) {
        moments[value.place] = Moment.of(value.text);
        // 20240331 is a date only when the caller says so.
        boolean date = moments[value.place].isDate() && !Decimals.isNumeral(value.text);
        dates += date ? value.count : 0;
        strays += date ? 0 : value.count;
      }
      if (!declared && strays > MOST_STRAYS * survey.size()) {
        return null;
      }
    }
    return declared || strays < MOST_STRAYS * dates ? new DateColumn(source, moments) : null;
  }

  /** The order that the first telling cell shows. */
  Optional<DateOrder> order() {
    return Arrays.stream(moments)
        .filter(Objects::nonNull)
        .flatMap(moment -> moment.order().stream())
        .findFirst();
  }

  /** What is wrong with a cell if the column has this order, with the remedy; null if nothing. */
  String fault(Survey.Value value, Optional<DateOrder> order, String column) {
    Moment moment = moments[value.place];
    if (moment == null) {
      return null;
    } else if (!moment.isDate()) {
      return Text.format(
          "%s is not a date, but the column holds dates; correct or empty the cell, or %s",
          Text.quote(value.text),
          source.howToDeclareGap(value.text) + source.howToDeclareCategories(column));
    } else if (order.isEmpty() && moment.isInDoubt()) {
      return moment.doubt(value.text);
    } else if (Double.isNaN(seconds(value.place, order))) {
      return Text.format(
          "%s does not have the %s first, as the column has; write all its dates alike",
          Text.quote(value.text), order.get() == DateOrder.DAY_FIRST ? "day" : "month");
    }
    return null;
  }

  /** What the cell at a place of the survey means; NaN for a gap. */
  double seconds(int place, Optional<DateOrder> order) {
    return moments[place] == null
        ? Double.NaN
        : moments[place].seconds(order.orElse(DateOrder.DAY_FIRST));
  }
}
