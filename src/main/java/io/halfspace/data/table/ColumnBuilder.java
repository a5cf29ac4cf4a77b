package io.halfspace.data.table;

import io.halfspace.data.Column;
import io.halfspace.internal.Decimals;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/**
 * One column while its cells arrive. For as long as they are plain numbers it parses them at once.
 * From the first other cell on, the rows hold places in a {@link Survey} of the distinct cells.
 */
final class ColumnBuilder {

  private final String name;
  private final Optional<Column.Kind> declared;
  private final Source source;
  private final List<double[]> rows;
  private final int place;
  private final boolean gapsMayBeNumbers;
  private final Numerals numerals;

  /** The decimal mark of the plain numbers: the point, until a cell has a comma. */
  private DecimalMark mark;

  private boolean markSeen;
  private boolean markCertain;

  /** Null while the cells are plain numbers. */
  private Survey survey;

  private Column.Kind kind = Column.Kind.NUMBER;

  /** A column that fills one place of the rows. */
  ColumnBuilder(
      String name, Optional<Column.Kind> declared, Source source, List<double[]> rows, int place) {
    this.name = name;
    this.declared = declared;
    this.source = source;
    this.rows = rows;
    this.place = place;
    numerals = new Numerals(source);
    gapsMayBeNumbers = !source.gaps().equals(Spelling.GAPS);
    mark = source.decimalMark().orElse(DecimalMark.POINT);
    markCertain = source.decimalMark().isPresent();
    survey = declared.orElse(kind) == kind ? null : new Survey(name, source);
  }

  /** What the last row holds for this cell of cleaned UTF-8. */
  double add(byte[] text, int from, int to) {
    if (survey == null) {
      double number = Decimals.parse(text, from, to, mark.symbol());
      if ((gapsMayBeNumbers || !Double.isFinite(number))
          && source.gaps().contains(new String(text, from, to - from, StandardCharsets.UTF_8))) {
        return Double.NaN;
      }
      if (!markCertain) {
        number = lookForMark(number, text, from, to);
      }
      if (Double.isFinite(number)) {
        numerals.note(rows.size() - 1, text, from, to);
        return number;
      }
      startSurvey(rows.size() - 1);
    }
    return survey.add(text, from, to, rows.size() - 1);
  }

  /** The cell's number, for which the column may go over to the decimal comma. */
  private double lookForMark(double withMark, byte[] text, int from, int to) {
    DecimalMark tried = Double.isNaN(withMark) && !markSeen ? DecimalMark.COMMA : mark;
    double number = tried == mark ? withMark : Decimals.parse(text, from, to, tried.symbol());
    for (int at = from; at < to; at++) {
      if (text[at] == tried.symbol() && !Double.isNaN(number)) {
        int first = text[from] == '-' || text[from] == '+' ? from + 1 : from;
        boolean mayBeThousands =
            to - at == 4 && at > first && at - first <= 3 && text[first] != '0';
        mark = tried;
        markSeen = true;
        markCertain = !mayBeThousands;
      }
    }
    return number;
  }

  private void startSurvey(int filledRows) {
    survey = new Survey(name, source);
    for (int row = 0; row < filledRows; row++) {
      double[] cells = rows.get(row);
      byte[] text = numerals.next(cells[place], mark);
      cells[place] = survey.add(text, 0, text.length, row);
    }
  }

  /** Settles the kind, once all cells are there. */
  Column column() {
    kind = survey == null ? kind : declared.orElseGet(survey::kind);
    return new Column(name, kind);
  }

  /** The decimal mark, if the caller named it or the column's own numbers show it. */
  Optional<DecimalMark> ownMark() {
    if (survey == null) {
      return markCertain ? Optional.of(mark) : Optional.empty();
    }
    return kind == Column.Kind.NUMBER ? source.decimalMark().or(survey::mark) : Optional.empty();
  }

  /**
   * Turns the places of a column of numbers into the numbers.
   *
   * @param tableMark the decimal mark of the other columns, if they agree on one
   * @return the distinct cells; null for a column of numbers
   */
  String[] finish(Optional<DecimalMark> tableMark) {
    if (kind != Column.Kind.NUMBER) {
      return survey.texts();
    }
    Optional<DecimalMark> known = ownMark().or(() -> tableMark);
    if (survey == null) {
      boolean pointByDefault = mark == DecimalMark.POINT && !source.suggestsDecimalComma();
      if (!markSeen || known.map(mark::equals).orElse(pointByDefault)) {
        return null;
      }
      startSurvey(rows.size());
    }
    if (known.isEmpty()) {
      survey.checkNoMarkInDoubt();
    }
    double[] numbers = survey.numbers(known.orElse(DecimalMark.POINT));
    for (double[] row : rows) {
      row[place] = Double.isNaN(row[place]) ? Double.NaN : numbers[(int) row[place]];
    }
    return null;
  }
}
