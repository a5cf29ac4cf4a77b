package io.halfspace.features;

import io.halfspace.data.Column;
import io.halfspace.data.Dataset;
import io.halfspace.data.Schema;
import io.halfspace.internal.Require;
import io.halfspace.internal.Text;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.storage.TableStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What a table's columns become when no transform is given for them. */
final class ColumnDefaults {
  private ColumnDefaults() {}

  /** An encoder for each column that is not taken, learned from weighted training rows. */
  static List<Encoder> fit(Dataset<?> training, BitSet taken, FitContext context) {
    Schema input = training.rows().schema();
    TableStorage table = (TableStorage) training.rows().storage();
    double[] weights = training.rowWeights();
    double[] means = means(table, weights);
    List<Encoder> encoders = new ArrayList<>();
    boolean usable = !taken.isEmpty();
    for (int j = taken.nextClearBit(0); j < input.width(); j = taken.nextClearBit(j + 1)) {
      Team.stopIfInterrupted();
      Encoder encoder =
          switch (input.columns().get(j).kind()) {
            case NUMBER -> NumberEncoder.of(input, j, means[j]);
            case CATEGORY -> CategoryEncoder.fit(input, table, j, weights);
            case TEXT -> NGrams.defaults().fit(training, j, context);
          };
      encoders.add(encoder);
      usable = usable || (encoder.width() > 0 && varies(table, j, input.columns().get(j).kind()));
    }

    String remedy = "If a column holds free text, declare it so, as with CsvOptions.withText";
    if (!usable) {
      throw Require.failure(
          "No column has anything to learn from, since each is constant or left out: %s. %s",
          Text.list(Encoder.describeColumns(encoders)), remedy);
    } else if (2 * encoders.stream().filter(e -> e.width() == 0).count() >= input.width()) {
      Text.warn(
          "Half or more of the columns are left out: %s. %s",
          Text.list(Encoder.describeColumns(encoders)), remedy);
    }
    return encoders;
  }

  /** The weighted mean of each column; NaN if it has only gaps. */
  private static double[] means(TableStorage table, double[] weights) {
    // Summing differences from the first value keeps the mean of a constant column exact.
    double[] first = Vectors.filled(table.width(), Double.NaN);
    double[] sums = new double[first.length];
    double[] totals = new double[first.length];
    for (int i = 0; i < table.size(); i++) {
      double[] cells = table.cells(i);
      for (int j = 0; j < cells.length; j++) {
        if (!Double.isNaN(cells[j])) {
          first[j] = Double.isNaN(first[j]) ? cells[j] : first[j];
          sums[j] += weights[i] * (cells[j] - first[j]);
          totals[j] += weights[i];
        }
      }
    }
    Arrays.setAll(sums, j -> first[j] + sums[j] / totals[j]);
    return sums;
  }

  /** Whether two cells of a column differ. A gap among numbers becomes their mean, so does not. */
  private static boolean varies(TableStorage table, int j, Column.Kind kind) {
    return IntStream.range(0, table.size())
            .mapToObj(i -> table.cells(i)[j])
            .filter(cell -> kind != Column.Kind.NUMBER || !cell.isNaN())
            .distinct()
            .limit(2)
            .count()
        == 2;
  }
}
