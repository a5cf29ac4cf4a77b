package io.halfspace.features.pipeline;

import io.halfspace.data.Dataset;
import io.halfspace.data.Rows;
import io.halfspace.data.Schema;
import io.halfspace.features.FitContext;
import io.halfspace.features.FittedTransform;
import io.halfspace.features.Transform;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.storage.SparseStorage;
import io.halfspace.storage.Storage;
import io.halfspace.storage.TableStorage;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;

/**
 * Everything between the rows that a user gives and the features that are scaled and scored.
 *
 * @param input the schema of the training rows
 * @param encoding how the columns of a table become numbers; empty for other rows
 * @param transforms features computed from each row, side by side; empty for the row itself
 */
public record Pipeline(
    Schema input, Optional<TableEncoding> encoding, List<FittedTransform> transforms) {
  /** Copies the list. */
  public Pipeline {
    transforms = List.copyOf(transforms);
  }

  /** Takes rows of this many numbers as they are. */
  public static Pipeline identity(int width) {
    return new Pipeline(Schema.numbers(width), Optional.empty(), List.of());
  }

  /** Fits the encoding of a table, then the transforms, on the training rows. */
  public static Pipeline fit(Dataset<?> training, List<Transform> transforms, FitContext context) {
    Optional<TableEncoding> encoding = Optional.empty();
    Dataset<?> numbers = training;
    if (training.rows().storage() instanceof TableStorage) {
      encoding = Optional.of(TableEncoding.fit(training.rows(), training.rowWeights()));
      if (!transforms.isEmpty()) {
        numbers =
            training.withRows(Rows.of(encoding.get().apply(training.rows(), context.threads())));
      }
    }
    List<FittedTransform> fitted = new ArrayList<>();
    for (Transform transform : transforms) {
      fitted.add(transform.fit(numbers, context));
    }
    return new Pipeline(training.rows().schema(), encoding, fitted);
  }

  /** The number of features. */
  public int width() {
    return transforms.isEmpty() ? transformInput().width() : Extraction.width(transforms);
  }

  /** The schema of the rows that the transforms see: a table is encoded first. */
  public Schema transformInput() {
    return encoding.isPresent() ? Schema.numbers(encoding.get().width()) : input;
  }

  /** A name for each feature. */
  public List<String> featureNames() {
    return encoding.isPresent() && transforms.isEmpty()
        ? encoding.get().featureNames()
        : new NumberedNames(width());
  }

  /** One line for each column of a table, saying what was made of it; otherwise empty. */
  public List<String> describeColumns() {
    return encoding.map(TableEncoding::describe).orElse(List.of());
  }

  /** The features of rows of any kind that fits the input. */
  public Storage apply(Rows rows, FitContext context) {
    Rows numbers;
    if (rows.storage() instanceof TableStorage table) {
      numbers =
          encoding.isPresent()
              ? Rows.of(encoding.get().apply(rows, context.threads()))
              : match(Rows.of(table.numbers()));
    } else {
      numbers = match(rows);
    }
    return transforms.isEmpty()
        ? numbers.storage()
        : Extraction.apply(transforms, numbers, context);
  }

  /** The features of one record, given by column name. */
  public Storage apply(Map<String, ?> record) {
    if (encoding.isEmpty()) {
      throw Require.failure(
          "This model was trained on unnamed columns, so it cannot read the names %s; give it a double[] of %d values",
          Text.list(record.keySet()), input.width());
    }
    Storage numbers = encoding.get().apply(record);
    return transforms.isEmpty()
        ? numbers
        : Extraction.apply(transforms, Rows.of(numbers), FitContext.of(0));
  }

  /** The features of one row of numbers; the row itself if nothing applies to it. */
  public double[] apply(double[] row) {
    checkTakesNumbers();
    checkWidth(row.length);
    if (transforms.isEmpty()) {
      return row;
    }
    Rows one = Rows.of(new double[][] {row});
    return apply(one, FitContext.of(0)).row(0);
  }

  private Rows match(Rows rows) {
    checkTakesNumbers();
    if (rows.storage() instanceof SparseStorage sparse && sparse.width() != input.width()) {
      // Sparse rows do not state a width: an index that training never saw has no effect.
      return Rows.of(sparse.withWidth(input.width()));
    }
    if (input.image().isPresent() && rows.schema().image().isPresent()) {
      return rows.resized(input.image().get());
    }
    checkWidth(rows.schema().width());
    return input.image().isPresent() ? rows.asImages(input.image().get()) : rows;
  }

  private void checkTakesNumbers() {
    if (encoding.isPresent() && !encoding.get().keepsNumbers()) {
      throw Require.failure(
          "The model was trained on a table with more than numbers, %s, so it needs names; give it a Map or a table",
          Text.list(describeColumns()));
    }
  }

  private void checkWidth(int width) {
    if (width != input.width()) {
      throw Require.failure(
          "The model was trained on rows of %d features, but this row has %d; give the same columns as in training",
          input.width(), width);
    }
  }

  /** Made on demand, since sparse data may have millions of columns. */
  private static final class NumberedNames extends AbstractList<String> implements RandomAccess {
    private final int size;

    NumberedNames(int size) {
      this.size = size;
    }

    @Override
    public String get(int feature) {
      return "feature " + Objects.checkIndex(feature, size);
    }

    @Override
    public int size() {
      return size;
    }
  }
}
