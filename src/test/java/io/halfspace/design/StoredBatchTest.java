package io.halfspace.design;

import static org.assertj.core.api.Assertions.assertThat;

import io.halfspace.data.ImageShape;
import io.halfspace.data.Rows;
import io.halfspace.data.SparseRow;
import io.halfspace.matrix.kernel.Team;
import io.halfspace.matrix.kernel.Vectors;
import io.halfspace.score.Batch;
import io.halfspace.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of batch against the textbook loops on rows that were scaled beforehand. */
class StoredBatchTest {
  private static final int ROWS = 70;

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({"1, 2", "3, 7", "37, 3", "130, 11", "20, 1000"})
  void denseRowsOfEveryStorage(int width, int classes) {
    byte[][] bytes = new byte[ROWS][width];
    float[][] floats = new float[ROWS][width];
    double[][] doubles = new double[ROWS][width];
    for (int i = 0; i < ROWS; i++) {
      random.nextBytes(bytes[i]);
      for (int j = 0; j < width; j++) {
        floats[i][j] = bytes[i][j] & 0xFF;
        doubles[i][j] = floats[i][j];
      }
    }
    Scaler standardising =
        new Scaler(
            random.doubles(width, 100, 150).toArray(),
            random.doubles(width, 0.005, 0.02).toArray());
    for (Rows rows :
        List.of(
            Rows.ofImages(bytes, new ImageShape(width, 1, 1)), Rows.of(floats), Rows.of(doubles))) {
      check(rows, standardising, classes, 1e-4);
      check(rows, Scaler.identity(width), classes, 1e-2);
    }
  }

  @Test
  void timestampsKeepTheirDigits() {
    double[][] rows = new double[ROWS][];
    Arrays.setAll(rows, i -> new double[] {1.7e12 + random.nextDouble(), random.nextDouble()});

    check(Rows.of(rows), new Scaler(new double[] {1.7e12, 0.5}, new double[] {3, 2}), 3, 1e-4);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-60, 1e60})
  void valuesBeyondAFloatAreMultipliedInDouble(double unit) {
    double[][] rows = new double[ROWS][];
    Arrays.setAll(rows, i -> new double[] {unit * random.nextDouble(), random.nextDouble()});

    check(Rows.of(rows), new Scaler(new double[2], new double[] {1 / unit, 1}), 3, 1e-9);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 7, 11})
  void sparseRows(int classes) {
    int width = 200;
    List<SparseRow> list =
        new ArrayList<>(List.of(SparseRow.of(new int[] {width - 1}, new double[] {1})));
    while (list.size() < ROWS) {
      int[] columns = random.ints(0, width).distinct().limit(random.nextInt(8)).toArray();
      list.add(SparseRow.of(columns, random.doubles(columns.length).toArray()));
    }
    Storage rows = Rows.ofSparse(list).storage();
    Scaler scaler =
        new Scaler(
            random.doubles(width).map(x -> x < 0.1 ? x : 0).toArray(),
            random.doubles(width).toArray());
    check(Rows.of(rows), scaler, classes, 1e-9);
  }

  private void check(Rows rows, Scaler scaler, int classes, double floatError) {
    Storage storage = rows.storage();
    DesignMatrix x = DesignMatrix.of(storage, new double[ROWS], Team.ofAllCores()).scaledBy(scaler);
    check(x.newBatch(classes, false, x.team()), classes, floatError);
    check(x.newBatch(classes, false, x.team()).keep(), classes, floatError);
    check(x.newBatch(classes, true, x.team()), classes, 1e-9);
  }

  /** Sizes grow and shrink, since a batch reuses its buffers. */
  private void check(StoredBatch batch, int classes, double error) {
    check(batch, classes, error, false);
    check(batch, classes, error, true);
  }

  /** With {@code hinged}, some rows have no gradient, or only a part of one. */
  private void check(StoredBatch batch, int classes, double error, boolean hinged) {
    for (int size : new int[] {9, 65, 1, 32}) {
      int[] order = random.ints(size + 1, 0, ROWS).toArray();
      double[][] scaled = new double[size][];
      for (int i = 0; i < size; i++) {
        scaled[i] = batch.storage.row(order[i + 1]);
        for (int j = 0; j < scaled[i].length; j++) {
          scaled[i][j] = (scaled[i][j] - batch.scaler.shift()[j]) * batch.scaler.scale()[j];
        }
      }
      Batch textbook = Batch.of(scaled);
      double[][] weights = matrix(classes, batch.features());
      double[][] dScores = matrix(size, classes);
      for (int i = 0; hinged && i < size; i += 2) {
        Arrays.fill(dScores[i], 0, i % 4 == 0 ? classes : 1, 0);
      }
      double[][] gradient = Vectors.copy(weights);
      double[][] expected = Vectors.copy(weights);

      batch.select(order, 1, size + 1);
      batch.addWeightGradient(dScores, gradient);
      textbook.addWeightGradient(dScores, expected);

      assertClose(scores(batch, weights, classes), scores(textbook, weights, classes), error);
      assertClose(gradient, expected, error);
    }
  }

  private double[][] scores(Batch batch, double[][] weights, int classes) {
    double[][] scores = matrix(batch.size(), classes);
    batch.multiply(weights, scores);
    return scores;
  }

  private double[][] matrix(int rows, int columns) {
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, i -> random.doubles(columns, -1, 1).toArray());
    return matrix;
  }

  private static void assertClose(double[][] actual, double[][] expected, double error) {
    double worst = 0;
    for (int i = 0; i < expected.length; i++) {
      for (int j = 0; j < expected[i].length; j++) {
        worst = Math.max(worst, Math.abs(actual[i][j] - expected[i][j]));
      }
    }
    assertThat(worst).isLessThan(error);
  }
}
