package io.halfspace.data;

import io.halfspace.internal.Require;
import io.halfspace.matrix.kernel.Vectors;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Small data sets that need no download: two real ones, and two generators. */
public final class Samples {
  private static final List<String> IRIS_SPECIES = List.of("setosa", "versicolor", "virginica");

  private Samples() {}

  /**
   * 1,797 handwritten digits as 8 × 8 images with values from 0 to 16. From "Optical Recognition of
   * Handwritten Digits" by E. Alpaydin and C. Kaynak, UCI Machine Learning Repository.
   */
  public static Dataset<Integer> digits() {
    Dataset<Integer> digits = table("digits.csv");
    return digits.withRows(digits.rows().asImages(ImageShape.grey(8, 8)));
  }

  /**
   * 150 irises of three species: sepal length, sepal width, petal length and petal width, in cm.
   * From R. A. Fisher (1936), UCI Machine Learning Repository.
   */
  public static Dataset<String> iris() {
    return table("iris.csv").mapLabels(IRIS_SPECIES::get);
  }

  /**
   * One Gaussian cloud of deviation 1 per class. In two or more features the centres lie evenly on
   * a circle, in a random plane if there are more than two, with neighbours 6 apart; in one
   * feature, along the line. Row i has the label i mod {@code classes}.
   */
  public static Dataset<Integer> blobs(int rows, int features, int classes, long seed) {
    int[] labels = cyclicLabels(rows, classes);
    Require.atLeast("features", features, 1);
    Random random = new Random(seed);
    double[][] axes =
        features > 2 ? randomPlane(features, random) : new double[][] {{1, 0}, {0, 1}};
    double radius = 3 / Math.sin(Math.PI / classes);
    double[][] points = new double[rows][features];
    for (int i = 0; i < rows; i++) {
      double angle = 2 * Math.PI * labels[i] / classes;
      double across = features == 1 ? 6 * labels[i] : radius * Math.cos(angle);
      double up = radius * Math.sin(angle);
      for (int j = 0; j < features; j++) {
        points[i][j] = across * axes[0][j] + up * axes[1][j] + random.nextGaussian();
      }
    }
    return Dataset.of(points, labels);
  }

  /**
   * Interleaved spiral arms in the unit disc, one per class, which no straight line separates. Row
   * i has the label i mod {@code classes}.
   */
  public static Dataset<Integer> spirals(int rows, int classes, long seed) {
    int[] labels = cyclicLabels(rows, classes);
    Random random = new Random(seed);
    double[][] points = new double[rows][];
    for (int i = 0; i < rows; i++) {
      double radius = (i + 1.0) / rows;
      double angle =
          2 * Math.PI * (labels[i] + 0.08 * random.nextGaussian()) / classes + 5 * radius;
      points[i] = new double[] {radius * Math.cos(angle), radius * Math.sin(angle)};
    }
    return Dataset.of(points, labels);
  }

  private static double[][] randomPlane(int features, Random random) {
    double[][] axes = {
      random.doubles(features, -1, 1).toArray(), random.doubles(features, -1, 1).toArray()
    };
    Vectors.addScaled(
        -Vectors.dot(axes[0], axes[1]) / Vectors.dot(axes[0], axes[0]), axes[0], axes[1]);
    for (double[] axis : axes) {
      Vectors.scale(1 / Math.sqrt(Vectors.dot(axis, axis)), axis);
    }
    return axes;
  }

  private static int[] cyclicLabels(int rows, int classes) {
    Require.atLeast("classes", classes, 2);
    int[] labels = new int[Require.atLeast("rows", rows, classes)];
    Arrays.setAll(labels, i -> i % classes);
    return labels;
  }

  /** Reads a bundled table of numbers whose last column is the class. */
  private static Dataset<Integer> table(String name) {
    try (InputStream in = Samples.class.getResourceAsStream(name)) {
      String[] lines = new String(in.readAllBytes(), StandardCharsets.US_ASCII).split("\n");
      double[][] rows = new double[lines.length][];
      int[] labels = new int[lines.length];
      for (int i = 0; i < lines.length; i++) {
        String[] cells = lines[i].strip().split(",");
        rows[i] = new double[cells.length - 1];
        for (int j = 0; j < rows[i].length; j++) {
          rows[i][j] = Double.parseDouble(cells[j]);
        }
        labels[i] = Integer.parseInt(cells[cells.length - 1]);
      }
      return Dataset.of(rows, labels);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
