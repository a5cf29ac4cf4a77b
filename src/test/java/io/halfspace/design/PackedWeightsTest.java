package io.halfspace.design;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.matrix.kernel.KernelChoice;
import io.halfspace.matrix.kernel.PackedWeights;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.storage.SparseStorage;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackedWeightsTest {
  private static final int[][] COLUMNS = {{0, 2, 3, 5, 8}, {8, 1, 3}};
  private static final float[][] VALUES = {{1, 2, 3, 4, 5}, {2, 7, -1}};

  /** After steps s along row 0, the scores of row 1 are s times the rows' product, 5·2 − 3·1. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 8, 9, 17, 32, 33, 77})
  void everyLayoutGivesTheSameProducts(int classes) {
    SparseStorage rows = new SparseStorage(COLUMNS, VALUES, 9);
    ScaledRows x = new ScaledRows(DesignMatrix.of(rows, new double[] {1, 1}, Team.alone()));
    PackedWeights weights = KernelChoice.fastest().packedWeights(classes, 9);
    double[] steps = new double[classes];
    Arrays.setAll(steps, c -> c % 3 == 2 ? 0 : c + 1);
    double[] scores = new double[classes];

    x.row(0).addTo(weights, steps);
    x.row(1).multiply(weights, scores);

    assertThat(scores).containsExactly(Arrays.stream(steps).map(step -> 7 * step).toArray());
    for (int c = 0; c < classes; c++) {
      assertThat(weights.get(c, 3)).isEqualTo(3 * steps[c]);
      assertThat(weights.get(c, 4)).as("the next feature, which no step touched").isZero();
    }
  }
}
