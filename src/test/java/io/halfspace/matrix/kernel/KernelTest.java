package io.halfspace.matrix.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whichever kernel this JVM has, against the textbook loops. The build runs it on both. */
class KernelTest {
  private static final int[] AWKWARD = {
    1, 2, 3, 4, 5, 7, 8, 9, 11, 15, 16, 17, 28, 31, 33, 65, 130
  };
  private static final float UNTOUCHED = -77;

  private final Kernel kernel = KernelChoice.fastest();
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void theVectorKernelIsUsedOnlyWithItsModule() {
    boolean present = ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    assertThat(kernel.getClass() != PlainKernel.class).isEqualTo(KernelChoice.usesVectorApi());
    assertThat(KernelChoice.reason().contains("without --add-modules")).isEqualTo(!present);
  }

  @Test
  void productsAreRightAtAwkwardSizes() {
    for (int trial = 0; trial < 300; trial++) {
      checkProducts(awkward(), awkward(), awkward());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 3, 5",
    "1000, 40, 17",
    "2, 2500, 3",
    "3, 3, 2500",
    "35, 1100, 2",
    "300, 2, 150",
    "6, 70, 300",
    "22, 70, 400"
  })
  void productsAreRightAcrossCacheBlocks(int m, int n, int k) {
    checkProducts(m, n, k);
  }

  private void checkProducts(int m, int n, int k) {
    float[][] a = matrix(m, k);
    float[][] b = matrix(k, n);
    float[][] transposed = matrix(n, k);
    for (int j = 0; j < n; j++) {
      for (int p = 0; p < k; p++) {
        transposed[j][p] = b[p][j];
      }
    }
    float[][] expected = blank(m, n);
    for (int i = 0; i < m; i++) {
      for (int j = 0; j < n; j++) {
        expected[i][j] = 0;
        for (int p = 0; p < k; p++) {
          expected[i][j] += a[i][p] * b[p][j];
        }
      }
    }
    for (Kernel each : List.of(kernel, KernelChoice.forWork(0))) {
      float[][] product = blank(m, n);
      float[][] transposedProduct = blank(m, n);
      each.multiply(a, b, product, m, n, k);
      each.multiplyTransposed(a, transposed, transposedProduct, m, n, k);
      assertThat(Arrays.deepEquals(product, expected)).as("multiply %d, %d, %d", m, n, k).isTrue();
      assertThat(Arrays.deepEquals(transposedProduct, expected))
          .as("multiplyTransposed %d, %d, %d", m, n, k)
          .isTrue();

      for (Factor factor :
          List.of(each.prepare(b, false, m, n, k), each.prepare(transposed, true, m, n, k))) {
        float[][] prepared = blank(m, n);
        factor.multiply(matrix(1, k), prepared, 1); // an earlier product, with other rows
        factor.multiply(a, prepared, m);
        assertThat(Arrays.deepEquals(prepared, expected)).as("factor %d, %d, %d", m, n, k).isTrue();
      }
    }
  }

  @Test
  void oneRowTimesAMatrixIsRight() {
    for (int trial = 0; trial < 100; trial++) {
      double[] x = random.ints(awkward(), 1, 9).asDoubleStream().toArray();
      double[][] a = new double[awkward()][];
      Arrays.setAll(a, i -> random.ints(x.length, 1, 9).asDoubleStream().toArray());
      double[] out = new double[a.length];

      kernel.multiply(a, x, out);

      assertThat(out)
          .containsExactly(
              Arrays.stream(a)
                  .mapToDouble(
                      row -> IntStream.range(0, x.length).mapToDouble(p -> row[p] * x[p]).sum())
                  .toArray());
    }
  }

  @Test
  void manyRowsGiveTheBitsOfOneRowAtATime() {
    for (int trial = 0; trial < 100; trial++) {
      int width = awkward();
      double[][] a = new double[awkward()][];
      double[][] x = new double[1 + awkward()][];
      Arrays.setAll(a, i -> random.doubles(width, -1, 1).toArray());
      Arrays.setAll(x, j -> random.doubles(width, -1, 1).toArray());
      double[][] expected = new double[x.length][a.length];
      double[][] out = new double[x.length][a.length];
      for (int j = 1; j < x.length; j++) {
        kernel.multiply(a, x[j], expected[j]);
      }

      kernel.multiplyEach(a, x, out, 1, x.length);

      assertThat(Arrays.deepEquals(out, expected)).as("%d x %d", a.length, width).isTrue();
    }
  }

  @Test
  void conversionsChangeExactlyTheirStretch() {
    for (int count : AWKWARD) {
      byte[] bytes = new byte[count + 3];
      random.nextBytes(bytes);
      double[] doubles = random.doubles(count + 3).toArray();
      float[] floats = matrix(1, count + 3)[0];
      float[] fromBytes = blank(1, count)[0];
      float[] fromDoubles = blank(1, count)[0];
      double[] widened = Vectors.filled(count + 1, UNTOUCHED);
      double[] widenedBytes = widened.clone();
      double[] sums = doubles.clone();
      Conversions.convert(bytes, 2, widenedBytes, count);

      kernel.convert(bytes, 2, fromBytes, count);
      Conversions.convert(doubles, 2, fromDoubles, count);
      Conversions.convert(floats, 2, widened, count);
      Conversions.accumulate(floats, sums, 2, count);

      for (int j = 0; j <= count; j++) {
        boolean inside = j < count;
        assertThat(fromBytes[j]).isEqualTo(inside ? Byte.toUnsignedInt(bytes[2 + j]) : UNTOUCHED);
        assertThat(widenedBytes[j]).isEqualTo(fromBytes[j]);
        assertThat(fromDoubles[j]).isEqualTo(inside ? (float) doubles[2 + j] : UNTOUCHED);
        assertThat(widened[j]).isEqualTo(inside ? floats[2 + j] : UNTOUCHED);
        assertThat(sums[2 + j]).isEqualTo(doubles[2 + j] + (inside ? floats[j] : 0));
      }
    }
  }

  @Test
  void theExponentialIsWithinTwoUnitsInTheLastPlace() {
    for (double x : random.doubles(20_000, -708, 708).toArray()) {
      assertThat(Math.abs(Softmax.exp(x) - StrictMath.exp(x)))
          .isLessThanOrEqualTo(2 * Math.ulp(StrictMath.exp(x)));
    }
    assertThat(Softmax.exp(0)).isEqualTo(1);
    assertThat(Softmax.exp(-1e9)).isZero();
  }

  private int awkward() {
    return AWKWARD[random.nextInt(AWKWARD.length)];
  }

  /** Small whole numbers, whose sums are exact in any order, then a NaN that must not be read. */
  private float[][] matrix(int rows, int columns) {
    float[][] matrix = new float[rows][columns + 1];
    for (float[] row : matrix) {
      for (int j = 0; j < columns; j++) {
        row[j] = random.nextInt(1, 9);
      }
      row[columns] = Float.NaN;
    }
    return matrix;
  }

  private static float[][] blank(int rows, int columns) {
    float[][] matrix = new float[rows + 1][columns + 1];
    for (float[] row : matrix) {
      Arrays.fill(row, UNTOUCHED);
    }
    return matrix;
  }
}
