package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.table.TableStorage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** What a table's columns become when no transform is given for them. */
final class ColumnDefaults {
  private ColumnDefaults() {}

  /** An encoder for each column that is not taken, learned from weighted training rows. */
  static List<Encoder> fit(Dataset<?> training, BitSet taken, FitContext context) {
    Schema input = training.rows().schema();
    TableStorage table = (TableStorage) training.rows().storage();
    Copies copies = new Copies(training.rowWeights());
    List<ColumnSummary> summaries = ColumnSummary.of(table, copies);
    List<Encoder> encoders = new ArrayList<>();
    boolean usable = !taken.isEmpty();
    for (int j = taken.nextClearBit(0); j < input.width(); j = taken.nextClearBit(j + 1)) {
      Team.stopIfInterrupted();
      Encoder encoder =
          switch (input.columns().get(j).kind()) {
            case NUMBER -> NumberEncoder.fit(input, table, j, summaries.get(j));
            case DATE -> DateEncoder.fit(input, table, j, summaries.get(j), copies);
            case CATEGORY ->
                CategoryEncoder.fit(input, table, j, copies, summaries.get(j).marksGaps());
            case TEXT -> NGrams.defaults().fit(training, j, context);
          };
      encoders.add(encoder);
      usable = usable || (encoder.width() > 0 && varies(table, j));
    }

    String remedy = "If a column holds free text, declare it so, as with CsvOptions.withText";
    if (!usable) {
      throw Require.failure(
          "No column has anything to learn from, since each is constant or left out: %s. %s",
          Text.list(Encoder.describeColumns(encoders)), remedy);
    }
    List<Encoder> leftOut = encoders.stream().filter(encoder -> encoder.width() == 0).toList();
    if (2 * leftOut.size() >= input.width()) {
      Text.warn("Half or more of the columns are left out: %s. %s", Text.list(leftOut), remedy);
    }
    return encoders;
  }

  /**
   * The same for the first rows of a stream, which may be too few to show what a column holds.
   * Texts start with at most {@code most} n-grams between them, and categories with no values.
   */
  static List<Encoder> open(Dataset<?> first, BitSet taken, FitContext context, int most) {
    Schema input = first.rows().schema();
    TableStorage table = (TableStorage) first.rows().storage();
    List<ColumnSummary> summaries = ColumnSummary.of(table, new Copies(first.rowWeights()));
    int room = most / input.width();
    List<Encoder> encoders = new ArrayList<>();
    for (int j = taken.nextClearBit(0); j < input.width(); j = taken.nextClearBit(j + 1)) {
      boolean empty = Double.isNaN(summaries.get(j).mean());
      ColumnSummary summary = empty ? new ColumnSummary(0, true) : summaries.get(j);
      encoders.add(
          switch (input.columns().get(j).kind()) {
            case NUMBER -> NumberEncoder.fit(input, table, j, summary);
            case DATE -> DateEncoder.open(input, j, summary.mean());
            case CATEGORY -> CategoryEncoder.open(input, j);
            case TEXT -> NGrams.defaults().fit(first, j, context, room);
          });
      if (input.columns().get(j).kind() == Column.Kind.CATEGORY && mayBeText(table, j)) {
        encoders.add(NGrams.defaults().fit(first, j, context, room));
      }
    }
    Require.that(
        !taken.isEmpty() || encoders.stream().anyMatch(encoder -> encoder.width() > 0),
        "The first batch gives no feature: %s; start with a row that has a word or a value",
        Text.list(Encoder.describeColumns(encoders)));
    return encoders;
  }

  /**
   * A few short messages pass for categories. Only a value that comes again shows what they are.
   */
  private static boolean mayBeText(TableStorage table, int j) {
    List<String> cells =
        IntStream.range(0, table.size())
            .mapToObj(i -> table.text(i, j))
            .filter(Objects::nonNull)
            .toList();
    return Set.copyOf(cells).size() == cells.size()
        && cells.stream().anyMatch(cell -> cell.contains(" "));
  }

  private static boolean varies(TableStorage table, int j) {
    return IntStream.range(1, table.size())
        .anyMatch(i -> Double.compare(table.cells(i)[j], table.cells(0)[j]) != 0);
  }
}
