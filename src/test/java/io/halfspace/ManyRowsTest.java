package io.halfspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.data.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many rows are scored in blocks, by other loops than a single row. */
class ManyRowsTest {
  private final SplittableRandom random = new SplittableRandom(3);

  @ParameterizedTest
  @CsvSource({"70, 3, 2", "300, 45, 7", "515, 67, 33", "257, 130, 151"})
  void theyGetTheBitsOfOneRowAtATime(int rows, int features, int classes) {
    double[][] x = matrix(rows, features);
    double[][] w = matrix(classes, features);
    double[] bias = matrix(1, classes)[0];
    Classifier<Integer> model =
        Classifier.of(IntStream.range(0, classes).boxed().toList(), w, bias);

    double[][] scores = model.scores(Rows.of(x));
    List<Map<Integer, Double>> probabilities = model.probabilities(Rows.of(x));

    for (int i = 0; i < rows; i++) {
      double[] row = x[i];
      int c = i % classes;
      double product = IntStream.range(0, features).mapToDouble(j -> w[c][j] * row[j]).sum();
      assertThat(scores[i][c]).isCloseTo(product + bias[c], within(1e-12));
      assertThat(Arrays.equals(scores[i], model.scores(row))).as("row %d", i).isTrue();
      assertThat(probabilities.get(i).get(c)).isEqualTo(model.probability(row, c));
    }
  }

  @Test
  void aValueThatIsNotFiniteIsNamedByItsRow() {
    double[][] x = matrix(400, 5);
    Classifier<Integer> model = Classifier.of(List.of(0, 1), matrix(2, 5), new double[2]);
    Rows rows = Rows.of(x);
    x[300][4] = Double.NaN;

    assertThatThrownBy(() -> model.probabilities(rows)).hasMessageContaining("Row 300, column 4");
  }

  private double[][] matrix(int rows, int columns) {
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, i -> random.doubles(columns, -1, 1).toArray());
    return matrix;
  }
}
