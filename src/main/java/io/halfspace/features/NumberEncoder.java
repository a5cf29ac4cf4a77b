package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;

/** A column of numbers: one feature. A gap becomes the weighted mean of the training rows. */
final class NumberEncoder extends ColumnEncoder {
  static final String KIND = "number";

  private final double fill;

  private NumberEncoder(Schema input, int column, double fill) {
    super(input, column);
    Require.that(
        Double.isFinite(fill),
        "The mean of the column %s is %s; scale its values down",
        Text.quote(name()),
        fill);
    this.fill = fill;
  }

  /** The encoder of a column with this mean, which is NaN if it has only gaps. */
  static Encoder of(Schema input, int column, double mean) {
    return Double.isNaN(mean)
        ? new LeftOut(input, column, LeftOut.NO_VALUES)
        : new NumberEncoder(input, column, mean);
  }

  static Encoder restore(State saved, Schema input) {
    return new NumberEncoder(input, column(saved, input, Column.Kind.NUMBER), saved.number("fill"));
  }

  @Override
  State state() {
    return state(KIND).put("fill", fill);
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  String featureName(int feature) {
    return name();
  }

  @Override
  String describe(int unused) {
    return Text.format("number, gaps become %.6g", fill);
  }

  @Override
  boolean isScaled() {
    return false;
  }

  @Override
  boolean copiesItsColumn() {
    return true;
  }

  @Override
  void write(Cells cells, FeatureRow row) {
    double number = cells.number(column);
    row.set(0, Double.isNaN(number) ? fill : number);
  }
}
