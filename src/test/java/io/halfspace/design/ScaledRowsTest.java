package io.halfspace.design;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScaledRowsTest {
  private static final int[][] COLUMNS = {{0, 2}, {}, {1, 2}, {1}, {0}};
  private static final double[][] VALUES = {{1, 2}, {}, {3, 4}, {5}, {6}};

  /** The rows under (x − (0, 1, 0))·(2, 3, 4). */
  private static final double[][] SCALED = {
    {2, -3, 8}, {0, -3, 0}, {0, 6, 16}, {0, 12, 0}, {12, -3, 0}
  };

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theRowsComeInTheOrderAskedForWhateverWasReadAhead(int threads) {
    ScaledRows rows =
        new ScaledRows(
            DesignMatrix.of(new SparseStorage(COLUMNS, VALUES, 3), new double[5], new Team(threads))
                .scaledBy(new Scaler(new double[] {0, 1, 0}, new double[] {2, 3, 4})));
    List<ScaledRow> seen = new ArrayList<>();

    rows.forEach(new int[] {4, 2, 0, 1, 3}, 0, 2, seen::add);
    rows.forEach(new int[] {4, 2, 0, 3, 1}, 2, 5, seen::add);
    rows.forEach(new int[] {1, 0, 2, 3, 4}, 0, 1, seen::add);

    assertThat(seen).extracting(ScaledRow::number).containsExactly(4, 2, 0, 3, 1, 1);
    for (ScaledRow row : seen) {
      double[] dense = new double[3];
      for (int k = 0; k < row.count(); k++) {
        dense[row.column(k)] += row.value(k);
      }
      assertThat(dense).containsExactly(SCALED[row.number()]);
    }
  }
}
