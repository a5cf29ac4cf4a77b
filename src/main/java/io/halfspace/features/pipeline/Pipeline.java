package io.halfspace.features.pipeline;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.data.storage.DoubleStorage;
import io.halfspace.data.storage.SparseStorage;
import io.halfspace.data.storage.Storage;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.Transform;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Everything between the rows that a user gives and the features that are scaled and scored.
 *
 * @param input the schema of the training rows
 * @param transforms features computed from each row, side by side; empty for the row itself
 */
public record Pipeline(Schema input, List<FittedTransform> transforms) {
  /** Copies the list. */
  public Pipeline {
    transforms = List.copyOf(transforms);
  }

  /** Takes rows of this many numbers as they are. */
  public static Pipeline identity(int width) {
    return new Pipeline(Schema.numbers(width), List.of());
  }

  /** Fits the transforms on the training rows. */
  public static Pipeline fit(Dataset<?> training, List<Transform> transforms, FitContext context) {
    List<FittedTransform> fitted = new ArrayList<>();
    for (Transform transform : transforms) {
      fitted.add(transform.fit(training, context));
    }
    return new Pipeline(training.rows().schema(), fitted);
  }

  /** The number of features. */
  public int width() {
    return transforms.isEmpty() ? input.width() : Extraction.width(transforms);
  }

  /** A name for each feature. */
  public List<String> featureNames() {
    return IntStream.range(0, width()).mapToObj(j -> "feature " + j).toList();
  }

  /** One line for each column of a table, saying what was made of it; otherwise empty. */
  public List<String> describeColumns() {
    return List.of();
  }

  /** The features of rows of any kind that fits the input. */
  public Storage apply(Rows rows, FitContext context) {
    Storage matched = match(Storage.of(rows));
    return transforms.isEmpty() ? matched : Extraction.apply(transforms, matched, context);
  }

  /** The features of one record, given by column name. */
  public Storage apply(Map<String, ?> record) {
    throw Require.failure(
        "This model was trained on unnamed columns, so it cannot read the names %s; give it a double[] of %d values",
        Text.list(record.keySet()), input.width());
  }

  /** The features of one row of numbers; the row itself if nothing applies to it. */
  public double[] apply(double[] row) {
    checkWidth(row.length);
    if (transforms.isEmpty()) {
      return row;
    }
    Storage one = DoubleStorage.checked(new double[][] {row});
    return apply(one, FitContext.of(0)).row(0);
  }

  private Storage match(Storage rows) {
    if (rows instanceof SparseStorage sparse && rows.width() != input.width()) {
      // Sparse rows do not state a width: an index that training never saw has no effect.
      return sparse.withWidth(input.width());
    }
    if (input.image().isPresent() && rows.schema().image().isPresent()) {
      return ImageInput.conform(rows, input.image().get());
    }
    checkWidth(rows.width());
    return input.image().isPresent() ? rows.asImages(input.image().get()) : rows;
  }

  private void checkWidth(int width) {
    if (width != input.width()) {
      throw Require.failure(
          "The model was trained on rows of %d features, but this row has %d; give the same columns as in training",
          input.width(), width);
    }
  }
}
