package io.halfspace.features.pipeline;

import io.halfspace.internal.Decimals;

/** What training made of one column of a table. */
public sealed interface ColumnEncoder
    permits NumberEncoder, CategoryEncoder, WordEncoder, ColumnEncoder.LeftOut {
  /** The column's name. */
  String column();

  /** The number of features. */
  int width();

  /** The name of one feature. */
  String featureName(int feature);

  /** What was made of the column, for people. */
  String describe();

  /** Sets the features of a cell of text, which is no gap. */
  void encode(String text, FeatureRow row);

  /** Sets the features of a gap. */
  void encodeGap(FeatureRow row);

  /** Sets the features of a cell that holds a number. */
  default void encode(double number, FeatureRow row) {
    encode(Decimals.format(number), row);
  }

  /**
   * A column that gives no features, and that later rows need not have.
   *
   * @param column the column's name
   * @param reason why it is of no use
   */
  record LeftOut(String column, String reason) implements ColumnEncoder {
    @Override
    public int width() {
      return 0;
    }

    @Override
    public String featureName(int feature) {
      throw new IndexOutOfBoundsException(feature);
    }

    @Override
    public String describe() {
      return "left out, " + reason;
    }

    @Override
    public void encode(String text, FeatureRow row) {}

    @Override
    public void encodeGap(FeatureRow row) {}
  }
}
