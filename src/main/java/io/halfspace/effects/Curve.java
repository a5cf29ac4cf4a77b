package io.halfspace.effects;

import io.halfspace.internal.Text;
import io.halfspace.internal.TextTable;
import java.util.List;

/** The effect of one column at each of some values. Immutable. Print it for a table. */
public final class Curve {
  private final String column;
  private final List<Object> values;
  private final double[] effects;
  private final boolean ofNumbers;

  Curve(String column, List<Object> values, boolean ofNumbers, double[] effects) {
    this.column = column;
    this.values = values;
    this.ofNumbers = ofNumbers;
    this.effects = effects;
  }

  /** The name of the column. */
  public String column() {
    return column;
  }

  /** The values of a column of numbers: quantiles of the rows, rising. Otherwise empty. */
  public double[] numbers() {
    return ofNumbers
        ? values.stream().mapToDouble(value -> (Double) value).toArray()
        : new double[0];
  }

  /** The values of a column of categories, the commonest first. Otherwise empty. */
  public List<String> categories() {
    return ofNumbers ? List.of() : values.stream().map(String::valueOf).toList();
  }

  /** The effect at each of the numbers or categories. */
  public double[] effects() {
    return effects.clone();
  }

  @Override
  public String toString() {
    TextTable table = new TextTable().add(column, "Effect");
    for (int k = 0; k < effects.length; k++) {
      table.add(values.get(k), Text.format("%+.3f", effects[k]));
    }
    return table.toString();
  }
}
