package io.halfspace.features;

import io.halfspace.data.Dataset;
import io.halfspace.internal.Require;
import java.util.function.UnaryOperator;

/** A user's function of one row. Fitting only finds how many values it gives. */
record FunctionTransform(UnaryOperator<double[]> function) implements Transform {
  @Override
  public FittedTransform fit(Dataset<?> training, FitContext context) {
    double[] first = function.apply(training.rows().row(0));
    Require.that(
        first != null && first.length > 0,
        "The feature function gave no values for row 0; return at least one");
    return new Fitted(function, first.length);
  }

  @Override
  public boolean usesLabels() {
    return false;
  }

  @Override
  public String toString() {
    return "custom";
  }

  private record Fitted(UnaryOperator<double[]> function, int width) implements FittedTransform {
    @Override
    public Extractor newExtractor() {
      return (row, features) -> {
        double[] values = function.apply(row.clone()); // it may work in place
        if (values == null || values.length != width) {
          throw Require.failure(
              "The feature function gave %d values for the first training row, but now %s; it must always give the same number",
              width, values == null ? "null" : values.length);
        }
        System.arraycopy(values, 0, features, 0, width);
      };
    }

    @Override
    public String toString() {
      return "custom";
    }
  }
}
