package io.halfspace.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * One column while its cells arrive. For as long as they are numbers, the rows hold those. From the
 * first other cell on, the rows hold places in a {@link Survey} of the distinct cells.
 */
final class ColumnBuilder {
  private final String name;
  private final Optional<Kind> declared;
  private final Source source;
  private final List<double[]> rows;
  private int place;

  private NumberReader numbers;

  /** Null while the cells are numbers. */
  private Survey survey;

  /** The cells, if they were given as numbers; a long code has more digits than its double. */
  private IntFunction<String> given;

  private Kind kind = Kind.NUMBER;
  private DateColumn dates;

  /** The first cell that does not fit the kind, and why. */
  private int faultyRow;

  private String fault;

  /** A column that fills one place of the rows. */
  ColumnBuilder(
      String name, Optional<Kind> declared, Source source, List<double[]> rows, int place) {
    this.name = name;
    this.declared = declared;
    this.source = source;
    this.rows = rows;
    this.place = place;
    numbers = new NumberReader(source, source.rules().mark());
    survey = declared.orElse(kind) == kind ? null : new Survey(source);
  }

  /** What a row holds for this cell of cleaned UTF-8. Rows come in order. */
  double add(int row, byte[] text, int from, int to) {
    if (survey != null) {
      return survey.add(text, from, to);
    }
    double number = numbers.read(row, text, from, to);
    if (number != NumberReader.MISFIT) {
      return number;
    }
    String cell = new String(text, from, to - from, StandardCharsets.UTF_8);
    if (numbers.isInDoubt()
        && Double.isNaN(DecimalMark.POINT.parse(cell))
        && DecimalMark.isNumber(cell)) {
      readAgainWithComma(row);
    } else {
      surveyForFault(row, row, numbers.fault(cell, name));
    }
    return add(row, text, from, to);
  }

  private void readAgainWithComma(int filledRows) {
    IntFunction<String> written = numbers.cells(rows, place);
    numbers = new NumberReader(source, Optional.of(DecimalMark.COMMA));
    addAgain(written, filledRows);
  }

  private void surveyForFault(int filledRows, int row, String message) {
    faultyRow = row;
    fault = message;
    survey = new Survey(source);
    addAgain(numbers.cells(rows, place), filledRows);
  }

  private void addAgain(IntFunction<String> written, int filledRows) {
    for (int row = 0; row < filledRows; row++) {
      byte[] text = written.apply(row).getBytes(StandardCharsets.UTF_8);
      rows.get(row)[place] = add(row, text, 0, text.length);
    }
  }

  /** Takes the spelling of the cells from numbers given in code. */
  void spellAs(List<Object> values) {
    String column = name;
    given = row -> Spelling.text(values.get(row), column);
  }

  /** Hears that the first column has gone. */
  void moveLeft() {
    place--;
  }

  /** Settles the kind, once all cells are there. */
  void judge() {
    if (survey != null) {
      dates =
          declared.orElse(Kind.DATE) == Kind.DATE
              ? DateColumn.of(survey, source, declared.isPresent())
              : null;
      kind =
          declared.orElseGet(
              () -> dates != null ? Kind.DATE : survey.kind(Identifiers.isName(name)));
      fault = kind == Kind.NUMBER ? fault : null;
    }
  }

  /** The decimal mark that the column's own numbers show. */
  Optional<DecimalMark> mark() {
    return kind == Kind.NUMBER ? numbers.mark() : Optional.empty();
  }

  /** The order of day and month that the column's own dates show. */
  Optional<DateOrder> order() {
    return dates == null ? Optional.empty() : dates.order();
  }

  /**
   * The finished column.
   *
   * @param table the caller's rules, with any mark and order on which the columns agree
   * @param strict whether to refuse a faulty column now; if not, it stays text for a model to read
   * @param alone whether it is the only column, and so is meant to be learned from
   */
  TableColumn finish(CellRules table, boolean strict, boolean alone) {
    CellRules rules = source.rules();
    boolean settled = true;
    if (kind == Kind.DATE) {
      Optional<DateOrder> order = rules.order().or(this::order).or(table::order);
      rules = order.map(rules::with).orElse(rules);
      settleDates(order);
    } else if (survey == null) {
      Optional<DecimalMark> mark = mark().or(table::mark);
      settled = mark.isPresent() || !numbers.isInDoubt();
      if (!settled) {
        assumePoint();
        mark = Optional.of(DecimalMark.POINT);
      } else if (numbers.isInDoubt() && mark.get() == DecimalMark.COMMA) {
        readAgainWithComma(rows.size());
      }
      rules = mark.map(rules::with).orElse(rules);
    }
    if (fault != null) {
      IllegalArgumentException error = source.error(faultyRow, name, "%s", fault);
      if (strict) {
        throw error;
      }
      return new TableColumn(
          name,
          Kind.CATEGORY,
          source.rules(),
          false,
          survey.cells(),
          Optional.of(error.getMessage()),
          false);
    }
    boolean identifies =
        !alone && declared.isEmpty() && survey == null && Identifiers.count(name, rows, place);
    IntFunction<String> written =
        survey != null ? survey.cells() : given != null ? given : numbers.cells(rows, place);
    return new TableColumn(name, kind, rules, settled, written, Optional.empty(), identifies);
  }

  /** Finds fault with a cell whose mark may set off decimals or thousands. */
  private void assumePoint() {
    IntFunction<String> written = numbers.cells(rows, place);
    for (int row = 0; row < rows.size(); row++) {
      String cell = written.apply(row);
      double withPoint = rows.get(row)[place];
      if (!source.assumesDecimalPoint(cell)
          && Math.abs(withPoint - DecimalMark.COMMA.parse(cell)) > 0) {
        surveyForFault(
            rows.size(),
            row,
            Text.format(
                "%s may be %s or %s; say which with CsvOptions.withDecimalPoint() or withDecimalComma()",
                Text.quote(cell),
                Decimals.format(withPoint),
                Decimals.format(DecimalMark.COMMA.parse(cell))));
        return;
      }
    }
  }

  /** Turns the places in the rows into seconds, unless a cell is at fault. */
  private void settleDates(Optional<DateOrder> order) {
    for (Survey.Value value : survey.values()) {
      fault = dates.fault(value, order, name);
      if (fault != null) {
        faultyRow = value.firstRow;
        return;
      }
    }
    for (double[] row : rows) {
      row[place] = Double.isNaN(row[place]) ? Double.NaN : dates.seconds((int) row[place], order);
    }
  }

  /** Whether the column could be the names that R and pandas give to rows. */
  boolean mayNameRows() {
    return survey == null
        ? rows.stream().allMatch(row -> row[place] == Math.rint(row[place]))
        : survey.values().size() == rows.size();
  }
}
