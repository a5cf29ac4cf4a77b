package io.halfspace.data;

import static io.halfspace.Fixtures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.halfspace.Fixtures;
import io.halfspace.Trainer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesTest {
  private static double sum(Dataset<?> data) {
    return Arrays.stream(Fixtures.rows(data)).flatMapToDouble(Arrays::stream).sum();
  }

  // Sums and counts are those of scikit-learn's load_digits and load_iris.
  @Test
  void theBundledTablesAreTheRealOnes() {
    Dataset<Integer> digits = Samples.digits();
    Dataset<String> iris = Samples.iris();

    assertThat(sum(digits)).isEqualTo(561_718);
    assertThat(digits.classes())
        .extracting(label -> Collections.frequency(digits.labels(), label))
        .containsExactly(178, 182, 177, 183, 181, 182, 181, 179, 174, 180);
    assertThat(digits.rows().schema().image()).contains(ImageShape.grey(8, 8));
    assertThat(sum(iris)).isCloseTo(2078.7, within(1e-9));
    assertThat(iris.rows().row(0)).containsExactly(5.1, 3.5, 1.4, 0.2);
    assertThat(List.of(0, 50, 149))
        .extracting(iris.labels()::get)
        .containsExactly("setosa", "versicolor", "virginica");
  }

  @ParameterizedTest
  @CsvSource({"1, 3", "2, 2", "2, 7", "9, 4"})
  void neighbouringBlobsAreSixDeviationsApart(int features, int classes) {
    double[][] x = Fixtures.rows(Samples.blobs(1000 * classes, features, classes, 1));
    double squaredDistance = 0;
    for (int j = 0; j < features; j++) {
      int column = j;
      double[] gaps =
          IntStream.range(0, 1000)
              .mapToDouble(i -> x[classes * i + 1][column] - x[classes * i][column])
              .toArray();
      double mean = Arrays.stream(gaps).average().orElseThrow();
      squaredDistance += mean * mean;
      assertThat(Arrays.stream(gaps).map(gap -> Math.pow(gap - mean, 2)).average().orElseThrow())
          .isCloseTo(2, within(0.3));
    }

    assertThat(Math.sqrt(squaredDistance)).isCloseTo(6, within(0.2));
  }

  @Test
  void spiralsLieInTheUnitDiscAndNoLineSeparatesThem() {
    Dataset<Integer> spirals = Samples.spirals(300, 3, 1);

    assertThat(Arrays.asList(Fixtures.rows(spirals)))
        .allMatch(row -> Math.hypot(row[0], row[1]) < 1 + 1e-12);
    assertThat(Trainer.softmax().fit(spirals).evaluate(spirals).accuracy()).isLessThan(0.6);
  }

  @Test
  void theSeedDecidesThePoints() {
    assertThat(sum(Samples.blobs(9, 3, 2, 1)))
        .isEqualTo(sum(Samples.blobs(9, 3, 2, 1)))
        .isNotEqualTo(sum(Samples.blobs(9, 3, 2, 2)));
    assertThat(sum(Samples.spirals(9, 2, 1)))
        .isEqualTo(sum(Samples.spirals(9, 2, 1)))
        .isNotEqualTo(sum(Samples.spirals(9, 2, 2)));
    assertRefused(() -> Samples.blobs(2, 2, 3, 1), "rows", "3", "2");
    assertRefused(() -> Samples.blobs(9, 0, 3, 1), "features", "0");
    assertRefused(() -> Samples.spirals(9, 1, 1), "classes", "1");
  }
}
