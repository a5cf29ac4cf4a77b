package io.halfspace.table;

import io.halfspace.internal.Decimals;
import io.halfspace.internal.Text;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;

/** Parses a column's cells as they arrive, for as long as they are numbers in one style. */
final class NumberReader {
  /** What {@link #read} gives for a cell that ends the numbers. */
  static final double MISFIT = Double.POSITIVE_INFINITY;

  private final Source source;
  private final CellRules rules;
  private final Numerals numerals = new Numerals();

  /** The point, until a cell shows otherwise. */
  private DecimalMark mark;

  private boolean markKnown;

  /** Whether a cell has come that is one number with a point, and another with a comma. */
  private boolean doubted;

  private int unit;
  private String firstWithUnit;

  NumberReader(Source source, Optional<DecimalMark> known) {
    this.source = source;
    rules = source.rules();
    mark = known.orElse(DecimalMark.POINT);
    markKnown = known.isPresent();
  }

  /** The number of a later row's cell of cleaned UTF-8, NaN for a gap, or {@link #MISFIT}. */
  double read(int row, byte[] text, int from, int to) {
    double number = Decimals.parse(text, from, to, mark.symbol());
    boolean bare = Double.isFinite(number);
    number = bare ? number : mark.parseDressed(text, from, to);
    if (!markKnown && hasMark(text, from, to)) {
      number = lookForMark(number, text, from, to);
    }
    if (Double.isNaN(number)
        ? rules.isGapAmongNumbers(string(text, from, to))
        : rules.isGap(number)) {
      number = Double.NaN;
    } else if (Double.isNaN(number) || (number != 0 && !hasUnit(bare, text, from, to))) {
      return MISFIT;
    }
    if (from < to && (!bare || Double.isNaN(number) || !Numerals.isShortest(text, from, to))) {
      numerals.keep(row, text, from, to, source);
    }
    return number;
  }

  private static boolean hasMark(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      if (text[at] == '.' || text[at] == ',') {
        return true;
      }
    }
    return false;
  }

  /** A cell that only one mark can read settles the mark, unless earlier cells were misread. */
  private double lookForMark(double withPoint, byte[] text, int from, int to) {
    double withComma = DecimalMark.COMMA.parse(text, from, to);
    if (Double.isNaN(withComma)) {
      markKnown = !Double.isNaN(withPoint);
    } else if (!Double.isNaN(withPoint)) {
      doubted = true;
    } else if (!doubted) {
      mark = DecimalMark.COMMA;
      markKnown = true;
      return withComma;
    }
    return withPoint;
  }

  /** Whether a number has the unit of the first. Zero is zero in any unit, and is not asked. */
  private boolean hasUnit(boolean bare, byte[] text, int from, int to) {
    int own = bare ? 0 : DecimalMark.unit(text, from, to);
    if (firstWithUnit == null) {
      unit = own;
      firstWithUnit = string(text, from, to);
    }
    return own == unit;
  }

  private static String string(byte[] text, int from, int to) {
    return new String(text, from, to - from, StandardCharsets.UTF_8);
  }

  /** The decimal mark, if the caller named it or a cell has shown it. */
  Optional<DecimalMark> mark() {
    return markKnown ? Optional.of(mark) : Optional.empty();
  }

  /** Whether some cells were read with a decimal point although nothing has shown it. */
  boolean isInDoubt() {
    return !markKnown && doubted;
  }

  /** Gives each row's cell as it was written, given the numbers that were read. */
  IntFunction<String> cells(List<double[]> rows, int place) {
    Numerals written = numerals; // the table outlives this reader and its source
    DecimalMark used = mark;
    return row -> written.get(row, rows.get(row)[place], used);
  }

  /** Why a cell was a misfit, with the remedy. */
  String fault(String cell, String column) {
    if (!DecimalMark.isNumber(cell)) {
      return Text.format(
          "%s is not a number, but the column holds numbers; correct or empty the cell, or %s",
          Text.quote(cell), source.howToDeclareGap(cell) + source.howToDeclareCategories(column));
    }
    return Double.isNaN(mark.parse(cell))
        ? Text.format(
            "%s does not fit the column's decimal %s; write all its numbers alike",
            Text.quote(cell), mark.name().toLowerCase(Locale.ROOT))
        : Text.format(
            "%s has another unit than %s; write all the column's numbers in one unit",
            Text.quote(cell), Text.quote(firstWithUnit));
  }
}
