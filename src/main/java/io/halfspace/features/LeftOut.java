package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Schema;
import io.halfspace.state.State;

/** A column that gives no features, and that later rows need not have. */
final class LeftOut extends ColumnEncoder {
  static final String KIND = "left-out";
  static final String NO_VALUES = "it has no values";

  private final String reason;

  LeftOut(Schema input, int column, String reason) {
    super(input, column);
    this.reason = reason;
  }

  static Encoder restore(State saved, Schema input) {
    return new LeftOut(input, column(saved, input, Column.Kind.values()), saved.text("reason"));
  }

  @Override
  State state() {
    return state(KIND).put("reason", reason);
  }

  @Override
  public int width() {
    return 0;
  }

  @Override
  String featureName(int feature) {
    throw new IndexOutOfBoundsException(feature);
  }

  @Override
  String describe(int unused) {
    return "left out, " + reason;
  }

  @Override
  void write(Cells cells, FeatureRow row) {}
}
