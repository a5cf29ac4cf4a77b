package io.halfspace.table;

import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * How to read the cells of a column: which are gaps, and what {@code 1,234} and {@code 03/04/2024}
 * mean. A model keeps the rules of each training column, and reads later cells by them. Immutable.
 */
public final class CellRules {
  private static final Set<String> USUAL_GAPS =
      Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "?", "NaN", "nan", "NULL", "null", "\\N");

  private static final Set<String> USUAL_IN_ANY_CASE =
      USUAL_GAPS.stream()
          .collect(Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));

  /** The rules of a file about which the caller has said nothing. */
  public static final CellRules USUAL =
      new CellRules(USUAL_GAPS, Optional.empty(), Optional.empty());

  /** The rules of values given in code, where null is the gap, and "NA" may be North America. */
  static final CellRules LITERAL = USUAL.withGaps(List.of());

  private final Set<String> gaps;
  private final double[] numericGaps;
  private final Optional<DecimalMark> mark;
  private final Optional<DateOrder> order;

  private CellRules(Set<String> gaps, Optional<DecimalMark> mark, Optional<DateOrder> order) {
    this.gaps = gaps;
    this.mark = mark;
    this.order = order;
    numericGaps =
        gaps == USUAL_GAPS
            ? new double[0]
            : gaps.stream()
                .mapToDouble(mark.orElse(DecimalMark.POINT)::parse)
                .filter(Double::isFinite)
                .toArray();
  }

  /** These rules with the empty cell and the given ones as the gaps. */
  public CellRules withGaps(Collection<String> cells) {
    Set<String> all = new HashSet<>(List.of(""));
    cells.forEach(cell -> all.add(Spelling.clean(cell)));
    return new CellRules(all, mark, order);
  }

  /** These rules with a decimal mark. */
  public CellRules with(DecimalMark newMark) {
    return new CellRules(gaps, Optional.of(newMark), order);
  }

  /** These rules with an order of day and month. */
  public CellRules with(DateOrder newOrder) {
    return new CellRules(gaps, mark, Optional.of(newOrder));
  }

  /** These rules, but with any mark or order that the others name. */
  CellRules overriddenBy(CellRules others) {
    return others.mark.isEmpty() && others.order.isEmpty()
        ? this
        : new CellRules(gaps, others.mark.or(() -> mark), others.order.or(() -> order));
  }

  /** The gaps, sorted, unless they are the usual ones. */
  public Optional<List<String>> namedGaps() {
    return namesGaps() ? Optional.of(gaps.stream().sorted().toList()) : Optional.empty();
  }

  boolean namesGaps() {
    return gaps != USUAL_GAPS;
  }

  /** The decimal mark, if it is known. */
  public Optional<DecimalMark> mark() {
    return mark;
  }

  /** The order of day and month, if it is known. */
  public Optional<DateOrder> order() {
    return order;
  }

  /** Whether a cell of categories or text is a gap. */
  public boolean isGap(String cell) {
    return gaps.contains(cell);
  }

  /** Whether some number is a gap. */
  public boolean hasNumericGaps() {
    return numericGaps.length > 0;
  }

  /** Whether a number is a gap, such as −999, however it was written. */
  boolean isGap(double number) {
    for (double gap : numericGaps) {
      if (number == gap) {
        return true;
      }
    }
    return false;
  }

  /** Among numbers or dates the usual gaps can mean nothing else, so they count in any case. */
  boolean isGapAmongNumbers(String cell) {
    return isGap(cell) || USUAL_IN_ANY_CASE.contains(cell);
  }

  /**
   * The number, or the seconds of the date, that a value of a map or a cell of a file stands for.
   *
   * @param column the column's name, for messages
   * @return NaN for a gap
   */
  public double read(Object value, Kind kind, String column) {
    if (kind == Kind.NUMBER
        && Spelling.unwrap(value) instanceof Number given
        && !Double.isInfinite(given.doubleValue())) {
      return orGap(given.doubleValue());
    }
    String cell = Spelling.text(value, column);
    if (isGapAmongNumbers(cell)) {
      return Double.NaN;
    }
    double number = kind == Kind.NUMBER ? number(cell) : date(cell, column);
    if (Double.isNaN(number)) {
      throw Require.failure(
          "The column %s held %s in training, but is now %s; give a %s, or a gap",
          Text.quote(column),
          kind == Kind.NUMBER ? "numbers" : "dates",
          Text.quote(cell),
          kind == Kind.NUMBER ? "finite number such as 1.5" : "date such as 2024-03-31");
    }
    return kind == Kind.NUMBER ? orGap(number) : number;
  }

  /** The number, or NaN if it is a gap. */
  public double orGap(double number) {
    return isGap(number) ? Double.NaN : number;
  }

  /** A cell that only the other mark can read is taken too. With no mark known, 1,234 is not. */
  private double number(String cell) {
    DecimalMark expected = mark.orElse(DecimalMark.POINT);
    double number = expected.parse(cell);
    if (Double.isNaN(number)) {
      return expected.other().parse(cell);
    }
    boolean inDoubt =
        mark.isEmpty() && cell.contains(",") && !Double.isNaN(DecimalMark.COMMA.parse(cell));
    return inDoubt ? Double.NaN : number;
  }

  private double date(String cell, String column) {
    Moment moment = Moment.of(cell);
    if (moment.isInDoubt() && order.isEmpty()) {
      throw Require.failure("In the column %s, %s", Text.quote(column), moment.doubt(cell));
    }
    return moment.seconds(moment.order().or(() -> order).orElse(DateOrder.DAY_FIRST));
  }
}
