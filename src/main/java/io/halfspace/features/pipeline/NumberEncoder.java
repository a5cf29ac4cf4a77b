package io.halfspace.features.pipeline;

import io.halfspace.data.table.DecimalMark;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;

/**
 * A column of numbers: one feature.
 *
 * @param column the column's name
 * @param fill what a gap becomes: the weighted mean of the training rows
 */
public record NumberEncoder(String column, double fill) implements ColumnEncoder {
  /** Checks the fill. */
  public NumberEncoder {
    Require.that(
        Double.isFinite(fill),
        "The mean of the column %s is %s; scale its values down",
        Text.quote(column),
        fill);
  }

  @Override
  public int width() {
    return 1;
  }

  @Override
  public String featureName(int feature) {
    return column;
  }

  @Override
  public String describe() {
    return Text.format("number, gaps become %.6g", fill);
  }

  @Override
  public void encode(String text, FeatureRow row) {
    // Without its column, 1,234 does not show what the comma means.
    double number =
        text.contains(",") && !text.contains(".") ? Double.NaN : DecimalMark.POINT.parse(text);
    if (Double.isNaN(number)) {
      throw notANumber(Text.quote(text));
    }
    row.set(0, number);
  }

  @Override
  public void encode(double number, FeatureRow row) {
    if (Double.isInfinite(number)) {
      throw notANumber(number);
    }
    row.set(0, number);
  }

  @Override
  public void encodeGap(FeatureRow row) {
    row.set(0, fill);
  }

  private IllegalArgumentException notANumber(Object value) {
    return Require.failure(
        "The column %s held numbers in training, but is now %s; give a finite number such as 1.5, or a gap",
        Text.quote(column), value);
  }
}
