package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.state.State;
import io.halfspace.table.TableStorage;
import java.util.Optional;

/**
 * A column of numbers: one feature, in which a gap becomes the weighted mean of the training rows.
 * If those had gaps, a second feature is 1 for a gap.
 */
final class NumberEncoder extends ColumnEncoder {
  static final String KIND = "number";

  private final double fill;
  private final boolean marksGaps;

  private NumberEncoder(Schema input, int column, double fill, boolean marksGaps) {
    super(input, column);
    Require.that(
        Double.isFinite(fill),
        "The mean of the column %s is %s; scale its values down",
        Text.quote(name()),
        fill);
    this.fill = fill;
    this.marksGaps = marksGaps;
  }

  static Encoder fit(Schema input, TableStorage table, int j, ColumnSummary summary) {
    if (Double.isNaN(summary.mean())) {
      return new LeftOut(input, j, LeftOut.NO_VALUES);
    } else if (table.columns().get(j).identifies()) {
      return new LeftOut(
          input, j, "it only numbers the rows; to use it, declare that it holds numbers");
    }
    return new NumberEncoder(input, j, summary.mean(), summary.marksGaps());
  }

  static Encoder restore(State saved, Schema input) {
    return new NumberEncoder(
        input,
        column(saved, input, Column.Kind.NUMBER),
        saved.number("fill"),
        flag(saved, "marksGaps"));
  }

  @Override
  State state() {
    return state(KIND).put("fill", fill).put("marksGaps", marksGaps);
  }

  @Override
  public int width() {
    return marksGaps ? 2 : 1;
  }

  @Override
  String featureName(int feature) {
    return feature == 0 ? name() : name() + MISSING;
  }

  @Override
  String describe(int unused) {
    return Text.format("number, gaps become %.6g%s", fill, marksGaps ? " and are marked" : "");
  }

  @Override
  int unscaled() {
    return 1;
  }

  @Override
  boolean copiesItsColumn() {
    return !marksGaps;
  }

  @Override
  void write(Cells cells, FeatureRow row) {
    double number = cells.number(column);
    row.set(0, Double.isNaN(number) ? fill : number);
    if (marksGaps && Double.isNaN(number)) {
      row.set(1, 1);
    }
  }

  /** Its one new feature is the mark of a gap. */
  @Override
  Optional<Grower> newGrower(Grower.Room room) {
    return Optional.of(
        new Grower() {
          private NumberEncoder now = NumberEncoder.this;

          @Override
          public void write(Cells cells, FeatureRow row) {
            if (!now.marksGaps && Double.isNaN(cells.number(column)) && room.admit(MISSING)) {
              now = new NumberEncoder(input(), column, fill, true);
            }
            now.write(cells, row);
          }

          @Override
          public Encoder encoder(int added) {
            return now;
          }
        });
  }
}
